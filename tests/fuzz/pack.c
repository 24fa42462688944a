/* Reads any bytes as a pack, and runs the start of each scenario that compiles. */
#include "api/document/document.h"
#include "api/pack/compile.h"
#include "api/pack/schema/schema.h"
#include "api/report/report.h"
#include "core/base/hash.h"

#include <stdlib.h>

enum { TICKS_MAX = 240, SCENARIOS_MAX = 2 };

/* What is reported must be JSON. */
static void require(json_t *report)
{
    if (!report)
        abort();
    json_decref(report);
}

/* Reports the first tick, and each with a type of event that has not come before. */
static void watch(World *world)
{
    bool seen[EVENT_TYPE_COUNT] = {false};
    while (!world_over(world) && world_ticks(world) < TICKS_MAX) {
        world_step(world);
        bool fresh = world_ticks(world) == 1;
        int32_t count = 0;
        const Event *events = world_events(world, &count);
        for (int32_t i = 0; i < count; i++) {
            fresh |= !seen[events[i].type];
            seen[events[i].type] = true;
        }
        if (fresh)
            require(report_tick(world));
    }
    require(report_result(world));
}

/* The decoder must take every state that a fight can reach. */
static bool imports_itself(World *world)
{
    const uint64_t hash = world_hash(world);
    const size_t size = world_export(world, 0, NULL, 0);
    void *bytes = malloc(size);
    SnapshotReason reason;
    const bool taken =
        world_import(world, 0, bytes, world_export(world, 0, bytes, size), &reason) == SNAPSHOT_OK;
    if (!taken)
        fprintf(stderr, "%s\n", reason.text);
    free(bytes);
    return taken && world_hash(world) == hash;
}

/* A run that skips idle ticks must go the same way as one that is watched. */
static void run(const Pack *pack)
{
    World *watched = world_create(pack->match, WORLD_WATCHED),
          *skipping = world_create(pack->match, 0);
    require(report_setting(pack));
    if (watched && skipping) {
        watch(watched);
        world_run(skipping, TICKS_MAX);
        if (world_hash(watched) != world_hash(skipping) || !imports_itself(watched))
            abort();
    }
    world_free(watched);
    world_free(skipping);
}

/* A scenario's `meta` serves as overrides. What resolves must compile by itself. */
static void resolve(const json_t *document, const char *id, const json_t *scenario,
                    Problems *problems)
{
    const Library library = library_of(document);
    json_t *request =
        json_pack("{sssO*}", "scenario", id, "overrides", json_object_get(scenario, "meta"));
    json_t *resolved = pack_resolve(request, &library, NULL, problems);
    Pack *pack = resolved ? pack_compile(resolved, NULL, NULL, problems) : NULL;
    if (resolved && !pack)
        abort();
    if (pack)
        run(pack);
    pack_free(pack);
    json_decref(resolved);
    json_decref(request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SyntaxError error;
    json_t *document = document_parse((const char *)data, size, DOCUMENT_ANY, &error);
    if (!document)
        return 0;
    Problems problems = {0};
    pack_check(document, NULL, &problems);
    int scenarios = 0;
    const char *id = NULL;
    json_t *scenario = NULL;
    json_object_foreach (json_object_get(document, "scenarios"), id, scenario)
        if (scenarios++ < SCENARIOS_MAX)
            resolve(document, id, scenario, &problems);
    const Library library = library_of(document);
    json_t *skill = json_object_iter_value(json_object_iter(json_object_get(document, "skills")));
    if (skill)
        json_decref(pack_skill_layout(skill, &library, &problems));

    DocumentMap *map = document_map((const char *)data, size, DOCUMENT_ANY);
    for (const Problem *at = problems.items; at && at < problems.items + problems.count; at++)
        document_locate(map, at->pointer, at->at_key, at->column);
    document_map_free(map);
    json_decref(problems_json(&problems, SEVERITY_ERROR));
    problems_free(&problems);
    json_decref(document);
    return 0;
}

static size_t draw(uint64_t *luck, size_t below)
{
    return hash_scramble(*luck += HASH_GOLDEN) % below;
}

static void gather(json_t *value, json_t *containers)
{
    if (json_object_size(value) || json_array_size(value))
        json_array_append(containers, value);
    const char *key = NULL;
    size_t index = 0;
    json_t *inner = NULL;
    json_object_foreach (value, key, inner)
        gather(inner, containers);
    json_array_foreach (value, index, inner)
        gather(inner, containers);
}

static const Field *any_field(uint64_t *luck)
{
    static Records records;
    if (!records.count)
        records = pack_records();
    const Record *record = records.items[draw(luck, (size_t)records.count)];
    const FieldRows rows = rows_of(record, (int)draw(luck, (size_t)record_types(record)));
    return rows.items[draw(luck, (size_t)rows.count)].field;
}

static json_t *awkward_value(uint64_t *luck, const Field *field)
{
    static const double numbers[] = {0,     1,  -1,  2,    3,   0.5, 1e-7,
                                     0.001, 90, 360, 1000, 1e6, 1e9, -1e9};
    static const char *const texts[] = {"time * 1e9",    "-time * 1e9", "1 / (time % 3)",
                                        "time * 0",      "distance",    "time / 1e9",
                                        "random(-9, 9)", "chance(0.5)", "self.hp"};
    if (field && field->choice_count)
        return json_string(field->choices[draw(luck, (size_t)field->choice_count)].name);
    if (field && field->type == &FIELD_BOOLEAN)
        return json_boolean(draw(luck, 2));
    return draw(luck, 3) ? json_real(numbers[draw(luck, COUNT_OF(numbers))])
                         : json_string(texts[draw(luck, COUNT_OF(texts))]);
}

static void *any_member(json_t *object, uint64_t *luck)
{
    void *member = json_object_iter(object);
    for (size_t left = draw(luck, json_object_size(object)); left > 0; left--)
        member = json_object_iter_next(object, member);
    return member;
}

static void change(json_t *container, uint64_t *luck)
{
    const bool listed = json_is_array(container);
    const size_t place = listed ? draw(luck, json_array_size(container)) : 0;
    void *member = listed ? NULL : any_member(container, luck);
    const size_t way = draw(luck, 4);
    if (listed && way == 0) {
        json_array_append_new(container, json_deep_copy(json_array_get(container, place)));
    } else if (listed) {
        json_array_set_new(container, place, awkward_value(luck, NULL));
    } else if (way == 0) {
        json_object_del(container, json_object_iter_key(member));
    } else if (way == 1) {
        json_object_iter_set_new(container, member, awkward_value(luck, NULL));
    } else {
        const Field *field = any_field(luck);
        json_object_set_new(container, field->name, awkward_value(luck, field));
    }
}

static json_t *changed_copy(const json_t *document, uint64_t *luck)
{
    json_t *copy = json_deep_copy(document), *containers = json_array();
    gather(copy, containers);
    if (json_array_size(containers) > 0)
        change(json_array_get(containers, draw(luck, json_array_size(containers))), luck);
    json_decref(containers);
    return copy;
}

static bool is_sound(const json_t *document)
{
    Problems problems = {0};
    const bool sound = pack_check(document, NULL, &problems);
    problems_free(&problems);
    return sound;
}

/* Writes it and lets go of it. Gives 0 where it is null or does not fit. */
static size_t write_out(json_t *document, uint8_t *data, size_t room)
{
    const size_t length = json_dumpb(document, NULL, 0, JSON_COMPACT);
    if (length <= room)
        json_dumpb(document, (char *)data, room, JSON_COMPACT);
    json_decref(document);
    return length <= room ? length : 0;
}

static json_t *parsed(const uint8_t *data, size_t size)
{
    SyntaxError error;
    return document_parse((const char *)data, size, DOCUMENT_ANY, &error);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* Changed bytes seldom leave a pack that runs, so most changes are made to its values, and tried
 * again a few times until it is still sound. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    uint64_t luck = seed;
    json_t *document = draw(&luck, 8) ? parsed(data, size) : NULL, *changed = NULL;
    for (size_t tries = document ? 1 + draw(&luck, 8) : 0; tries > 0; tries--) {
        json_decref(changed);
        changed = changed_copy(document, &luck);
        if (is_sound(changed))
            break;
    }
    json_decref(document);
    const size_t length = write_out(changed, data, room);
    return length ? length : LLVMFuzzerMutate(data, size, room);
}

/* Goes down the same way in both, and takes over one member or item from the donor. */
static void graft(json_t *host, json_t *donor, uint64_t *luck)
{
    if (json_array_size(donor) && json_is_array(host)) {
        json_t *item = json_array_get(donor, draw(luck, json_array_size(donor)));
        if (json_array_size(host) && draw(luck, 2))
            graft(json_array_get(host, draw(luck, json_array_size(host))), item, luck);
        else
            json_array_append(host, item);
    } else if (json_object_size(donor) && json_is_object(host)) {
        void *member = any_member(donor, luck);
        json_t *own = json_object_get(host, json_object_iter_key(member));
        if (json_is_object(own) || json_is_array(own))
            graft(own, json_object_iter_value(member), luck);
        else
            json_object_set(host, json_object_iter_key(member), json_object_iter_value(member));
    }
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed)
{
    uint64_t luck = seed;
    json_t *document = parsed(data, size), *donor = parsed(other, other_size);
    json_t *host = json_deep_copy(document); /* Aliases share their values. */
    graft(host, donor, &luck);
    json_decref(document);
    json_decref(donor);
    return write_out(host, out, room);
}
