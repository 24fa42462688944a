/* Selects in a crowd choose as a look at everyone does, for work that follows the crowd's size. */
#include "core/base/hash.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/selecting.h"
#include "tests/support/test.h"
#include "tests/support/twin.h"

static bool count_question(void *questions)
{
    ++*(int *)questions;
    return false;
}

/* A world asks its Stop after each fixed amount of effort. */
static int effort_of(const CrowdSelect *select, int actors, int runs)
{
    Pack *pack = fight_compile_text(selecting_crowd(select, actors));
    int questions = 0;
    pack->stop = (Stop){count_question, &questions};
    World *world = world_create(pack->match, 0);
    for (int run = 0; run < runs; run++) {
        world_reset(world, (uint64_t)run);
        world_run(world, TICK_NEVER);
    }
    world_free(world);
    pack_free(pack);
    return questions;
}

static void ten_times_the_crowd_is_not_a_hundred_times_the_effort(void **state)
{
    (void)state;
    for (const CrowdSelect *select = CROWD_SELECTS; select->label; select++) {
        const CrowdSelect idle = selecting_nobody(select);
        const int few = effort_of(select, 100, 20) - effort_of(&idle, 100, 20);
        const int many = effort_of(select, 1000, 2) - effort_of(&idle, 1000, 2);
        if (few <= 0 || many > 3 * few)
            fail_msg("%s: the effort is %d at 100 actors, and %d at 1,000", select->label, few,
                     many);
    }
}

static void armies_that_stand_apart_find_their_targets_cheaply(void **state)
{
    (void)state;
    const CrowdSelect armies = selecting_nobody(&(CrowdSelect){.apart = 60});
    const int few = effort_of(&armies, 400, 20), many = effort_of(&armies, 4000, 2);
    if (few <= 0 || many > 2 * few)
        fail_msg("the effort is %d at 400 actors, and %d at 4,000", few, many);
}

static uint64_t dice;

static int roll(int sides)
{
    return (int)(hash_scramble(dice += HASH_GOLDEN) % (uint64_t)sides);
}

#define ONE_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__}[roll(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static const char *random_term(void)
{
    return ONE_OF("target.rank == 1", "target.rank > 0", "target.hp < 90", "target.has(\"mark\")",
                  "not target.has(\"mark\")", "target.position.x < -3", "target.using(\"s\")",
                  "target.ready(\"s\")", "target.stunned", "time % 2 == 0",
                  "target.my_stacks(\"mark\") > 0", "self.rank < 2", "self.has(\"mark\")",
                  "distance <= 6", "self.rank * 4 > distance", "distance > 9",
                  "target.hp < self.hp", "chance(0.1)", "random(0, 100) > target.hp",
                  "(chance(0.1) or target.rank == 1)", "target.hp / target.max_hp < 0.9",
                  "1 / (target.hp - 91) < 0", "1 / (self.hp - 88) > 0", "target.hp / self.hp < 1",
                  "count(allies within 3 of target) > 1");
}

static const char *random_selector(bool of_effect)
{
    const char *text =
        text_printf("from: %s", ONE_OF("enemies", "enemies", "allies", "all", "objects",
                                       "allies, include_self: true", "all, include_self: true"));
    text = text_printf(
        "%s, order: %s", text,
        ONE_OF("nearest", "nearest", "farthest", "lowest_hp", "highest_hp", "lowest_hp_share"));
    text = text_printf("%s%s", text,
                       ONE_OF("", "", "", ", within: 8", ", within: 14, around: target"));
    if (of_effect)
        text = text_printf("%s%s", text, ONE_OF("", "", ", count: 3", ", count: 3, chain: true"));
    const char *filter = random_term();
    for (int more = roll(3); more > 0; more--)
        filter = text_printf("%s and %s", filter, random_term());
    return roll(8) ? text_printf("%s, filter: '%s'", text, filter) : text;
}

/* The actors stand on a lattice, so that many distances tie but for rounding. */
static const char *random_crowd(void)
{
    const int teams = 1 + roll(3) * roll(8), apart = roll(2);
    const char *actors = "";
    for (int i = 0; i < 90; i++) {
        const int team = apart ? i % 10 * teams / 10 : roll(teams);
        const int rank = roll(12) ? roll(2) * 2 : 1;
        actors = roll(10)
                     ? text_printf("%s {id: a%d, character: c%d, team: t%d,", actors, i, rank, team)
                     : text_printf("%s {id: a%d, character: crate,", actors, i);
        actors = text_printf("%s position: [%.1f, 0, %.1f]},", actors, (i % 10 - 5) * 2.1,
                             (i - i % 10) * 0.21);
    }
    const char *of_skill = random_selector(false), *of_effect = random_selector(true);
    const char *of_trigger = random_selector(true), *of_policy = random_selector(false);
    const char *characters = "";
    for (int rank = 0; rank < 3; rank++)
        characters = text_printf(
            "%s  c%d: {attributes: {hp: 100, rank: %d}, reaction_time: %d,\n"
            "    triggers: [{on: cast, do: [{type: buff, buff: mark, select: {%s}}]}],\n"
            "    policy: [{cast: aimed, when: chance(0.3)}, {cast: s, when: chance(0.7)}, {move: "
            "toward_target, select: {%s}}]}\n",
            characters, rank, rank, 2 * roll(2), of_trigger, of_policy);
    return text_printf(
        "buffs: {mark: {duration: 3}}\n"
        "skills:\n"
        "  s: {frames: 2, cooldown: 4, timeline: [{type: damage, frame: 1, amount: 3, select: "
        "{%s}}]}\n"
        "  aimed: {frames: 1, select: {%s}, timeline: [{type: hit, frame: 1, who: self, hitstun: "
        "2}, {type: damage, frame: 1, amount: 3}]}\n"
        "characters:\n%s  crate: {attributes: {hp: 100, rank: 1}, object: {}}\n"
        "scenarios: {s: {duration: 12, actors: [%s {id: z, character: c0, position: [0, 0, -4]}]}}",
        of_effect, of_skill, characters, actors);
}

static const char *random_count(void)
{
    const char *side = ONE_OF("enemies", "allies", "allies", "all", "objects");
    const char *where =
        ONE_OF("target.using(\"s\")", "target.phase == \"startup\"", "target.hp < 97", "true",
               "target.hp < 99 and target.using(\"s\")", "target.position.x < 0",
               "target.ready(\"s\")", "1 / (target.hp - 94) < 0", "target.hp < self.hp");
    return roll(2) ? text_printf("count(%s where %s) %% 3 > 0", side, where)
                   : text_printf("sum(%s where %s, target.hp / 7) %% 1 < 0.7", side, where);
}

/* Armies that walk towards each other, and whose every cast depends on a count's exact value. */
static const char *random_armies(void)
{
    const int teams = 1 + roll(4) * (1 + roll(2) * roll(9)), gap = 40 * roll(3);
    const char *actors = "";
    for (int i = 0; i < 240; i++) {
        const int team = i / 12 * teams / 20;
        actors = roll(20) ? text_printf("%s {id: a%d, character: c%d, team: t%d,", actors, i,
                                        roll(2), team)
                          : text_printf("%s {id: a%d, character: crate,", actors, i);
        actors = text_printf("%s position: [%.1f, 0, %.1f]},", actors,
                             (i - i % 12) * 0.1 + team * gap, i % 12 * 1.2);
    }
    const char *characters = "";
    for (int kind = 0; kind < 2; kind++) {
        const char *count = random_count();
        characters = text_printf("%s  c%d: {attributes: {hp: 100}, reaction_time: %d,\n"
                                 "    policy: [{cast: s, when: '%s'}, {move: toward_target}]}\n",
                                 characters, kind, 2 * roll(2), count);
    }
    return text_printf(
        "skills:\n"
        "  s: {frames: 2, cooldown: 5, timeline: [{type: damage, frame: 1, amount: 1},\n"
        "    {type: cast, frame: 2, skill: next, who: self}]}\n"
        "  next: {frames: 1, when: '%s', timeline: [{type: damage, frame: 1, amount: 2, who: "
        "self}]}\n"
        "characters:\n%s  crate: {attributes: {hp: 100}, object: {}}\n"
        "scenarios: {s: {duration: 14, actors: [%s]}}",
        random_count(), characters, actors);
}

static void agrees_with_a_look_at_everyone(const char *(*random_pack)(void), long packs)
{
    const char *asked = getenv("SPAR_TEST_PACKS");
    for (long number = asked ? strtol(asked, NULL, 10) : packs; number > 0; number--) {
        dice = hash_scramble((uint64_t)number);
        const char *text = random_pack();
        Pack *pack = fight_compile_text(text);
        World *quick = world_create(pack->match, 0),
              *slow = world_create(pack->match, WORLD_EXHAUSTIVE);
        const char *fault = twin_lockstep(quick, slow, 1);
        if (fault)
            fail_msg("%s, in crowd %ld:\n%s", fault, number, text);
        world_free(quick);
        world_free(slow);
        pack_free(pack);
    }
}

static void a_crowd_selects_as_a_look_at_everyone_does(void **state)
{
    (void)state;
    agrees_with_a_look_at_everyone(random_crowd, 40);
}

static void armies_count_and_find_targets_as_a_look_at_everyone_does(void **state)
{
    (void)state;
    agrees_with_a_look_at_everyone(random_armies, 12);
}

/* Two casts each take the nearest of three whose own coin comes up heads, or nobody. */
static void each_candidate_of_each_select_has_its_own_luck(void **state)
{
    (void)state;
    enum { RUNS = 8000 };
    Pack *pack = fight_compile_text(
        "skills: {s: {frames: 1, timeline: [\n"
        "  {type: damage, frame: 1, amount: '1 + min(time, 1)', select: {filter: chance(0.5)}}]}}\n"
        "characters: {f: {attributes: {hp: 9}, skills: [s]}}\n"
        "scenarios: {s: {duration: 9, inputs: [{tick: 0, actor: a, cast: s}, {tick: 5, actor: a, "
        "cast: s}],\n"
        "  actors: [{id: a, character: f}, {id: b, character: f, position: [0, 0, 2]},\n"
        "    {id: c, character: f, position: [0, 0, 4]}, {id: d, character: f, position: [0, 0, "
        "6]}]}}");
    World *world = world_create(pack->match, 0);
    int counts[4][4] = {{0}};
    for (int run = 0; run < RUNS; run++) {
        world_reset(world, (uint64_t)run);
        world_run(world, TICK_NEVER);
        int first = 0, second = 0;
        for (int actor = 1; actor <= 3; actor++) {
            const int lost = 9 - (int)amount_value(world_actor(world, actor).hp);
            first = lost & 1 ? actor : first;
            second = lost & 2 ? actor : second;
        }
        counts[first][second]++;
    }
    const double shares[] = {1.0 / 8, 1.0 / 2, 1.0 / 4, 1.0 / 8};
    for (int first = 0; first < 4; first++) {
        for (int second = 0; second < 4; second++) {
            const double expected = RUNS * shares[first] * shares[second];
            assert_true(fabs(counts[first][second] - expected) < 4 * sqrt(expected));
        }
    }
    world_free(world);
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_crowd_is_not_a_hundred_times_the_effort),
        cmocka_unit_test(a_crowd_selects_as_a_look_at_everyone_does),
        cmocka_unit_test(armies_that_stand_apart_find_their_targets_cheaply),
        cmocka_unit_test(armies_count_and_find_targets_as_a_look_at_everyone_does),
        cmocka_unit_test(each_candidate_of_each_select_has_its_own_luck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
