/* An exact tie goes by the seed, and so to each side about half of the time. */
#include "tests/support/fight.h"
#include "tests/support/test.h"

#include <stdio.h>

enum { SEEDS = 400 };

/* `m` stands exactly between `a` and `z`, though 2.3 - 0.3 is not quite 2 as a double. Each tie
 * decides which of those two ends with less hp. */
static const char *const ties[] = {
    /* The nearest enemy */
    "m: [{type: hit, frame: 1, damage: 9}], az: []",
    /* A selector */
    "m: [{type: damage, frame: 1, amount: 9, select: {order: lowest_hp}}], az: []",
    /* A hit's first victim */
    "m: [{type: hit, frame: 1, damage: 9, max_targets: 1, shape: {kind: sphere, radius: 3}}], az: "
    "[]",
    /* A grab */
    "m: [], az: [{type: grab, frame: 1}, {type: damage, frame: 3, who: self, amount: 9, "
    "when: self.grabbing}]",
    /* A mark */
    "m: [{type: buff, frame: 1, buff: mark}], az: [{type: hit, frame: 3, effects: [{type: damage, "
    "who: self, amount: 9, when: 'target.has(\"mark\")'}, {type: remove_buff, buff: mark}]}]",
};

static Pack *compile_tie(const char *timelines)
{
    char text[1024];
    snprintf(text, sizeof text, "{%s}", timelines);
    json_auto_t *parts = fight_parse(text);
    snprintf(text, sizeof text,
             "{buffs: {mark: {}}, skills: {m: {frames: 9, timeline: %s}, az: {frames: 9, timeline: "
             "%s}}, characters: {one: {attributes: {hp: 100}, skills: [m, az]}}, scenarios: {s: {"
             "duration: 10, actors: [{id: a, character: one, team: x, position: [-1.7, 0, 0]},"
             "{id: m, character: one, position: [0.3, 0, 0]},"
             "{id: z, character: one, team: x, position: [2.3, 0, 0]}],"
             "inputs: [{tick: 0, actor: a, cast: az}, {tick: 0, actor: m, cast: m},"
             "{tick: 0, actor: z, cast: az}]}}}",
             fight_text(json_object_get(parts, "m")), fight_text(json_object_get(parts, "az")));
    return fight_compile_text(text);
}

static void ties_go_to_each_side_half_of_the_time(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof ties / sizeof *ties; i++) {
        Pack *pack = compile_tie(ties[i]);
        World *world = world_create(pack->match, 0);
        int first = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            world_reset(world, seed);
            world_run(world, pack->match->duration);
            const Amount a = world_actor(world, 0).hp, z = world_actor(world, 2).hp;
            assert_int_equal(a + z, 191 * AMOUNT_ONE);
            assert_true(world_result(world).drew_luck);
            first += a < z;
        }
        /* Four standard deviations. */
        assert_in_range(first, SEEDS / 2 - 40, SEEDS / 2 + 40);
        world_free(world);
        pack_free(pack);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ties_go_to_each_side_half_of_the_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
