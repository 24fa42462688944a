/* However a fight is run or written down, it goes the same way. */
#include "api/report/report.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"

#include <math.h>

static json_t *run_document(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    json_t *run = fight_skipping(pack);
    pack_free(pack);
    return run;
}

/* It releases both runs. */
static const char *compare_runs(json_t *one, json_t *other)
{
    const char *difference = fight_difference(one, other);
    json_decref(one);
    json_decref(other);
    return difference;
}

static const char *skipping_changes_nothing(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    const char *fault = compare_runs(fight_stepping(pack, false), fight_skipping(pack));
    pack_free(pack);
    return fault;
}

static void skipped_ticks_are_idle(void **state)
{
    (void)state;
    random_pack_check(skipping_changes_nothing, "", 150);
}

static uint64_t hash_of_run(const Pack *pack, unsigned flags, Tick stride)
{
    World *world = world_create(pack->match, flags);
    assert_non_null(world);
    /* A world that has run before must be as good as a new one. */
    world_reset(world, pack->match->seed + 1);
    world_run(world, 50);
    world_reset(world, pack->match->seed);
    while (!world_over(world))
        world_run(world, world_ticks(world) + stride);
    const uint64_t hash = world_hash(world);
    world_free(world);
    return hash;
}

static const char *watching_changes_nothing(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    World *world = world_create(pack->match, WORLD_WATCHED | WORLD_EXHAUSTIVE);
    world_run(world, TICK_NEVER);
    const uint64_t hash = world_hash(world);
    const char *fault = NULL;
    if (hash_of_run(pack, 0, pack->match->duration) != hash)
        fault = "an unwatched run has another hash";
    else if (hash_of_run(pack, 0, 7) != hash)
        fault = "a run that pauses has another hash";
    world_free(world);
    pack_free(pack);
    return fault;
}

static void watching_and_pausing_keep_the_hash(void **state)
{
    (void)state;
    random_pack_check(watching_changes_nothing, "", 150);
}

static void a_sound_that_draws_luck_draws_it_unwatched_too(void **state)
{
    (void)state;
    json_t *document =
        fight_parse("skills: {hum: {frames: 9, timeline: [{type: sound, frame: 4, name: x, when: "
                    "chance(0.5)}]}}\n"
                    "characters: {f: {attributes: {hp: 1}, policy: [{cast: hum}]}}\n"
                    "scenarios: {s: {duration: 99, actors: [{id: a, character: f}]}}");
    assert_null(watching_changes_nothing(document));
    json_decref(document);
}

/* Before each tick, the state goes to the other of two worlds, which has been doing other things.
 */
static const char *snapshots_hold_everything(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    World *worlds[2] = {world_create(pack->match, WORLD_WATCHED),
                        world_create(pack->match, WORLD_WATCHED)};
    void *snapshot = malloc(world_snapshot_size(worlds[0]));
    json_t *events = json_array();
    int turn = 0;
    while (!world_over(worlds[turn])) {
        world_save(worlds[turn], snapshot);
        world_reset(worlds[turn], 1);
        world_step(worlds[turn]);
        turn = !turn;
        world_restore(worlds[turn], snapshot);
        world_step(worlds[turn]);
        fight_collect(worlds[turn], events);
    }
    const char *fault =
        compare_runs(fight_stepping(pack, false),
                     json_pack("{so so}", "events", events, "result", report_result(worlds[turn])));
    free(snapshot);
    world_free(worlds[0]);
    world_free(worlds[1]);
    pack_free(pack);
    return fault;
}

static void a_snapshot_of_any_tick_replays_the_same(void **state)
{
    (void)state;
    random_pack_check(snapshots_hold_everything, "", 30);
}

static void shuffle(json_t *list, uint64_t *state)
{
    for (size_t left = json_array_size(list); left > 0; left--) {
        const size_t index = random_below(state, left);
        json_array_append(list, json_array_get(list, index));
        json_array_remove(list, index);
    }
}

/* A copy with every object's keys, and the actors, in another order. */
static json_t *shuffled(json_t *value, uint64_t *state)
{
    size_t index;
    const char *key;
    json_t *member, *list = json_array();
    json_array_foreach (value, index, member)
        json_array_append_new(list, shuffled(member, state));
    if (json_is_array(value))
        return list;
    json_object_foreach (value, key, member)
        json_array_append_new(list, json_string(key));
    shuffle(list, state);
    json_t *copy = json_is_object(value) ? json_object() : json_incref(value);
    json_array_foreach (list, index, member) {
        key = json_string_value(member);
        json_object_set_new(copy, key, shuffled(json_object_get(value, key), state));
    }
    shuffle(json_object_get(copy, "actors"), state);
    json_decref(list);
    return copy;
}

static const char *order_changes_nothing(const json_t *document)
{
    uint64_t state = 1;
    json_t *other = shuffled((json_t *)document, &state);
    const char *fault = compare_runs(run_document(document), run_document(other));
    json_decref(other);
    return fault;
}

static void the_order_of_a_file_changes_nothing(void **state)
{
    (void)state;
    random_pack_check(order_changes_nothing, "", 40);
}

static const json_t *actor_of(const json_t *run, const char *id)
{
    return json_object_get(json_object_get(json_object_get(run, "result"), "actors"), id);
}

/* `sign` is -1 where the two should be each other's images through the middle. */
static const char *compare_fates(const json_t *one, const json_t *other, double sign)
{
    bool same = true;
    for (size_t axis = 0; axis < 3; axis++) {
        const double ours =
            json_number_value(json_array_get(json_object_get(one, "position"), axis));
        const double theirs =
            json_number_value(json_array_get(json_object_get(other, "position"), axis));
        same &= fabs(ours - theirs * (axis == 1 ? 1 : sign)) < 0.0021;
    }
    same &=
        json_equal(json_object_get(one, "hp"), json_object_get(other, "hp")) &&
        json_equal(json_object_get(one, "damage_dealt"), json_object_get(other, "damage_dealt"));
    return same ? NULL : text_printf("%s is not %s", fight_text(one), fight_text(other));
}

static const char *both_sides_fare_the_same(const json_t *document)
{
    json_t *run = run_document(document);
    const char *fault = compare_fates(actor_of(run, "a"), actor_of(run, "b"), -1);
    json_decref(run);
    return fault;
}

static void a_mirror_match_is_even(void **state)
{
    (void)state;
    random_pack_check(both_sides_fare_the_same, "mirror", 150);
}

static void swap_ids(json_t *list, const char *key)
{
    size_t index;
    json_t *member;
    json_array_foreach (list, index, member) {
        const bool is_a = strcmp(json_string_value(json_object_get(member, key)), "a") == 0;
        json_object_set_new(member, key, json_string(is_a ? "b" : "a"));
    }
}

static const char *ids_favour_nobody(const json_t *document)
{
    json_t *swapped = json_deep_copy(document);
    json_t *scenario = json_object_get(json_object_get(swapped, "scenarios"), "fight");
    swap_ids(json_object_get(scenario, "actors"), "id");
    swap_ids(json_object_get(scenario, "inputs"), "actor");
    json_t *one = run_document(document), *other = run_document(swapped);
    const char *fault = compare_fates(actor_of(one, "a"), actor_of(other, "b"), 1);
    if (!fault)
        fault = compare_fates(actor_of(one, "b"), actor_of(other, "a"), 1);
    json_decref(one);
    json_decref(other);
    json_decref(swapped);
    /* A tie goes by the seed and the ids. */
    return fault && !document_draws_luck(document) ? fault : NULL;
}

static void swapping_the_ids_swaps_the_result(void **state)
{
    (void)state;
    random_pack_check(ids_favour_nobody, "duel", 150);
}

static Amount lucky_damage(const char *seed, const char *other_item, const char *other_input)
{
    json_t *document = fight_parse(text_printf(
        "skills:\n"
        "  gamble: {frames: 1, timeline: [{type: damage, frame: 1, amount: 'random(1, 9)'}]}\n"
        "  aside: {frames: 1, timeline: [%s]}\n"
        "characters: {f: {attributes: {hp: 9999}, skills: [aside, gamble]}}\n"
        "scenarios: {s: {seed: %s, duration: 50, inputs: [%s], actors: [\n"
        "  {id: b, character: f, policy: [{cast: gamble}]},\n"
        "  {id: a, character: f, position: [0, 0, 2], policy: [{cast: aside}]}]}}",
        other_item, seed, other_input));
    json_t *run = run_document(document);
    const Amount dealt =
        amount_of(json_number_value(json_object_get(actor_of(run, "b"), "damage_dealt")));
    json_decref(run);
    json_decref(document);
    return dealt;
}

static void luck_has_a_stream_for_each_place_and_actor(void **state)
{
    (void)state;
    const Amount alone = lucky_damage("1", "", "");
    assert_int_equal(alone,
                     lucky_damage("1", "{type: sound, frame: 1, name: x, when: chance(0.5)}", ""));
    assert_int_equal(alone, lucky_damage("1", "", "{tick: 3, actor: a, cast: gamble}"));
    assert_int_not_equal(alone, lucky_damage("2", "", ""));
}

/* The properties above say little unless these packs make everything happen. */
/* The OpenAPI document promises clients that these members are never null. */
static void assert_declared_members_are_set(const World *world, const Event *event)
{
    const EventPayload *payload = event_payload(event->type);
    json_t *written = report_event(world, event);
    for (int32_t i = 0; i < payload->members.count; i++) {
        const EventMember *member = &payload->members.items[i];
        if (member->presence == PRESENCE_ALWAYS &&
            json_is_null(json_object_get(written, member->name)))
            fail_msg("%s is null in %s", member->name, fight_text(written));
    }
    json_decref(written);
}

static void random_packs_give_every_type_of_event(void **state)
{
    (void)state;
    bool seen[EVENT_TYPE_COUNT] = {false};
    /* The search goes on for the rarest events, which any change to the grammar moves. */
    for (uint64_t seed = 1; seed <= 200 || (seed <= 3000 && memchr(seen, false, sizeof seen));
         seed++) {
        json_t *document = random_pack(seed, "");
        Pack *pack = fight_compile(document, NULL);
        World *world = world_create(pack->match, WORLD_WATCHED);
        while (!world_over(world)) {
            world_advance(world, TICK_NEVER);
            int32_t count;
            const Event *events = world_events(world, &count);
            for (int32_t i = 0; i < count; i++) {
                seen[events[i].type] = true;
                assert_declared_members_are_set(world, &events[i]);
            }
        }
        world_free(world);
        pack_free(pack);
        json_decref(document);
    }
    for (int type = 0; type < EVENT_TYPE_COUNT; type++)
        if (!seen[type])
            fail_msg("no random pack gives an event of type %s", event_texts[type].name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipped_ticks_are_idle),
        cmocka_unit_test(watching_and_pausing_keep_the_hash),
        cmocka_unit_test(a_sound_that_draws_luck_draws_it_unwatched_too),
        cmocka_unit_test(a_snapshot_of_any_tick_replays_the_same),
        cmocka_unit_test(the_order_of_a_file_changes_nothing),
        cmocka_unit_test(a_mirror_match_is_even),
        cmocka_unit_test(swapping_the_ids_swaps_the_result),
        cmocka_unit_test(luck_has_a_stream_for_each_place_and_actor),
        cmocka_unit_test(random_packs_give_every_type_of_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
