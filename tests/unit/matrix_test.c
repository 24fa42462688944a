#include "tests/unit/known_fights.h"
#include "tests/unit/studying.h"

static void a_matrix_plays_every_pair_on_both_sides(void **state)
{
    (void)state;
    const json_t *result =
        result_of(ladder, "{kind: matrix, runs: 3, characters: [fair, best, weak]}");
    assert_json(
        result,
        "{teams: [west, east], overall: {weak: {mean: 0}, fair: {mean: 0.5}, best: {mean: 1}},"
        " grid: [[null, {mean: 0}, {mean: 1}], [{mean: 1}, null, {mean: 1}], [{mean: 0}, {mean: "
        "0}, null]]}");
    assert_int_equal(json_array_size(found_at(result, "pairs")), 6);
    assert_json(found_at(result, "pairs.2"),
                "{characters: [best, fair], result: {win_rate: {west: {mean: 1}}}}");

    /* An override may be for a character that only some of the pairs have. */
    result = result_of(ladder, "{kind: matrix, runs: 1, characters: [fair, best, weak], overrides: "
                               "{/characters/best/attributes/power: 1}}");
    assert_json(result, "{overall: {best: {mean: 0}, fair: {mean: 1}}}");
}

static void every_matchup_counts_alike_however_many_runs_it_took(void **state)
{
    (void)state;
    /* `fair` always beats `weak`, and `lucky` kills with its first poke or never. */
    const json_t *result = result_of(
        ladder, "{kind: matrix, target_error: 0.02, characters: [fair, weak, lucky], pack: "
                "{characters: {lucky:"
                " {attributes: {hp: 60}, skills: [gamble], policy: [{cast: gamble}]}}, skills: "
                "{gamble: {frames: 999,"
                " timeline: [{type: hit, frame: 1, damage: 'if chance(0.5) then 99 else 0'}]}}}}");
    assert_true(number_at(result, "pairs.1.result.runs") >
                5 * number_at(result, "pairs.0.result.runs"));
    assert_float_equal(number_at(result, "overall.fair.mean"), 0.75, 0.015);
    assert_json(found_at(result, "grid.0.1"), "{mean: 1, low: null, high: null}");
    assert_float_equal(
        number_at(result, "overall.fair.high") - number_at(result, "overall.fair.low"),
        (number_at(result, "grid.0.2.high") - number_at(result, "grid.0.2.low")) / 2, 1e-5);
}

static const char guilds[] =
    "skills:\n"
    "  cut: {frames: 30, timeline: [{type: hit, frame: 5, damage: 20}]}\n"
    "  bolt: {frames: 30, timeline: [{type: hit, frame: 5, damage: 60}]}\n"
    "characters:\n"
    "  knight: {attributes: {hp: 300}, skills: [cut]}\n"
    "  mage: {attributes: {hp: 300}, skills: [bolt], policy: [{cast: bolt}]}\n"
    "  monk: {attributes: {hp: 300}}\n"
    "  banner: {attributes: {hp: 1}, object: {}}\n"
    "scenarios:\n"
    "  s:\n"
    "    actors:\n"
    "      - {id: Knight, character: knight, policy: [{cast: cut}]}\n"
    "      - {id: mage_1, team: blue, character: mage, position: [0, 0, 2], policy: [{cast: "
    "bolt}]}\n"
    "      - {id: mage_2, team: blue, character: mage, position: [0, 0, 4], attributes: {hp: 30}}\n"
    "      - {id: flag, team: blue, character: banner, position: [9, 0, 9]}\n"
    "    inputs: [{tick: 0, actor: Knight, target: mage_2}]\n";

static void a_character_takes_its_policy_and_its_name_along(void **state)
{
    (void)state;
    const json_t *plan = plan_of(guilds, "{kind: matrix, runs: 2, characters: [knight, mage]}");
    const json_t *result = result_of_plan(plan);
    assert_json(
        found_at(result, "pairs.1"),
        "{characters: [mage, knight], teams: [mage, knight], result: {win_rate: {mage: {mean: 1}},"
        " actors: {mage: {policy: [{action: cast bolt}]}, knight: {policy: [{action: cast cut}]},"
        " knight 2: {team: knight, policy: [{action: cast cut}]}, flag: {team: knight, policy: "
        "[]}}}}");
    Problems problems = {0};
    const json_t *replay = replay_of(kept(study_replay(plan, NULL, 1, 0, &problems)));
    assert_json(replay, "{result: {winner: mage}}");
    assert_json(json_array_get(events_like(replay, "{type: skill_start, actor: mage}"), 0),
                "{skill: bolt, target: knight 2}");
    problems_free(&problems);
}

static void what_a_matrix_cannot_carry_along_is_told(void **state)
{
    (void)state;
    const char *warnings = dumped(found_at(
        result_of(guilds, "{kind: matrix, runs: 1, characters: [mage, monk]}"), "warnings"));
    assert_contains(warnings, "The character \\\"monk\\\" has no policy");
    assert_contains(warnings, "Whoever plays the actor \\\"mage_2\\\" has that actor's hp = 30.");
    assert_contains(refusal_of(coin, "{kind: matrix, characters: [shooter, target]}"),
                    "\"a\" cast \"shot\", which the character \"target\" lacks");
    assert_contains(refusal_of(ladder, "{kind: matrix, characters: [best, fair], overrides: "
                                       "{/characters/weak/attributes/hp: 1}}"),
                    "no point of the study uses that definition");
}

static void a_policy_that_anybody_can_follow_stays_with_its_actor(void **state)
{
    (void)state;
    const json_t *result = result_of(ladder, "{kind: matrix, runs: 1, characters: [weak, fair, "
                                             "best], overrides: {/scenario/actors/1/policy: []}}");
    assert_json(result, "{overall: {weak: {mean: 0.5}, fair: {mean: 0.5}, best: {mean: 0.5}}}");
    assert_contains(
        dumped(found_at(result, "warnings")),
        "As the actor \\\"east\\\", the character \\\"best\\\" follows a policy of the scenario's");

    result =
        result_of(ladder, "{kind: matrix, runs: 1, characters: [weak, best], overrides: "
                          "{"
                          " /scenario/actors/0/policy: [{cast: poke}], /scenario/actors/1/policy: "
                          "[{cast: poke}], /scenario/actors/1/id: TheBestOne}}");
    assert_json(
        result,
        "{overall: {best: {mean: 1}}, pairs: [{teams: [weak, best]}, {teams: [best, weak]}]}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_plays_every_pair_on_both_sides),
        cmocka_unit_test(every_matchup_counts_alike_however_many_runs_it_took),
        cmocka_unit_test(a_character_takes_its_policy_and_its_name_along),
        cmocka_unit_test(what_a_matrix_cannot_carry_along_is_told),
        cmocka_unit_test(a_policy_that_anybody_can_follow_stays_with_its_actor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
