/* Converts Unity's animation events to a clip's. */
#include "api/import/base/clip.h"
#include "api/import/unity/file.h"

/* Many games send all their events through one function, so the name has the parameters too, as in
 * OnEvent(HitOpen). Unity saves all four parameters of every event, and those that are not in use
 * are empty or 0. */
static json_t *event_name(const json_t *event)
{
    const json_t *object = json_object_get(event, "objectReferenceParameter");
    const char *id = json_object_get(object, "fileID") ? "fileID" : "instanceID";
    const char *function = unity_text(event, "functionName"), *guid = unity_text(object, "guid");
    const double real = unity_number(event, "floatParameter", 0);
    json_auto_t *list = json_array();
    if (*unity_text(event, "data"))
        json_array_append_new(list, json_string(unity_text(event, "data")));
    if (*unity_text(event, "intParameter") && unity_number(event, "intParameter", 0) != 0)
        json_array_append_new(list, json_string(unity_text(event, "intParameter")));
    if (*unity_text(event, "floatParameter") && real != 0)
        json_array_append_new(list, json_sprintf("%.7gf", real));
    if (*unity_text(object, id) && unity_number(object, id, 0) != 0)
        json_array_append_new(list, json_sprintf("%s@%s", unity_text(object, id), guid));
    json_auto_t *joined = items_join(list, " ");
    return json_array_size(list) ? json_sprintf("%s(%s)", function, json_string_value(joined))
                                 : json_string(function);
}

void unity_add_events(const ImportSource *source, json_t *clip, const json_t *events, double start,
                      double scale)
{
    FOR_EACH_ITEM (i, event, events) {
        json_auto_t *name = event_name(event);
        const double position = (unity_number(event, "time", NAN) - start) * scale;
        if (!isfinite(position))
            import_fail(source, IMPORT_BAD_CONTENT, unity_line(event),
                        "this event's time is missing or is not a number");
        else if (!*unity_text(event, "functionName"))
            import_warn(source, unity_line(event), "this event is left out: it calls no function");
        else if (!clip_add_event(clip, json_string_value(name), position))
            import_warn(source, unity_line(event),
                        "this event lies outside its clip, and is put on the nearest frame");
    }
}
