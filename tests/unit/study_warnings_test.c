/* A result carries its doubts. */
#include "tests/unit/known_fights.h"
#include "tests/unit/studying.h"

#include <string.h>

static const json_t *warning_of(const json_t *result, const char *code)
{
    size_t i;
    json_t *warning;
    json_array_foreach (found_at(result, "warnings"), i, warning)
        if (strcmp(json_string_value(found_at(warning, "code")), code) == 0)
            return warning;
    fail_msg("no warning %s in %s", code, dumped(found_at(result, "warnings")));
    return NULL;
}

static json_t *watch(const json_t *plan, const json_t *result, const json_t *warning)
{
    Problems problems = {0};
    const json_t *request =
        kept(study_replay(plan, result, (int64_t)number_at(warning, "watch.point"),
                          (int64_t)number_at(warning, "watch.run"), &problems));
    problems_free(&problems);
    assert_true(json_equal(found_at(request, "seed"), found_at(warning, "watch.seed")));
    return replay_of(request);
}

static void a_sound_fight_has_no_warning(void **state)
{
    (void)state;
    assert_json(result_of(coin, "{runs: 200, overrides: {/skills/reply/timeline/0/damage: 99}}"),
                "{warnings: [], seed: 0, random: true, notable: {draw: null}}");
}

static void a_runs_warning_is_counted_and_can_be_watched(void **state)
{
    (void)state;
    const json_t *plan =
        plan_of(coin, "{kind: compare, runs: 2000, variant: {/skills/shot/timeline/0/damage:"
                      " 'if chance(0.1) then 1 / self.bonus else 0'}}");
    const json_t *result = result_of_plan(plan);
    const json_t *warning = warning_of(result, "division_by_zero");
    assert_json(
        warning,
        "{pointer: /skills/shot, of: 4000, points: 1, where: [the variant], watch: {point: 1}}");
    assert_in_range(number_at(warning, "runs"), 160, 240);
    assert_true(number_at(warning_of(found_at(result, "variant"), "division_by_zero"), "of") ==
                2000);
    assert_int_equal(json_array_size(events_like(watch(plan, result, warning),
                                                 "{code: division_by_zero, skill: shot}")),
                     1);
}

static void a_fault_that_only_a_tunes_search_meets_is_told(void **state)
{
    (void)state;
    const json_t *plan =
        plan_of(coin, "{kind: tune, runs: 100, goal: {team: a, win_rate: 0.7}, overrides: "
                      "{/skills/shot/timeline/0/damage:"
                      " 'random(0, 100) + self.bonus + 1 / self.bonus'}, vary: {" BONUS
                      ": {low: 0, high: 50}}}");
    const json_t *result = result_of_plan(plan);
    const json_t *warning = warning_of(result, "division_by_zero");
    assert_json(warning, "{runs: 100, where: [" BONUS " = 0]}");
    assert_int_equal(
        json_array_size(events_like(watch(plan, result, warning), "{code: division_by_zero}")), 1);
    assert_json(warning_of(result, "timeout"), "{of: 100, points: 1}");
    assert_contains(json_string_value(found_at(result, "message")), "of the runs are draws");
}

static void draws_and_time_outs_are_told_apart(void **state)
{
    (void)state;
    /* Both shoot on tick 0: 20% fall together, and 30% both miss. */
    const json_t *plan = plan_of(coin, "{runs: 4000, overrides: {/scenario/inputs/1/tick: 0}}");
    const json_t *result = result_of_plan(plan);
    assert_in_range(number_at(warning_of(result, "draw"), "runs"), 720, 880);
    assert_float_equal(number_at(result, "timeout_rate.mean"), 0.3, 0.025);
    assert_float_equal(number_at(warning_of(result, "timeout"), "runs") / 4000,
                       number_at(result, "timeout_rate.mean"), 1e-6);
    assert_json(watch(plan, result, warning_of(result, "draw")),
                "{result: {winner: null, reason: elimination}}");
    assert_json(watch(plan, result, warning_of(result, "timeout")),
                "{result: {winner: null, reason: timeout}}");
    assert_json(found_at(result, "notable.draw"), "{winner: null}");

    result = result_of(coin, "{runs: 100, overrides: {/scenario/rules: {timeout: most_hp}}}");
    assert_contains(dumped(warning_of(result, "timeout")), "the most hp left won");
}

static void the_closest_win_has_the_least_hp_left(void **state)
{
    (void)state;
    /* Only b can win, with what a's shot of up to 59 leaves of its 60 hp. */
    const json_t *plan =
        plan_of(coin, "{runs: 500, overrides: {/skills/shot/timeline/0/damage: 'random(0, 59)'}}");
    Problems problems = {0};
    const int64_t run = (int64_t)number_at(result_of_plan(plan), "notable.closest.run");
    const json_t *replay = replay_of(kept(study_replay(plan, NULL, 0, run, &problems)));
    assert_json(replay, "{result: {winner: b}}");
    assert_true(number_at(replay, "result.actors.b.hp") < 2.5);
    problems_free(&problems);
}

static void a_fight_in_which_nobody_is_hurt_is_told(void **state)
{
    (void)state;
    const json_t *result = result_of(coin, "{runs: 1000, overrides: {" BONUS ": -200}}");
    assert_in_range(number_at(warning_of(result, "unhurt"), "runs"), 450, 550);
}

static void runs_that_are_one_fight_have_no_interval(void **state)
{
    (void)state;
    const json_t *result =
        result_of(ladder, "{runs: 1000, overrides: {/characters/weak/reaction_time: 250ms}}");
    assert_json(result, "{random: false, win_rate: {east: {mean: 1, low: null, high: null}}, "
                        "draw_rate: {low: null},"
                        " actors: {east: {survival_rate: {high: null}}}}");
    assert_contains(dumped(warning_of(result, "same_fight")), "Nothing in this fight is random");

    result = result_of(ladder, "{kind: compare, runs: 9, variant: {/skills/poke/timeline/0/damage: "
                               "'self.power + 0 * random(0, 1)'}}");
    assert_json(result, "{difference: {east: {mean: 0, low: null}}}");
    assert_contains(dumped(warning_of(found_at(result, "variant"), "same_fight")),
                    "Luck was drawn");
    assert_json(warning_of(result, "no_effect"), "{runs: 18}");

    /* One run with luck in it is a sample, however poor. */
    assert_true(number_at(result_of(coin, "{runs: 1}"), "draw_rate.high") > 0.7);
}

static void a_value_that_changes_no_run_is_told(void **state)
{
    (void)state;
    const json_t *result = result_of(
        coin, "{kind: sweep, runs: 50, vary: {/skills/shot/cooldown: [1, 2], " BONUS ": [0, 20]}}");
    assert_contains(dumped(warning_of(result, "no_effect")),
                    "/skills/shot/cooldown changed no run");
    assert_null(strstr(dumped(found_at(result, "warnings")), "bonus changed no run"));
    assert_json(result, "{replaced: {/skills/shot/cooldown: null, " BONUS ": 0}}");
    warning_of(result_of(coin, "{kind: diff, runs: 9, pack: {characters: {target: {attributes: "
                               "{hp: 60, gold: 1}, skills: [reply]}}}}"),
               "no_effect");
    warning_of(result_of(coin, "{kind: tune, runs: 50, goal: {team: a, win_rate: 0.4}, vary: "
                               "{/skills/shot/cooldown: {low: 1, high: 9}}}"),
               "no_effect");
}

/* The misspelling is too far from "attack" to be found without a look through the library. */
static const char typo[] =
    "skills:\n"
    "  cut: {startup: 4, active: 1, timeline: [{type: hit, frame: 5, damage: 'self.attack * "
    "random(0, 1)'}]}\n"
    "  roar: {frames: 5, timeline: [{type: modifier, frame: 1, attribute: might, add: 1}]}\n"
    "characters:\n"
    "  calm: {attributes: {hp: 20, attack: 10}, skills: [cut], policy: [{cast: cut}]}\n"
    "  meek: {attributes: {hp: 20, attack: 9}, skills: [cut], policy: [{cast: cut}]}\n"
    "  wild: {attributes: {hp: 20, attack: 10}, skills: [cut, roar], policy: [{cast: cut}]}\n"
    "scenarios: {s: {actors: [{id: a, character: calm}, {id: b, character: calm, position: [0, 0, "
    "2]}]}}\n";

static void a_packs_warning_reaches_every_kind_of_study(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{runs: 7, overrides: {/scenario/actors/0/character: wild}}",
         "{runs: 7, of: 7, where: []}"},
        {"{kind: compare, runs: 7, variant: {/scenario/actors/0/character: wild}}",
         "{runs: 7, of: 14, where: [the variant]}"},
        {"{kind: matrix, runs: 7, characters: [calm, meek, wild]}",
         "{runs: 28, of: 42, points: 4, watch: {point: 1}}"},
        {"{kind: tune, runs: 7, goal: {team: a, win_rate: 0.5}, overrides: "
         "{/scenario/actors/0/character: wild},"
         " vary: {/characters/calm/attributes/hp: {low: 1, high: 99}}}",
         "{runs: 7, of: 7}"},
        {"{kind: diff, runs: 7, pack: {skills: {roar: {frames: 6, timeline: [{type: modifier, "
         "frame: 1, attribute: might, add: 1}]}}}}",
         "{runs: 0, watch: null}"},
        {"{kind: combos, character: wild}", "{runs: 0, watch: null}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const json_t *warning = warning_of(result_of(typo, cases[i][0]), "pack");
        assert_json(warning, "{pointer: /skills/roar/timeline/0/attribute}");
        assert_json(warning, cases[i][1]);
    }
    const json_t *result = result_of(typo, "{kind: sweep, runs: 7, reaction_times: [3], vary: "
                                           "{/skills/cut/timeline/0/frame: [4, 5]}}");
    assert_json(warning_of(result, "pack"),
                "{pointer: /skills/cut/timeline/0, runs: 7, where: ['/skills/cut/timeline/0/frame "
                "= 4, with a reaction time of 3']}");
}

static void damage_is_told_from_overkill_and_self_harm(void **state)
{
    (void)state;
    static const char pack[] =
        "buffs: {ward: {absorb: 100}}\n"
        "skills:\n"
        "  mend: {frames: 1, timeline: [{type: heal, frame: 1, amount: 500}]}\n"
        "  pact: {frames: 1, timeline: [{type: damage, frame: 1, who: self, amount: 300}, {type: "
        "buff, frame: 1, buff: ward}]}\n"
        "  finish: {frames: 1, timeline: [{type: hit, frame: 1, damage: 5000}]}\n"
        "characters: {one: {attributes: {hp: 1000}, skills: [mend, pact, finish]}}\n"
        "scenarios:\n"
        "  s:\n"
        "    actors: [{id: a, character: one}, {id: b, character: one, position: [0, 0, 2]}]\n"
        "    inputs: [{tick: 0, actor: a, cast: mend}, {tick: 10, actor: a, cast: pact}, {tick: "
        "20, actor: b, cast: finish}]\n";
    assert_json(found_at(result_of(pack, "{runs: 3}"), "actors"),
                "{a: {damage_dealt: 0, self_harm: 300, damage_taken: 1100, absorbed: 100, healing: "
                "0, overheal: 500},"
                " b: {damage_dealt: 800, overkill: 4200, sources: [{id: finish, damage: 800, "
                "overkill: 4200}]}}");
}

static void an_evade_is_no_whiff(void **state)
{
    (void)state;
    static const char pack[] =
        "skills:\n"
        "  cut: {frames: 30, timeline: [{type: hit, from: 5, to: 7, damage: 1, shape: &near {kind: "
        "sphere, radius: 3}},\n"
        "    {type: projectile, frame: 5, offset: [0, 1, 0], projectile: {speed: 30, range: 3, "
        "hit: {damage: 1}}},\n"
        "    {type: area, frame: 5, area: {shape: *near, hit: {damage: 1}}}]}\n"
        "  roll: {frames: 30, timeline: [{type: invulnerable, from: 1, to: 30}]}\n"
        "characters: {one: {attributes: {hp: 99}, skills: [cut, roll]}}\n"
        "scenarios:\n"
        "  s:\n"
        "    duration: 2s\n"
        "    actors: [{id: a, character: one}, {id: b, character: one, position: [0, 0, 1]}]\n"
        "    inputs: [{tick: 0, actor: a, cast: cut}, {tick: 0, actor: b, cast: roll}]\n";
    assert_json(found_at(result_of(pack, "{runs: 3}"), "actors.a.sources.0"),
                "{hits: 0, evades: 3, whiffs: 0}");
    assert_json(
        found_at(result_of(pack, "{runs: 3, overrides: {/scenario/actors/1/position: [0, 0, 9]}}"),
                 "actors.a.sources.0"),
        "{hits: 0, evades: 0, whiffs: 3}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_fight_has_no_warning),
        cmocka_unit_test(a_runs_warning_is_counted_and_can_be_watched),
        cmocka_unit_test(a_fault_that_only_a_tunes_search_meets_is_told),
        cmocka_unit_test(draws_and_time_outs_are_told_apart),
        cmocka_unit_test(the_closest_win_has_the_least_hp_left),
        cmocka_unit_test(a_fight_in_which_nobody_is_hurt_is_told),
        cmocka_unit_test(runs_that_are_one_fight_have_no_interval),
        cmocka_unit_test(a_value_that_changes_no_run_is_told),
        cmocka_unit_test(a_packs_warning_reaches_every_kind_of_study),
        cmocka_unit_test(damage_is_told_from_overkill_and_self_harm),
        cmocka_unit_test(an_evade_is_no_whiff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
