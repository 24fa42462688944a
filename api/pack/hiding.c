#include "api/pack/hiding.h"

#include "api/document/members.h"
#include "api/pack/library.h"
#include "api/pack/records/common.h"

#include <string.h>

typedef struct ActorSearch {
    const char *pointer;
    bool shown; /* Some actor takes the field from the character. */
    json_t *hider;
} ActorSearch;

static bool is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static bool is_summoned(const json_t *value, const char *id)
{
    if (is_text(json_object_get(value, "type"), "summon") &&
        is_text(json_object_get(value, "character"), id))
        return true;
    FOR_EACH_ITEM (i, item, value)
        if (is_summoned(item, id))
            return true;
    FOR_EACH_MEMBER (key, member, value)
        if (is_summoned(member, id))
            return true;
    return false;
}

/* The other field of an actor's player that replaces this one of its character's. */
static const char *wider_field(const char *field)
{
    if (strcmp(field, "policy") == 0)
        return "bot";
    return strcmp(field, "bot") == 0 ? "policy" : "player_level";
}

/* Whether the actor replaces its character's field at `path`. `at` is moved to the actor's field.
 */
static bool replaces(const json_t *actor, const char *path, Pointer *at)
{
    char step[POINTER_BYTES_MAX];
    if (!pointer_take_step(&path, step))
        return false;
    const json_t *own = json_object_get(actor, step);
    for (int32_t i = 0; i < player_record.field_count; i++) {
        if (strcmp(player_record.fields[i].name, step) != 0)
            continue;
        const char *hider = own ? step : wider_field(step);
        pointer_add_key(at, hider);
        return json_object_get(actor, hider);
    }
    pointer_add_key(at, step);
    if (strcmp(step, "attributes") != 0 || !pointer_take_step(&path, step))
        return false;
    pointer_add_key(at, step);
    return json_object_get(own, step) != NULL;
}

/* `place` leads to the scenario or the arena that has the list `key`. */
static void search_actors(ActorSearch *search, const json_t *holder, const Pointer *place,
                          const char *key)
{
    FOR_EACH_ITEM (i, actor, json_object_get(holder, key)) {
        const char *id = member_text(actor, "character");
        Pointer at = *place;
        pointer_add_key(&at, key);
        pointer_add_index(&at, i);
        Pointer character = id ? definition_place(KIND_CHARACTERS, id) : at;
        if (!id)
            pointer_add_key(&character, "character");
        const char *path = pointer_below(search->pointer, character.text);
        if (path && !replaces(actor, path, &at))
            search->shown = true;
        else if (path && !search->hider)
            search->hider = json_string(at.text);
    }
}

static const json_t *only_of_kind(const json_t *document, Kind kind, Pointer *place)
{
    void *only = json_object_iter(json_object_get(document, pack_kinds[kind].key));
    *place = definition_place(kind, only ? json_object_iter_key(only) : "");
    return json_object_iter_value(only);
}

json_t *hiding_field(const json_t *document, const char *pointer)
{
    if (!pointer_below(pointer, "/characters") && !strstr(pointer, "/character/"))
        return NULL;
    ActorSearch search = {.pointer = pointer};
    Pointer place;
    const json_t *scenario = only_of_kind(document, KIND_SCENARIOS, &place);
    search_actors(&search, scenario, &place, "actors");
    const json_t *arena = json_object_get(scenario, "arena");
    if (json_is_object(arena))
        pointer_add_key(&place, "arena");
    else
        arena = only_of_kind(document, KIND_ARENAS, &place);
    search_actors(&search, arena, &place, "objects");

    char id[POINTER_BYTES_MAX];
    const char *rest = pointer_below(pointer, "/characters");
    if (search.hider &&
        (search.shown || (rest && pointer_take_step(&rest, id) && is_summoned(document, id)))) {
        json_decref(search.hider);
        return NULL;
    }
    return search.hider;
}
