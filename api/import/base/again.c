#include "api/import/base/again.h"

#include "api/import/base/clip.h"
#include "core/pack/skill.h"

typedef struct Replacement {
    const ImportSource *source;
    const char *id;
    json_t *old, *clip;
    double stretch; /* How many of the new frames an old one lasts. */
    double frames;  /* The new length. */
} Replacement;

json_t *clip_replaced(const ImportSource *source, const char *id)
{
    const Library *library = source->options->library;
    return library ? library->find(library->context, KIND_CLIPS, id) : NULL;
}

/* The file decides where the events of its own names lie. */
static void keep_events(const Replacement *replacement)
{
    json_t *events = json_object_get(replacement->clip, "events");
    json_auto_t *own = json_object(), *kept = json_object();
    FOR_EACH_ITEM (i, event, events)
        json_object_set_new(own, member_text(event, "name"), json_true());
    FOR_EACH_ITEM (i, event, json_object_get(replacement->old, "events")) {
        const char *name = member_text(event, "name");
        const double start = (member_number(event, "frame") - 1) * replacement->stretch;
        if (!name || json_object_get(own, name))
            continue;
        json_object_set_new(kept, name, json_true());
        if (member_text(event, "frame")) {
            json_array_append(events, event);
            continue;
        }
        clip_add_event(replacement->clip, name, start);
        if (start >= replacement->frames)
            import_warn(replacement->source, 0,
                        "\"%s\": the library's event \"%s\" lies past its new end, and is put on "
                        "the last frame",
                        replacement->id, name);
    }
    if (json_array_size(events) > CLIP_EVENTS_MAX)
        import_fail(replacement->source, IMPORT_BAD_CONTENT, 0,
                    "\"%s\": with the library's events it has more than 1,024", replacement->id);
    /* In a file that has events, one that is missing may have been removed on purpose. */
    if (json_object_size(own) > 0 && json_object_size(kept) > 0) {
        json_auto_t *names = members_sorted(kept), *list = items_join(names, "\", \"");
        import_warn(replacement->source, 0,
                    "\"%s\" keeps the library's events that the file lacks: \"%s\"",
                    replacement->id, json_string_value(list));
    }
}

/* A new array of the keys at the new rate. The first that is past the end goes there. */
static json_t *retimed_keys(const Replacement *replacement, const json_t *old)
{
    json_t *keys = json_array();
    double time = 0;
    for (size_t i = 0; i < json_array_size(old) && time < replacement->frames; i++) {
        const json_t *key = json_array_get(old, i);
        time = fmin(member_number(key, "time") * replacement->stretch, replacement->frames);
        json_array_append_new(keys,
                              members_with(key, json_pack("{so}", "time", import_number(time))));
    }
    return keys;
}

static void keep_bones(const Replacement *replacement)
{
    const double old_length = member_number(replacement->old, "frames") * replacement->stretch;
    FOR_EACH_MEMBER (name, keys, json_object_get(replacement->old, "bones")) {
        json_t *bones = member_object(replacement->clip, "bones");
        if (json_object_get(bones, name))
            continue;
        json_object_set_new(bones, name, retimed_keys(replacement, keys));
        if (fabs(old_length - replacement->frames) >= fmax(1, replacement->stretch))
            import_warn(replacement->source, 0,
                        "\"%s\" has a new length, and keeps the library's bone \"%s\", which this "
                        "file cannot bake; check that its keys still fit",
                        replacement->id, name);
    }
    if (json_object_size(json_object_get(replacement->clip, "bones")) > CLIP_BONES_MAX)
        import_fail(replacement->source, IMPORT_BAD_CONTENT, 0,
                    "\"%s\": with the library's bones it has more than 64", replacement->id);
}

static void keep_notes(const Replacement *replacement)
{
    FOR_EACH_MEMBER (key, value, replacement->old) {
        json_auto_t *place = json_sprintf("/clips/id/%s", key);
        if (place && pack_place_is_note(json_string_value(place)))
            json_object_set(replacement->clip, key, value);
    }
}

static void warn_of_lost(const Replacement *replacement, const char *key)
{
    if (json_object_get(replacement->old, key) && !json_object_get(replacement->clip, key))
        import_warn(replacement->source, 0,
                    "\"%s\" loses the %s that the library's clip has, since the file gives none",
                    replacement->id, key);
}

void clips_keep_additions(const ImportSource *source, json_t *clips)
{
    FOR_EACH_MEMBER (id, clip, clips) {
        json_auto_t *old = import_ok(source) ? clip_replaced(source, id) : NULL;
        if (!old)
            continue;
        const double old_fps = member_number(old, "fps");
        const Replacement replacement = {source,
                                         id,
                                         old,
                                         clip,
                                         .stretch = member_number(clip, "fps") /
                                                    (old_fps > 0 ? old_fps : CLIP_DEFAULT_FPS),
                                         .frames = member_number(clip, "frames")};
        keep_events(&replacement);
        keep_bones(&replacement);
        keep_notes(&replacement);
        warn_of_lost(&replacement, "root");
        warn_of_lost(&replacement, "root_yaw");
    }
}
