#include "api/pack/library.h"

#include "api/document/members.h"
#include "api/pack/records/common.h"
#include "core/base/suggest.h"

#include <stdio.h>
#include <string.h>

Pointer definition_place(Kind kind, const char *id)
{
    Pointer place = {0};
    pointer_add_key(&place, pack_kinds[kind].key);
    pointer_add_key(&place, id);
    return place;
}

json_t *pack_definition(const json_t *pack, Kind kind, const char *id)
{
    return json_object_get(json_object_get(pack, pack_kinds[kind].key), id);
}

static json_t *find_in_pack(void *pack, Kind kind, const char *id)
{
    return json_incref(pack_definition(pack, kind, id));
}

static json_t *list_pack(void *pack, Kind kind)
{
    json_t *ids = json_array();
    FOR_EACH_MEMBER (id, definition, json_object_get(pack, pack_kinds[kind].key))
        json_array_append_new(ids, json_string(id));
    return ids;
}

Library library_of(const json_t *pack)
{
    return (Library){find_in_pack, list_pack, (void *)pack, .in_memory = true};
}

static json_t *find_in_either(void *context, Kind kind, const char *id)
{
    const Overlay *overlay = context;
    json_t *own = json_incref(pack_definition(overlay->pack, kind, id));
    return own || !overlay->below ? own : overlay->below->find(overlay->below->context, kind, id);
}

static json_t *list_both(void *context, Kind kind)
{
    const Overlay *overlay = context;
    json_t *ids = list_pack((void *)overlay->pack, kind);
    if (overlay->below && overlay->below->list) {
        json_auto_t *more = overlay->below->list(overlay->below->context, kind);
        json_array_extend(ids, more);
    }
    return ids;
}

static bool both_exceed(void *context, int64_t count)
{
    const Overlay *overlay = context;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        count -= (int64_t)json_object_size(json_object_get(overlay->pack, pack_kinds[kind].key));
    return count < 0 || overlay->below->exceeds(overlay->below->context, count);
}

void overlay_begin(Overlay *overlay, const json_t *pack, const Library *below)
{
    *overlay = (Overlay){{find_in_either, list_both, .context = overlay}, pack, below};
    overlay->library.exceeds = below && below->exceeds ? both_exceed : NULL;
}

void pack_note_sources(SourceMap *sources, const json_t *pack, const char *at)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH_MEMBER (id, definition, json_object_get(pack, pack_kinds[kind].key)) {
            const Pointer place = definition_place(kind, id);
            Pointer origin = {0};
            pointer_add_path(&origin, at);
            pointer_add_path(&origin, place.text);
            source_map_copied(sources, place.text, origin.text);
        }
    }
}

static void report_key(Problems *problems, const char *pointer, const char *key)
{
    Suggestion near = {.given = key};
    char kinds[KIND_COUNT * 32] = "";
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const size_t length = strlen(kinds);
        const char *link = kind == 0 ? "" : kind + 1 < KIND_COUNT ? ", " : " and ";
        snprintf(kinds + length, sizeof kinds - length, "%s%s", link, pack_kinds[kind].key);
        suggestion_offer(&near, pack_kinds[kind].key);
    }
    suggestion_offer(&near, "format");
    suggestion_offer(&near, "$schema");
    Problem *problem = problems_add(problems, SEVERITY_ERROR, pointer,
                                    near.best ? "a pack has no \"%.128s\"; did you mean \"%s\"?"
                                              : "a pack has no \"%.128s\"; it maps %s by id",
                                    key, near.best ? near.best : kinds);
    if (problem)
        problem->at_key = true;
}

static const char *member_fault(const char *key, const json_t *value)
{
    if (strcmp(key, "$schema") == 0)
        return json_is_string(value) ? NULL : "\"$schema\" must be a text";
    if (strcmp(key, "format") != 0)
        return json_is_object(value) ? NULL : "this must be an object that maps ids to definitions";
    if (json_number_value(value) > PACK_FORMAT)
        return "this pack is in a later format than 1; read it with a later release of Spar";
    return json_number_value(value) == PACK_FORMAT ? NULL : "\"format\" must be the number 1";
}

bool library_check_keys(const json_t *pack, const char *at, Problems *problems)
{
    if (!json_is_object(pack)) {
        problems_add(problems, SEVERITY_ERROR, at,
                     "a pack must be an object, with keys such as \"skills\"");
        return false;
    }
    bool sound = true;
    FOR_EACH_MEMBER (key, value, pack) {
        const bool known = kind_named(key) != KIND_COUNT || strcmp(key, "format") == 0 ||
                           strcmp(key, "$schema") == 0;
        const char *fault = member_fault(key, value);
        if (known && !fault)
            continue;
        Pointer pointer = {0};
        pointer_add_path(&pointer, at);
        pointer_add_key(&pointer, key);
        if (known)
            problems_add(problems, SEVERITY_ERROR, pointer.text, "%s", fault);
        else
            report_key(problems, pointer.text, key);
        sound = false;
    }
    return sound;
}

static bool merge_kind(json_t *merged, Kind kind, json_t *definitions, Problems *problems)
{
    json_t *known = member_object(merged, pack_kinds[kind].key);
    bool sound = true;
    FOR_EACH_MEMBER (id, definition, definitions) {
        const bool taken = json_object_get(known, id) != NULL;
        if (!taken && json_object_set(known, id, definition) == 0)
            continue;
        const Pointer pointer = definition_place(kind, id);
        Problem *problem =
            taken ? problems_add(problems, SEVERITY_ERROR, pointer.text,
                                 "another pack has the %s \"%s\" too; rename one of them",
                                 pack_kinds[kind].noun, id)
                  : problems_add(problems, SEVERITY_ERROR, pointer.text, "out of memory");
        if (problem)
            problem->at_key = true;
        sound = false;
    }
    return sound;
}

bool library_merge(json_t *merged, const json_t *pack, Problems *problems)
{
    bool sound = library_check_keys(pack, "", problems);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *definitions = json_object_get(pack, pack_kinds[kind].key);
        if (json_is_object(definitions))
            sound = merge_kind(merged, kind, definitions, problems) && sound;
    }
    return sound;
}

/* These members map a user's own names, and a name may be "display". */
static bool holds_names(const char *key)
{
    return strcmp(key, "attributes") == 0 || strcmp(key, "resources") == 0 ||
           strcmp(key, "cost") == 0 || strcmp(key, "markers") == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): documents have a limit on their depth.
static void remove_field(json_t *value, bool has_fields, const char *name)
{
    if (has_fields)
        json_object_del(value, name);
    FOR_EACH_ITEM (i, item, value)
        remove_field(item, true, name);
    FOR_EACH_MEMBER (key, member, value)
        if (!has_fields || strcmp(key, "meta") != 0)
            remove_field(member, !has_fields || !holds_names(key), name);
}

void pack_remove_field(json_t *pack, const char *name)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        remove_field(json_object_get(pack, pack_kinds[kind].key), false, name);
}

void pack_remove_notes(json_t *pack)
{
    for (int32_t i = 0; i < notes_record.field_count; i++)
        pack_remove_field(pack, notes_record.fields[i].name);
}

bool pack_place_is_note(const char *pointer)
{
    char step[POINTER_BYTES_MAX];
    bool has_fields = false;
    pointer_take_step(&pointer, step); /* A kind's members are ids, which are names too. */
    while (pointer_take_step(&pointer, step)) {
        for (int32_t i = 0; has_fields && i < notes_record.field_count; i++)
            if (strcmp(step, notes_record.fields[i].name) == 0)
                return true;
        has_fields = !has_fields || !holds_names(step);
    }
    return false;
}
