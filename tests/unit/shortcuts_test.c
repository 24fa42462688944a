/* Fast-forwarding, the open floor and the grid change no result, and nor does any later speed-up.
 */
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"
#include "tests/support/twin.h"

static bool same_tally(const Pack *pack, const Policy *policy, const ActorTally *one,
                       const ActorTally *other)
{
    const size_t buffs = (size_t)pack->buffs.count,
                 sources = (size_t)pack->skills.count + buffs + 1;
    const size_t entries = policy ? (size_t)policy->entries.count : 0;
    return one->stunned_ticks == other->stunned_ticks &&
           memcmp(one->sources, other->sources, sources * sizeof(SourceTally)) == 0 &&
           memcmp(one->buff_ticks, other->buff_ticks, buffs * sizeof(int64_t)) == 0 &&
           memcmp(one->policy_entries, other->policy_entries, entries * sizeof(int64_t)) == 0;
}

static const char *compare_with_exhaustive(const Pack *pack, uint64_t seed, uint64_t *history)
{
    World *quick = world_create(pack->match, 0),
          *slow = world_create(pack->match, WORLD_EXHAUSTIVE);
    assert_true(quick && slow);
    world_reset(quick, seed);
    world_reset(slow, seed);
    const char *fault = twin_lockstep(quick, slow, TICKS_LONGEST);
    for (int32_t i = 0; !fault && i < pack->match->actors.count; i++)
        if (!same_tally(pack, pack->match->actors.items[i].player.policy, world_tally(quick, i),
                        world_tally(slow, i)))
            fault = text_printf("actor %d has other statistics", i);
    if (history)
        *history += world_result(quick).history;
    world_free(quick);
    world_free(slow);
    return fault;
}

static void assert_no_fault(const char *fault)
{
    if (fault)
        fail_msg("%s", fault);
}

static const char *shortcuts_change_nothing(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    const char *fault = compare_with_exhaustive(pack, pack->match->seed, NULL);
    pack_free(pack);
    return fault;
}

static void fast_forwarding_ends_where_stepping_does(void **state)
{
    (void)state;
    random_pack_check(shortcuts_change_nothing, "spacious", 300);
}

/* A press of sprint keeps the stick as the last tick had it. */
static void a_fast_forward_leaves_the_stick_where_its_last_tick_did(void **state)
{
    (void)state;
    Pack *pack = fight_compile_text(
        "characters: {f: {attributes: {hp: 1}}}\n"
        "scenarios: {s: {duration: 2s, inputs: [{tick: 0, actor: a, stick: [0.5, 0]}], actors: [\n"
        "  {id: a, character: f}, {id: b, character: f, position: [0, 0, 2], policy: [\n"
        "    {move: away_from_target, when: distance < 5}, {press: sprint}]}]}}");
    assert_no_fault(compare_with_exhaustive(pack, 0, NULL));
    pack_free(pack);
}

/* The runner dies of a pulse in step 1, straight after a fast-forward, and the dash comes later. */
static void a_dash_tracks_a_dead_target_where_it_lies(void **state)
{
    (void)state;
    Pack *pack = fight_compile_text(
        "skills:\n"
        "  doom: {frames: 1, timeline: [{type: buff, frame: 1, buff: doomed}]}\n"
        "  hunt: {frames: 60, timeline: [\n"
        "    {type: move, from: 50, to: 50, mode: continuous, distance: 0.001, track: true}]}\n"
        "buffs: {doomed: {period: 1s, damage: 9}}\n"
        "characters: {f: {attributes: {hp: 9}}}\n"
        "scenarios: {s: {duration: 3s, inputs: [{tick: 0, actor: b, stick: [1, 0]},\n"
        "    {tick: 0, actor: b, cast: doom}, {tick: 0, actor: a, cast: hunt}], actors: [\n"
        "  {id: a, character: f}, {id: b, character: f, position: [0, 0, 5], team: t},\n"
        "  {id: c, character: f, position: [0, 0, -50], team: t}]}}");
    assert_no_fault(compare_with_exhaustive(pack, 0, NULL));
    World *world = world_create(pack->match, 0);
    world_run(world, TICK_NEVER);
    const Vec corpse = world_actor(world, 1).pose.position;
    const Heading facing = world_actor(world, 0).pose.facing;
    assert_true(corpse.x > 4 && fabs(facing.x / facing.z - corpse.x / corpse.z) < 1e-3);
    world_free(world);
    pack_free(pack);
}

static void the_dead_get_no_charges_back(void **state)
{
    (void)state;
    Pack *pack = fight_compile_text(
        "skills: {cut: {frames: 1, charges: 3, cooldown: 1s,\n"
        "               timeline: [{type: damage, frame: 1, who: self, amount: 5}]}}\n"
        "characters: {f: {attributes: {hp: 9}, policy: [{cast: cut}]}}\n"
        "scenarios: {s: {duration: 3s, actors: [{id: a, character: f}]}}");
    assert_no_fault(compare_with_exhaustive(pack, 0, NULL));
    pack_free(pack);
}

static void a_hit_window_that_closed_before_the_fight_ended_is_counted(void **state)
{
    (void)state;
    Pack *pack =
        fight_compile_text("skills: {cut: {frames: 30, timeline: [{type: hit, from: 2, to: 4}]}}\n"
                           "characters: {f: {attributes: {hp: 9}, policy: [{cast: cut}]}}\n"
                           "scenarios: {s: {duration: 20, actors: [{id: a, character: f},\n"
                           "  {id: b, character: f, position: [0, 0, 1]}]}}");
    assert_no_fault(compare_with_exhaustive(pack, 0, NULL));
    pack_free(pack);
}

/* The window, the piercing shot and the area are all still out when their blows kill. */
static void the_last_blows_count_as_attacks_that_landed(void **state)
{
    (void)state;
    Pack *pack = fight_compile_text(
        "skills: {all: {frames: 30, timeline: [{type: hit, from: 1, to: 9, damage: 3},\n"
        "  {type: projectile, frame: 1, offset: [0, 1, 0],\n"
        "   projectile: {speed: 30, range: 30, pierce: 5, hit: {damage: 3}}},\n"
        "  {type: area, frame: 1,\n"
        "   area: {duration: 30, shape: {kind: sphere, radius: 3}, hit: {damage: 3}}}]}}\n"
        "characters: {f: {attributes: {hp: 9}, policy: [{cast: all}]}}\n"
        "scenarios: {s: {actors: [{id: a, character: f},\n"
        "  {id: b, character: f, position: [0, 0, 2], policy: []}]}}");
    World *world = world_create(pack->match, 0);
    world_run(world, TICK_NEVER);
    assert_true(world_ticks(world) < 9);
    assert_int_equal(world_tally(world, 0)->sources[0].attacks, 3);
    assert_int_equal(world_tally(world, 0)->sources[0].misses, 0);
    world_free(world);
    pack_free(pack);
}

/* `b` blinks to the side while `a` stands, so only the turn of `a` moves the crate. */
static void a_carried_object_turns_with_its_holder(void **state)
{
    (void)state;
    Pack *pack = fight_compile_text(
        "skills:\n"
        "  lift: {frames: 2, timeline: [{type: grab, frame: 1, select: {from: objects}}]}\n"
        "  blink: {frames: 2, timeline: [{type: move, frame: 1, mode: instant, distance: 4}]}\n"
        "characters: {f: {attributes: {hp: 9}, facing: target}, g: {attributes: {hp: 9}},\n"
        "             crate: {attributes: {hp: 9}, object: {carryable: true}}}\n"
        "scenarios: {s: {duration: 40, inputs: [{tick: 0, actor: a, cast: lift},\n"
        "    {tick: 20, actor: b, cast: blink}], actors: [{id: a, character: f},\n"
        "  {id: b, character: g, position: [0, 0, 4], yaw: 90},\n"
        "  {id: c, character: crate, position: [0, 0, 1]}]}}");
    assert_no_fault(compare_with_exhaustive(pack, 0, NULL));
    pack_free(pack);
}

static void sleeping_policies_miss_nothing(void **state)
{
    (void)state;
    random_pack_check(shortcuts_change_nothing, "", 100);
}

static void the_open_floor_ends_where_the_terrain_begins(void **state)
{
    (void)state;
    random_pack_check(shortcuts_change_nothing, "rough", 100);
}

static void the_grid_finds_whom_a_full_search_does(void **state)
{
    (void)state;
    random_pack_check(shortcuts_change_nothing, "crowded", 20);
}

static void sorted_shots_meet_those_that_a_full_search_finds(void **state)
{
    (void)state;
    random_pack_check(shortcuts_change_nothing, "crowded shooting", 10);
}

static Pack *compile_benchmark(const char *scenario)
{
    json_t *document = json_load_file("tests/bench/fights.json", 0, NULL);
    assert_non_null(document);
    Pack *pack = fight_compile(document, scenario);
    json_decref(document);
    return pack;
}

/* A hash has no meaning but to stay as it is. Only a corrected rule may change one of these. */
static void the_benchmark_fights_keep_their_hashes(void **state)
{
    (void)state;
    static const struct {
        const char *scenario;
        uint64_t runs, digest;
    } pinned[] = {{"duel", 100, UINT64_C(0x192fecd40c0d5bc5)},
                  {"teamfight", 10, UINT64_C(0x07c4afd3dba73f51)}};
    for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++) {
        Pack *pack = compile_benchmark(pinned[i].scenario);
        uint64_t digest = 0;
        for (uint64_t seed = 0; seed < pinned[i].runs; seed++)
            assert_no_fault(compare_with_exhaustive(pack, seed, &digest));
        assert_int_equal(digest, pinned[i].digest);
        pack_free(pack);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_forwarding_ends_where_stepping_does),
        cmocka_unit_test(a_fast_forward_leaves_the_stick_where_its_last_tick_did),
        cmocka_unit_test(a_dash_tracks_a_dead_target_where_it_lies),
        cmocka_unit_test(the_dead_get_no_charges_back),
        cmocka_unit_test(a_hit_window_that_closed_before_the_fight_ended_is_counted),
        cmocka_unit_test(the_last_blows_count_as_attacks_that_landed),
        cmocka_unit_test(a_carried_object_turns_with_its_holder),
        cmocka_unit_test(sleeping_policies_miss_nothing),
        cmocka_unit_test(the_open_floor_ends_where_the_terrain_begins),
        cmocka_unit_test(the_grid_finds_whom_a_full_search_does),
        cmocka_unit_test(sorted_shots_meet_those_that_a_full_search_finds),
        cmocka_unit_test(the_benchmark_fights_keep_their_hashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
