#include "api/import/unity_events.h"

#include "api/import/clip.h"
#include "api/import/unity_file.h"

#include <math.h>

/* Takes over `parameter`. */
static void add_parameter(json_t **list, json_t *parameter)
{
    json_t *before = *list;
    *list = before ? json_sprintf("%s %s", json_string_value(before), json_string_value(parameter))
                   : json_incref(parameter);
    json_decref(before);
    json_decref(parameter);
}

/* A new text, such as OnEvent(HitOpen): many games send all their events through one function.
 * Unity saves all four parameters of every event, and those that are not in use are empty or 0. */
static json_t *event_name(const json_t *event)
{
    const json_t *object = json_object_get(event, "objectReferenceParameter");
    const char *id = json_object_get(object, "fileID") ? "fileID" : "instanceID";
    const char *function = unity_text(event, "functionName"), *guid = unity_text(object, "guid");
    const double real = unity_number_in(event, "floatParameter", 0);
    json_t *list = NULL;
    if (*unity_text(event, "data"))
        add_parameter(&list, json_string(unity_text(event, "data")));
    if (*unity_text(event, "intParameter") && unity_number_in(event, "intParameter", 0) != 0)
        add_parameter(&list, json_string(unity_text(event, "intParameter")));
    if (*unity_text(event, "floatParameter") && real != 0)
        add_parameter(&list, json_sprintf("%.7gf", real));
    if (*unity_text(object, id) && unity_number_in(object, id, 0) != 0)
        add_parameter(&list, json_sprintf("%s@%s", unity_text(object, id), guid));
    json_t *name =
        list ? json_sprintf("%s(%s)", function, json_string_value(list)) : json_string(function);
    json_decref(list);
    return name;
}

void unity_add_events(const Source *source, json_t *clip, const json_t *events, double start,
                      double scale)
{
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        json_t *name = event_name(event);
        const double position = (unity_number_in(event, "time", NAN) - start) * scale;
        if (!isfinite(position))
            source_fail(source, IMPORT_BAD_CONTENT, unity_line(event),
                        "this event's time is missing or is not a number");
        else if (!*unity_text(event, "functionName"))
            source_warn(source, unity_line(event), "this event is left out: it calls no function");
        else if (!clip_add_event(clip, json_string_value(name), position))
            source_warn(source, unity_line(event),
                        "this event lies outside its clip, and is put on the nearest frame");
        json_decref(name);
    }
}
