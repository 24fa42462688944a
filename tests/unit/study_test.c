#include "tests/unit/known_fights.h"
#include "tests/unit/studying.h"

#include <string.h>

static const char *fights(void)
{
    return file_read("tests/bench/fights.json", NULL);
}

static const char *tuning(const char *vary, double goal, int runs)
{
    return text_printf("{kind: tune, runs: %d, goal: {team: a, win_rate: %g}, vary: {%s}}", runs,
                       goal, vary);
}

static double tuned(const json_t *result, const char *pointer)
{
    return json_number_value(json_object_get(found_at(result, "values"), pointer));
}

static void tune_finds_the_known_answer(void **state)
{
    (void)state;
    /* The rate's deviation is 0.33 points at 20,000 runs, and a point of bonus is a point of rate.
     */
    const json_t *result = result_of(coin, tuning(BONUS ": {low: -30, high: 55}", 0.67, 20000));
    assert_json(result, "{reached: true, result: {runs: 20000}}");
    assert_float_equal(tuned(result, BONUS), 27, 1);
    assert_float_equal(number_at(result, "result.win_rate.a.mean"), 0.67, 0.015);

    const json_t *batch = result_of(
        coin, text_printf("{runs: 20000, overrides: {" BONUS ": %g}}", tuned(result, BONUS)));
    assert_true(json_equal(found_at(batch, "digest"), found_at(result, "result.digest")));

    /* a wins (100 - hp + bonus)%, which is 45% halfway along both ranges. */
    result = result_of(
        coin, tuning(BONUS ": {low: 0, high: 60, step: 10}, /characters/target/attributes/hp: "
                           "{low: 70, high: 100, step: 5}",
                     0.45, 4000));
    assert_true(tuned(result, BONUS) == 30 &&
                tuned(result, "/characters/target/attributes/hp") == 85);
}

static void a_tune_takes_durations_and_lists_what_it_changes(void **state)
{
    (void)state;
    /* `weak` needs six pokes and has 2 s, so it wins with a cooldown of at most 23 ticks. */
    const json_t *result =
        result_of(ladder, "{kind: tune, runs: 2, goal: {team: west, win_rate: 1}, pack: {skills: "
                          "{jab: {frames: 1, cooldown: 5s,"
                          " timeline: [{type: hit, frame: 1, damage: 10}]}}}, overrides: "
                          "{/scenario/actors/0/policy: [{cast: jab}]},"
                          " vary: {/skills/jab/cooldown: {low: 200ms, high: 1.8s, step: 0.2s}}}");
    assert_json(result, "{reached: true, values: {/skills/jab/cooldown: 200ms}, replaced: "
                        "{/skills/jab/cooldown: 5s}}");

    /* a's shot lands before b's reply only if its startup is at most one frame of two ticks. */
    result = result_of(
        coin,
        "{kind: tune, runs: 2000, goal: {team: a, win_rate: 0.2}, overrides: {/skills/shot:"
        " {startup: 1, active: 1, timeline: [{type: hit, frame: 2, damage: 'random(0, 100)'}]},"
        " /scenario/duration: 20}, vary: {/skills/shot/startup: {low: 1, high: 2}}}");
    assert_json(result, "{changes: [{kind: skills, id: shot, fields: [{pointer: "
                        "/skills/shot/startup, old: 1, new: 2},"
                        " {pointer: /skills/shot/timeline/0/frame, old: 2, new: 3}]}]}");
}

static void tune_says_when_the_goal_is_out_of_reach(void **state)
{
    (void)state;
    const json_t *result = result_of(coin, tuning(BONUS ": {low: 0, high: 20}", 0.9, 1000));
    assert_json(result, "{reached: false, values: {" BONUS ": 20}}");
    assert_contains(json_string_value(found_at(result, "message")), "out of reach in this range");

    /* A field of whole numbers: a shot after tick 4 never comes. */
    result = result_of(coin, tuning("/scenario/inputs/0/tick: {low: 3, high: 40}", 0.1, 1000));
    assert_json(result, "{reached: false}");
    assert_contains(json_string_value(found_at(result, "message")), "jumps over");
}

static void a_sweep_has_every_combination_on_the_same_seeds(void **state)
{
    (void)state;
    const json_t *result =
        result_of(coin, "{kind: sweep, runs: 2000, vary: {" BONUS
                        ": [0, 20, 60], /characters/target/attributes/hp: [60, 80]}}");
    assert_int_equal(json_array_size(found_at(result, "points")), 6);
    assert_json(found_at(result, "points.3.values"),
                "{" BONUS ": 20, /characters/target/attributes/hp: 80}");
    assert_true(json_equal(found_at(result, "points.0.result.win_rate"),
                           found_at(result, "points.3.result.win_rate")));
    assert_true(json_equal(found_at(result, "points.0.result.digest"),
                           found_at(result_of(coin, "{runs: 2000}"), "digest")));
    assert_json(found_at(result, "points.4.result"),
                "{point: 4, win_rate: {a: {mean: 1}}, notable: {upset: null}}");
}

static void a_change_that_no_fighter_meets_changes_no_run(void **state)
{
    (void)state;
    /* The shot is cast only once. Its cooldown is in the final state, but nothing reads it. */
    static const char study[] = "{kind: compare, runs: 50, variant: {%s}}";
    const json_t *plan = plan_of(coin, text_printf(study, "/skills/shot/cooldown: 20s"));
    const json_t *result = result_of_plan(plan), *ends[2];
    for (int point = 0; point < 2; point++)
        ends[point] =
            replay_of(kept(study_replay(plan, NULL, point, 0, &(Problems){.errors_only = true})));
    assert_false(json_equal(found_at(ends[0], "result.hash"), found_at(ends[1], "result.hash")));
    assert_json(result, "{changed_runs: 0, warnings: [{code: timeout}, {code: no_effect}]}");
    assert_true(json_equal(found_at(result, "base.digest"), found_at(result, "variant.digest")));
    assert_json(result_of(coin, text_printf(study, "/skills/shot/timeline/0/damage: 0")),
                "{changed_runs: 50}");
}

static void a_large_study_leaves_the_actors_out(void **state)
{
    (void)state;
    const char *values = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]";
    const json_t *result = result_of(coin, text_printf("{kind: sweep, runs: 1, vary: {" BONUS
                                                       ": %s, /scenario/duration: %s}}",
                                                       values, values));
    assert_null(json_object_get(found_at(result, "points.120.result"), "actors"));
}

static void reaction_times_repeat_a_study(void **state)
{
    (void)state;
    /* The blow lands 20 ticks after it is seen to start. */
    static const char pack[] =
        "skills: {blow: {startup: 10, active: 1, timeline: [{type: hit, frame: 11, damage: 9}]}}\n"
        "characters:\n"
        "  brute: {attributes: {hp: 1}, skills: [blow]}\n"
        "  wary: {attributes: {hp: 1}, policy: [{guard: true, when: 'target.using(\"blow\")'}]}\n"
        "scenarios:\n"
        "  test:\n"
        "    duration: 2s\n"
        "    actors: [{id: a, character: brute}, {id: b, character: wary, position: [0, 0, 2], "
        "yaw: 180}]\n"
        "    inputs: [{tick: 40, actor: a, cast: blow}]\n";
    const json_t *plan = plan_of(pack, "{runs: 2, reaction_times: [200ms, 30]}");
    const json_t *result = result_of_plan(plan);
    assert_json(result, "{kind: batch, reaction_times: [{reaction_time: 200ms, result: {point: 0, "
                        "draw_rate: {mean: 1}}},"
                        " {reaction_time: 30, result: {point: 1, win_rate: {a: {mean: 1}}}}]}");
    Problems problems = {0};
    assert_json(replay_of(kept(study_replay(plan, NULL, 1, 0, &problems))),
                "{result: {winner: a}}");
}

static void the_result_says_why(void **state)
{
    (void)state;
    /* Over 240 ticks: a stings on 0 and 120, each 10 and a second of poison that pulses twice for
     * 3, and 20 ticks of hitstun. It swings at nothing on 60 and 180. b mends 4 once, on tick 20.
     */
    static const char pack[] =
        "skills:\n"
        "  sting: {frames: 30, cooldown: 2s, timeline: [{type: hit, frame: 1, damage: 10, hitstun: "
        "10,\n"
        "          effects: [{type: buff, buff: poison}]}]}\n"
        "  swing: {frames: 30, timeline: [{type: hit, frame: 1, damage: 10, shape: {kind: sphere, "
        "radius: 0.1}}]}\n"
        "  mend: {frames: 1, cooldown: 9s, when: 'self.hp < 100', timeline: [{type: heal, frame: "
        "1, amount: 4}]}\n"
        "buffs: {poison: {duration: 1s, period: 500ms, damage: 3, control: root}}\n"
        "characters:\n"
        "  wasp: {attributes: {hp: 50}, skills: [sting, swing], policy: [{cast: sting}, {cast: "
        "swing}]}\n"
        "  monk: {attributes: {hp: 100}, skills: [mend], policy: [{cast: mend}]}\n"
        "scenarios:\n"
        "  test: {duration: 4s, actors: [{id: a, character: wasp}, {id: b, character: monk, "
        "position: [0, 0, 5]}]}\n";
    const json_t *result = result_of(pack, "{runs: 3000}");
    assert_json(result, "{runs: 3000, tick_rate: 60, draw_rate: {mean: 1},"
                        " ticks: {mean: 240, min: 240, p50: 240, max: 240, histogram: {from: 240, "
                        "width: 1, counts: [3000]}}}");
    assert_json(found_at(result, "actors.a"),
                "{damage_dealt: 32, damage_taken: 0, hp_left: {mean: 1, histogram: [0, 0, 0, 0, 0, "
                "0, 0, 0, 0, 3000]},"
                " sources: [{kind: skill, id: sting, damage: 20, casts: 2, hits: 2, whiffs: 0},"
                " {kind: buff, id: poison, damage: 12}, {id: swing, damage: 0, casts: 2, hits: 0, "
                "whiffs: 2}],"
                " policy: [{action: cast sting, taken: 2}, {action: cast swing, taken: 2}]}");
    assert_json(
        found_at(result, "actors.b"),
        "{damage_taken: 32, healing: 4, survival_rate: {mean: 1}, buff_uptime: {poison: 0.5},"
        " hp_left: {mean: 0.72, histogram: [0, 0, 0, 0, 0, 0, 0, 3000, 0, 0]},"
        " control_uptime: {hitstun: 0.166667, root: 0.5, stun: 0, silence: 0}}");
}

/* Three jabs: one is dodged, one outlasts a dodge, and one lands. Poison kills b, and a shot c. */
static void a_study_says_what_kills_and_what_misses(void **state)
{
    (void)state;
    const json_t *plan = plan_of(
        "{skills: {jab: {frames: 5, timeline: [{type: hit, from: 2, to: 4, damage: 1}]},"
        "  slip: {frames: 5, timeline: [{type: invulnerable, from: 1, to: 4}]},"
        "  sting: {frames: 1, timeline: [{type: buff, frame: 1, buff: poison, who: target}]},"
        "  shoot: {frames: 1, timeline: [{type: projectile, frame: 1, offset: [0, 1, 0], count: 3, "
        "spread: 90,"
        "     projectile: {speed: 60, range: 9, hit: {damage: 9}}}]}},"
        " buffs: {poison: {duration: 2, period: 1, damage: 9}},"
        " characters: {one: {attributes: {hp: 5}, skills: [jab, slip, sting, shoot]}},"
        " scenarios: {s: {actors: [{id: a, character: one}, {id: b, character: one, position: [0, "
        "0, 1]},"
        "   {id: c, team: b, character: one, position: [0, 0, 5]}],"
        "  inputs: [{tick: 0, actor: a, cast: jab}, {tick: 0, actor: b, cast: slip}, {tick: 18, "
        "actor: b, cast: slip},"
        "   {tick: 20, actor: a, cast: jab}, {tick: 40, actor: a, cast: jab}, {tick: 60, actor: a, "
        "cast: sting},"
        "   {tick: 80, actor: a, cast: shoot}]}}}",
        "{scenario: s, runs: 4}");
    assert_json(
        found_at(result_of_plan(plan), "actors.a.sources"),
        "[{id: shoot, kills: 1, kill_share: 0.5}, {id: poison, kills: 1, kill_share: 0.5, "
        "miss_rate: null},"
        " {id: jab, attacks: 3, evades: 2, misses: 1, miss_rate: 0.333333, whiffs: 0, kills: "
        "0, kill_share: 0}, {id: sting}]");
}

static void notable_runs_replay(void **state)
{
    (void)state;
    static const char *const studies[][2] = {
        {"{scenario: duel, runs: 200, seed: 5}", ""},
        {"{kind: compare, scenario: duel, runs: 200, overrides: {/skills/bolt/startup: 9}, "
         "variant: {/skills/bolt/recovery: 21}}",
         "variant"},
        {"{kind: tune, scenario: duel, runs: 40, goal: {team: mage, win_rate: 0.7}, "
         "reaction_times: [0, 6],"
         " vary: {/characters/mage/attributes/hp: {low: 900, high: 2000, step: 10}}}",
         "reaction_times.1.result.result"},
    };
    for (size_t i = 0; i < sizeof studies / sizeof *studies; i++) {
        const json_t *plan = plan_of(fights(), studies[i][0]);
        const json_t *result = result_of_plan(plan), *batch = found_at(result, studies[i][1]);
        const char *name;
        json_t *run;
        json_object_foreach (found_at(batch, "notable"), name, run) {
            if (json_is_null(run))
                continue;
            Problems problems = {0};
            const json_t *request =
                kept(study_replay(plan, result, (int64_t)number_at(batch, "point"),
                                  (int64_t)number_at(run, "run"), &problems));
            const json_t *replay = replay_of(request);
            assert_true(json_equal(found_at(request, "seed"), found_at(run, "seed")));
            assert_true(json_equal(found_at(replay, "result.ticks"), found_at(run, "ticks")));
            assert_true(json_equal(found_at(replay, "result.winner"), found_at(run, "winner")));
        }
        const char *underdog = json_string_value(found_at(batch, "notable.upset.winner"));
        assert_true(number_at(batch, text_printf("win_rate.%s.mean", underdog)) < 0.5);
        assert_true(
            json_equal(found_at(batch, "notable.longest.ticks"), found_at(batch, "ticks.max")));
    }
    Problems problems = {0};
    assert_null(study_replay(plan_of(coin, "{runs: 5}"), NULL, 0, 5, &problems));
    assert_null(study_replay(plan_of(coin, "{runs: 5}"), NULL, 1, 0, &problems));
    assert_json(kept(problems_json(&problems, SEVERITY_ERROR)),
                "[{pointer: /run}, {pointer: /point}]");
    problems_free(&problems);
}

static json_t *sent(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_t *copy = kept(json_loads(text, 0, NULL));
    free(text);
    return copy;
}

/* Runs up to `most` chunks of each round last first, each twice, and stores their reports by id. */
static void work_backward(Study *study, const json_t *plan, json_t *stored, int most)
{
    double progress = study_progress(study);
    while (!study_over(study) && most > 0) {
        json_t *chunks = kept(json_array());
        for (json_t *chunk; (chunk = study_next(study));)
            json_array_insert(chunks, 0, sent(kept(chunk)));
        for (size_t i = 0; i < json_array_size(chunks) && most-- > 0; i++) {
            json_t *report = sent(kept(study_run_chunk(plan, json_array_get(chunks, i))));
            assert_int_equal(study_merge(study, report), MERGE_COUNTED);
            assert_int_equal(study_merge(study, report), MERGE_REPEATED);
            json_object_set(stored, dumped(found_at(report, "id")), report);
            assert_true(study_progress(study) >= progress && study_progress(study) <= 1);
            progress = study_progress(study);
            kept(study_result(study));
        }
    }
}

static void order_repeats_and_restarts_change_nothing(void **state)
{
    (void)state;
    static const char *const requests[] = {
        "{scenario: duel, runs: 1100}",
        "{kind: compare, scenario: duel, target_error: 0.03, variant: {/skills/strike/recovery: "
        "15}}",
        "{kind: tune, scenario: duel, runs: 60, goal: {team: mage, win_rate: 0.4}, vary: "
        "{/characters/mage/attributes/hp: {low: 900, high: 1800}}}",
        "{kind: diff, runs: 60, pack: {buffs: {burn: {duration: 1s}}}}",
        "{kind: combos, character: warrior}",
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        json_t *plan = plan_of(fights(), requests[i]), *stored = kept(json_object());
        const json_t *expected = result_of_plan(plan);
        plan = sent(plan);
        int restarts = 0;
        for (bool over = false; !over; restarts++) {
            Study *study = study_open(plan);
            for (int id = 0; id < 100; id++)
                if (json_object_get(stored, text_printf("%d", id)))
                    assert_int_equal(study_merge(study, found_at(stored, text_printf("%d", id))),
                                     MERGE_COUNTED);
            work_backward(study, plan, stored, 2);
            over = study_over(study);
            if (over)
                assert_string_equal(dumped(kept(study_result(study))), dumped(expected));
            study_free(study);
        }
        assert_true(restarts > 1);
    }
}

static void a_stray_report_is_not_counted(void **state)
{
    (void)state;
    const json_t *plan = plan_of(coin, "{runs: 10}"), *other = plan_of(coin, "{runs: 11}");
    Study *study = study_open(plan), *another = study_open(other);
    const json_t *chunk = kept(study_next(study));
    assert_null(study_next(study));
    assert_int_equal(study_merge(study, kept(study_run_chunk(other, kept(study_next(another))))),
                     MERGE_UNKNOWN);
    assert_int_equal(study_merge(study, flow("{id: 0}")), MERGE_UNKNOWN);
    assert_int_equal(study_merge(study, flow("{id: 1, error: no}")), MERGE_UNKNOWN);
    assert_false(study_over(study));
    assert_int_equal(study_merge(study, kept(study_run_chunk(flow("{}"), chunk))), MERGE_COUNTED);
    assert_true(study_over(study) && study_failure(study));
    assert_null(study_open(flow("{}")));
    study_free(study);
    study_free(another);
}

static void a_bad_study_is_refused_with_its_place_and_cause(void **state)
{
    (void)state;
#define TEN "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"
#define TUNE "{kind: tune, goal: {team: a, win_rate: 0.5}, "
    static const char *const cases[][2] = {
        {"[]", ": this must be an object"},
        {"{kind: bach}", "/kind: \"kind\" cannot be \"bach\"; did you mean \"batch\"?"},
        {"{run: 5}", "/run: a study has no field \"run\"; did you mean \"runs\"?"},
        {"{variant: {}}",
         "/variant: \"variant\" has no effect where \"kind\" is \"batch\"; it is for \"compare\""},
        {"{runs: 0}", "/runs: \"runs\" must be at least 1"},
        {"{runs: 2.5}", "/runs: "},
        {"{seed: -1}", "/seed: "},
        {"{runs: 5, target_error: 0.1}",
         "/target_error: \"target_error\" cannot stand beside \"runs\""},
        {"{target_error: 5}", "/target_error: \"target_error\" must be at most 0.5"},
        {"{scenario: coins}", "/scenario: "},
        {"{overrides: {/skills/shoot/frames: 2}}",
         "/overrides/~1skills~1shoot~1frames: this leads nowhere"},
        {"{kind: sweep, reaction_times: [3], vary: {/scenario/actors/0/reaction_time: [1, 2]}}",
         "reaction_times already sets"},
        {"{kind: matrix, characters: [shooter, target], overrides: {/scenario/actors/2/team: a}}",
         "~1team: this leads nowhere: /scenarios/coin/actors is a list of 2"},
        {"{reaction_times: []}", "/reaction_times: "},
        {"{reaction_times: [3, soon]}", "/reaction_times/1: "},
        {"{kind: compare}", ": a study needs \"variant\""},
        {"{kind: compare, variant: {}}", "/variant: \"variant\" is empty"},
        {"{kind: compare, varient: {/a: 1}}", "did you mean \"variant\"?"},
        {"{run: 5, scenario: coins}", "\"runs\"?\n/scenario: "},
        {"{kind: combos, character: shooter, runs: 5}", "/runs: \"runs\" has no effect"},
        {TUNE "vary: {" BONUS ": {low: 1, hihg: 5}}}", "bonus/hihg: a range has no field"},
        {TUNE "vary: {" BONUS ": [1, 5]}}", "bonus: \"" BONUS "\" must be an object"},
        {"{kind: tune, goal: {team: a, win_rate: 50}, vary: {" BONUS ": {low: 1, high: 5}}}",
         "/goal/win_rate: "},
        {"{kind: tune, goal: {taem: a, win_rate: 1}, vary: {" BONUS ": {low: 1, high: 5}}}",
         "/goal/taem: "},
        {"{kind: compare, variant: {/skills/shot/framez: 2}}", "/variant/~1skills~1shot~1framez: "},
        {"{kind: sweep, vary: {/skills/shot/frames: 3}}",
         "/vary/~1skills~1shot~1frames: a sweep needs a list"},
        {"{kind: sweep, vary: {/skills/shot/frames: [1, 2, -3]}}",
         "/vary/~1skills~1shot~1frames/2: "},
        {"{overrides: {/scenario/seed: 4}}", "~1seed: this changes nothing: the study's own seed"},
        {"{kind: sweep, vary: {/scenarios/coin/seed: [1, 2]}}", "the study's own seed"},
        {"{kind: sweep, overrides: {" BONUS ": 1}, vary: {" BONUS ": [2, 3]}}",
         "bonus: this changes nothing: the study sets " BONUS " at every point"},
        {"{kind: sweep, overrides: {" BONUS
         ": 1}, vary: {/scenario/actors/0/attributes/bonus: [2, 3]}}",
         "at every point the actor's own /scenarios/coin/actors/0/attributes/bonus"},
        {"{reaction_times: [3], overrides: {/characters/target/reaction_time: 9}}",
         "at every point the actor's own"},
        {TUNE "vary: {/skills/shot/cooldown: {low: 1s, high: 5}}}", "cooldown: a range needs"},
        {"{kind: sweep, vary: {/skills/shot/timeline/0/frame: [1, 2], /skills/shot/frames: [2, "
         "1]}}",
         "/vary/"},
        {"{kind: sweep, vary: {/a: " TEN ", /b: " TEN ", /c: " TEN ", /d: " TEN ", /e: " TEN
         ", /f: " TEN ", /g: " TEN ", /h: " TEN ", /i: " TEN "}}",
         "/vary: the study has 1000000000 points, and the most is 10000"},
        {"{kind: sweep, runs: 200000000, vary: {" BONUS ": " TEN "}}",
         "/runs: the study's 10 points take"},
        {TUNE "vary: {" BONUS ": {low: 5, high: 1}}}", "bonus: a range needs"},
        {TUNE "vary: {" BONUS ": {low: 1, high: 5, step: 9}}}", "bonus: a range's step"},
        {TUNE "vary: {/skills/shot/frames: {low: -4, high: 5}}}", "/vary/~1skills~1shot~1frames: "},
        {"{kind: tune, goal: {team: c, win_rate: 0.5}, vary: {" BONUS ": {low: 1, high: 5}}}",
         "/goal/team: the team must be one of the scenario's: a, b"},
        {"{kind: matrix, characters: [shooter]}", "/characters: "},
        {"{kind: matrix, characters: [shooter, shooter]}",
         "/characters/1: \"shooter\" is listed twice"},
        {"{kind: matrix, characters: [shooter, nobody], overrides: {/scenario/inputs: null}}",
         "/characters/1: "},
        {"{kind: matrix, characters: [shooter, target], overrides: {/scenario/actors/1/team: a}}",
         "/scenario: a matrix needs"},
        {"{kind: combos, character: nobody}", "/character: there is no character \"nobody\""},
        {"{kind: combos, character: shooter, max_length: 99, corner: 1}", "/max_length: "},
        {"{kind: diff, old: {skills: {x: {frames: -1}}}}", "/old/skills/x/frames: "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(refusal_of(coin, cases[i][0]), cases[i][1]);
}

static const char *csv_of(const json_t *result)
{
    const char *path = temp_file("result.csv", "");
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    study_write_tables(result, (TableWriter){TABLES_CSV, .out = out});
    fclose(out);
    return file_read(path, NULL);
}

static void no_csv_cell_is_a_formula(void **state)
{
    (void)state;
    const char *csv =
        csv_of(result_of(coin, "{kind: sweep, runs: 1, overrides: {/scenario/actors/0/team: "
                               "'=1+1', /scenario/actors/1/team: '@a,\"b\"'},"
                               " vary: {/skills/shot/timeline/0/damage: [-5, '-self.bonus + 999'], "
                               "/scenario/description: ['  +x']}}"));
    assert_contains(csv, "\"/skills/shot/timeline/0/damage\",\"/scenario/"
                         "description\",\"team\",\"runs\",\"win_rate\",");
    assert_contains(csv, "\r\n-5,\"'  +x\",\"'=1+1\",1,0,0,");
    assert_contains(csv, "\r\n\"'-self.bonus + 999\",\"'  +x\",\"'@a,\"\"b\"\"\",1,0,,,");
}

static void every_kind_has_a_table(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{runs: 4, reaction_times: [5]}", "\r\n5,\"east\",4,1,"},
        {"{kind: compare, runs: 4, variant: {/characters/weak/attributes/power: 60}}",
         "\r\n\"variant\",\"east\",4,0,,,0,1,1,0,\"same_fight\",-1,,"},
        {"{kind: matrix, runs: 4, characters: [weak, best]}", "\r\n\"best\",\"weak\",1,"},
        {"{kind: tune, runs: 4, goal: {team: west, win_rate: 1}, vary: "
         "{/characters/weak/attributes/power: {low: 1, high: 60}}}",
         "\r\n60,true,\"west\",4,1,"},
        {"{kind: diff, runs: 4, pack: {skills: {poke: {frames: 1}}}}",
         "\r\n\"bout\",\"new\",\"east\",4,0,"},
        {"{kind: combos, character: weak}", "\r\n\"on_block\",\"poke\",-30,\"poke\",10\r\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(csv_of(result_of(ladder, cases[i][0])), cases[i][1]);
}

static json_t *tables_of(const json_t *result, bool partial)
{
    return kept(study_write_tables(result, (TableWriter){TABLES_JSON, .partial = partial}));
}

static void people_get_one_line_for_the_rows_that_share_their_keys(void **state)
{
    (void)state;
    const json_t *result =
        result_of(coin, "{kind: sweep, runs: 9, vary: {" BONUS ": [-100, 100]}}");
    assert_json(tables_of(result, false),
                "[{columns: [{title: " BONUS
                "}, {title: a wins, type: rate}, {title: b wins}, {title: Draws, type: share}, "
                "{title: Length, type: seconds}]}, {text: 'Played: a and b by input.'}]");
    assert_json(found_at(tables_of(result, false), "0.rows.0.1"), "{mean: 0}");
    assert_json(found_at(tables_of(result, false), "0.rows.1.1"), "{mean: 1}");
}

static void a_partial_result_has_tables_but_no_conclusions(void **state)
{
    (void)state;
    static const char *const requests[] = {
        "{runs: 4}",
        "{runs: 4, reaction_times: [5]}",
        "{kind: compare, runs: 4, variant: {/characters/weak/attributes/power: 60}}",
        "{kind: sweep, runs: 4, vary: {/characters/weak/attributes/power: [1, 60]}}",
        "{kind: matrix, runs: 4, characters: [weak, best]}",
        ("{kind: tune, runs: 4, goal: {team: west, win_rate: 1}, vary: "
         "{/characters/weak/attributes/power: {low: 1, high: 60}}}"),
        "{kind: diff, runs: 4, pack: {skills: {poke: {frames: 1}}}}",
        "{kind: combos, character: weak}",
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        const json_t *plan = plan_of(ladder, requests[i]);
        Study *study = study_open(plan);
        for (json_t *chunk; (chunk = study_next(study));) {
            assert_null(strstr(dumped(tables_of(kept(study_result(study)), true)), "{\"text\""));
            study_merge(study, kept(study_run_chunk(plan, kept(chunk))));
        }
        assert_contains(dumped(tables_of(kept(study_result(study)), false)), "\"rows\"");
        study_free(study);
    }
}

static void frames_that_a_request_overrides_stand_at_every_point(void **state)
{
    (void)state;
    const char *pack =
        "skills: {cut: {startup: 4, active: 2, timeline: [{type: hit, from: 5, to: 6}, {type: "
        "armor, frame: 6}]}}\n"
        "scenarios: {s: {actors: [{id: a, character: {attributes: {hp: 1}, skills: [cut]}}]}}";
    const json_t *plan =
        plan_of(pack, "{kind: sweep, runs: 1, vary: {/skills/cut/startup: [8]}, overrides: "
                      "{/skills/cut/timeline/0/from: 6,"
                      " /skills/cut/timeline/-: {type: sound, frame: 5, name: x}}}");
    Problems problems = {0};
    assert_json(
        found_at(kept(study_replay(plan, NULL, 0, 0, &problems)), "pack.skills.cut.timeline"),
        "[{from: 6, to: 10}, {frame: 10}, {frame: 5}]");
    problems_free(&problems);
}

static void a_goal_within_the_range_is_hardly_ever_called_out_of_reach(void **state)
{
    (void)state;
    static const char *const goals[] = {"0.01}, vary: {" BONUS ": {low: -40, high: 60}}}",
                                        "0.5}, vary: {" BONUS ": {low: -10, high: 12}}}"};
    for (int i = 0; i < 2; i++) {
        int reached = 0, out_of_reach = 0;
        for (int seed = 0; seed < 100; seed++) {
            const json_t *result = result_of(
                coin, text_printf("{kind: tune, runs: 200, seed: %d, goal: {team: a, win_rate: %s",
                                  seed, goals[i]));
            reached += json_is_true(found_at(result, "reached"));
            out_of_reach += strstr(dumped(found_at(result, "message")), "out of reach") != NULL;
        }
        assert_in_range(reached, 82, 100);
        assert_in_range(out_of_reach, 0, 1);
    }
    assert_contains(dumped(result_of(coin, tuning(BONUS ": {low: -10, high: 30}", 0.5, 4))),
                    "These few runs cannot tell");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tune_finds_the_known_answer),
        cmocka_unit_test(a_tune_takes_durations_and_lists_what_it_changes),
        cmocka_unit_test(tune_says_when_the_goal_is_out_of_reach),
        cmocka_unit_test(a_sweep_has_every_combination_on_the_same_seeds),
        cmocka_unit_test(a_large_study_leaves_the_actors_out),
        cmocka_unit_test(reaction_times_repeat_a_study),
        cmocka_unit_test(the_result_says_why),
        cmocka_unit_test(a_study_says_what_kills_and_what_misses),
        cmocka_unit_test(notable_runs_replay),
        cmocka_unit_test(order_repeats_and_restarts_change_nothing),
        cmocka_unit_test(a_stray_report_is_not_counted),
        cmocka_unit_test(a_bad_study_is_refused_with_its_place_and_cause),
        cmocka_unit_test(no_csv_cell_is_a_formula),
        cmocka_unit_test(every_kind_has_a_table),
        cmocka_unit_test(people_get_one_line_for_the_rows_that_share_their_keys),
        cmocka_unit_test(a_partial_result_has_tables_but_no_conclusions),
        cmocka_unit_test(a_change_that_no_fighter_meets_changes_no_run),
        cmocka_unit_test(frames_that_a_request_overrides_stand_at_every_point),
        cmocka_unit_test(a_goal_within_the_range_is_hardly_ever_called_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
