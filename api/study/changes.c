#include "api/study/changes.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/document/work.h"
#include "api/pack/library.h"
#include "api/report/report.h"
#include "api/study/alignment.h"
#include "api/study/planner.h"

#include "core/base/hash.h"

#include <inttypes.h>
#include <string.h>

/* The keys of both, sorted. */
static json_t *keys_of_either(const json_t *old, const json_t *new)
{
    json_auto_t *both = json_object();
    json_object_update(both, (json_t *)old);
    json_object_update(both, (json_t *)new);
    return members_sorted(both);
}

static bool same_value(const json_t *old, const json_t *new)
{
    if (json_is_number(old) && json_is_number(new) && json_typeof(old) != json_typeof(new))
        return json_number_value(old) == json_number_value(new);
    return json_equal(old, new);
}

typedef struct Comparison {
    ListMatching matching;
    json_t *fields;
} Comparison;

static void add_fields(Comparison *comparison, json_t *at, const json_t *old, const json_t *new);

/* A removed item's pointer has its old index, and every other item's has its new index. */
static void add_items(Comparison *comparison, const char *pointer, const json_t *old,
                      const json_t *new)
{
    json_auto_t *pairs = lists_align(old, new, comparison->matching == LISTS_ALIGNED);
    FOR_EACH_ITEM (i, pair, pairs) {
        const json_int_t before = json_integer_value(json_array_get(pair, 0));
        const json_int_t after = json_integer_value(json_array_get(pair, 1));
        add_fields(comparison, json_sprintf("%s/%d", pointer, (int)(after < 0 ? before : after)),
                   json_array_get(old, (size_t)before), json_array_get(new, (size_t)after));
    }
}

/* Takes over `at`. */
static void add_fields(Comparison *comparison, json_t *at, const json_t *old, const json_t *new)
{
    const char *pointer = json_string_value(at);
    if (json_is_object(old) && json_is_object(new)) {
        json_auto_t *keys = keys_of_either(old, new);
        for (size_t i = 0; i < json_array_size(keys); i++) {
            const char *key = json_string_value(json_array_get(keys, i));
            add_fields(comparison, pointer_to_member(pointer, key), json_object_get(old, key),
                       json_object_get(new, key));
        }
    } else if (json_is_array(old) && json_is_array(new)) {
        if (!json_equal(old, new))
            add_items(comparison, pointer, old, new);
    } else if (!same_value(old, new)) {
        json_array_append_new(comparison->fields,
                              json_pack("{sO sO* sO*}", "pointer", at, "old", old, "new", new));
    }
    json_decref(at);
}

static json_t *definition_pointer(Kind kind, const char *id)
{
    const Pointer place = definition_place(kind, id);
    return json_string(place.text);
}

bool changes_is_edit(const json_t *change)
{
    return strcmp(member_text(change, "change"), "changed") == 0;
}

bool changes_may_matter(const json_t *change)
{
    FOR_EACH_ITEM (i, field, json_object_get(change, "fields"))
        if (!pack_place_is_note(member_text(field, "pointer")))
            return true;
    return !changes_is_edit(change);
}

json_t *changes_pointer(const json_t *change)
{
    return definition_pointer(kind_named(member_text(change, "kind")), member_text(change, "id"));
}

/* A new copy of a bot, in which one short text stands for all that it has learned. */
static json_t *bot_in_short(const json_t *bot)
{
    json_t *sees = json_object_get(bot, "sees"), *does = json_object_get(bot, "does");
    json_auto_t *learned = json_pack("[O? O? O?]", sees, does, json_object_get(bot, "weights"));
    json_auto_t *text = value_text(learned);
    const uint64_t hash = text ? hash_text(HASH_GOLDEN, json_string_value(text)) : 0;
    json_t *copy =
        members_with(bot, json_pack("{so}", "weights",
                                    json_sprintf("%016" PRIx64 " (%zu senses, %zu actions)", hash,
                                                 json_array_size(sees), json_array_size(does))));
    json_object_del(copy, "sees");
    json_object_del(copy, "does");
    return copy;
}

static void add_definition(json_t *changes, Kind kind, const char *id, const json_t *old,
                           const json_t *new, ListMatching matching)
{
    if (json_equal(old, new))
        return;
    json_auto_t *fields = json_array();
    json_auto_t *before = old && kind == KIND_BOTS ? bot_in_short(old) : json_incref((json_t *)old);
    json_auto_t *after = new &&kind == KIND_BOTS ? bot_in_short(new) : json_incref((json_t *)new);
    if (old && new)
        add_fields(&(Comparison){matching, fields}, definition_pointer(kind, id), before, after);
    if (!old || !new || json_array_size(fields) > 0)
        json_array_append_new(changes, json_pack("{ss ss ss sO}", "kind", pack_kinds[kind].key,
                                                 "id", id, "change",
                                                 !old   ? "added"
                                                 : !new ? "removed"
                                                        : "changed",
                                                 "fields", fields));
}

json_t *changes_of_definitions(const json_t *old, const json_t *new, ListMatching matching)
{
    json_t *changes = json_array();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const json_t *before = json_object_get(old, pack_kinds[kind].key);
        const json_t *after = json_object_get(new, pack_kinds[kind].key);
        json_auto_t *ids = keys_of_either(before, after);
        for (size_t i = 0; i < json_array_size(ids); i++) {
            const char *id = json_string_value(json_array_get(ids, i));
            add_definition(changes, kind, id, json_object_get(before, id),
                           json_object_get(after, id), matching);
        }
    }
    return changes;
}

json_t *changes_of_frame_data(const json_t *old, const json_t *new)
{
    static const char *const figures[] = {"fps",  "startup", "active",   "recovery", "total",
                                          "free", "on_hit",  "on_block", "damage",   "hits"};
    json_t *changes = json_object();
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        json_t *before = json_object_get(old, figures[i]);
        json_t *after = json_object_get(new, figures[i]);
        before = before ? before : json_null();
        after = after ? after : json_null();
        if (!same_value(before, after))
            json_object_set_new(changes, figures[i],
                                json_pack("{sO sO}", "old", before, "new", after));
    }
    return changes;
}

/* Steps the world and reports the tick, without the members that only number the parts of a
 * definition. The report is empty once the fight is over. */
static json_t *next_tick(World *world)
{
    if (world_over(world))
        return json_object();
    world_step(world);
    json_t *tick = report_tick(world);
    json_t *events = json_object_get(tick, "events");
    for (size_t i = json_array_size(events); i-- > 0;) {
        json_t *event = json_array_get(events, i);
        json_object_del(event, "policy_entry");
        json_object_del(event, "input");
        json_object_del(event, "influences");
        json_object_del(event, "cast");
        json_object_del(event, "hit");
        /* A bot's odds move with every number that it sees, long before its choices do. */
        if (strcmp(member_text(event, "type"), "decision") == 0)
            json_array_remove(events, i);
    }
    return tick;
}

/* Compares the part of the actors' state that can change without an event. */
static bool same_places(const json_t *old, const json_t *new)
{
    bool same = json_array_size(old) == json_array_size(new);
    for (size_t i = 0; same && i < json_array_size(old); i++) {
        static const char *const keys[] = {"id", "position", "yaw", "hp"};
        for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
            same &= json_equal(json_object_get(json_array_get(old, i), keys[k]),
                               json_object_get(json_array_get(new, i), keys[k]));
    }
    return same;
}

/* Gives null if the two ticks are alike. */
static json_t *compare_ticks(Tick tick, const json_t *old, const json_t *new)
{
    const json_t *before = json_object_get(old, "events");
    const json_t *after = json_object_get(new, "events");
    size_t i = 0;
    while (json_equal(json_array_get(before, i), json_array_get(after, i)))
        i++;
    if (!json_array_get(before, i) && !json_array_get(after, i) &&
        same_places(json_object_get(old, "actors"), json_object_get(new, "actors")))
        return NULL;
    return json_pack("{si sO? sO?}", "tick", tick, "old", json_array_get(before, i), "new",
                     json_array_get(after, i));
}

static json_t *first_difference(World *old, World *new)
{
    for (Tick tick = 0; !world_over(old) || !world_over(new); tick++) {
        if (work_stopped())
            return NULL;
        json_auto_t *before = next_tick(old);
        json_auto_t *after = next_tick(new);
        json_t *difference = compare_ticks(tick, before, after);
        if (difference)
            return difference;
    }
    return json_null();
}

json_t *changes_first_in_run(const Pack *old, const Pack *new, uint64_t seed)
{
    World *before = world_create(old->match, WORLD_WATCHED);
    World *after = world_create(new->match, WORLD_WATCHED);
    json_t *difference = NULL;
    if (before && after) {
        world_reset(before, seed);
        world_reset(after, seed);
        difference = first_difference(before, after);
    }
    world_free(before);
    world_free(after);
    return difference;
}
