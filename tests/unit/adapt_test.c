/* A compare or a diff lets its bots adapt to the change. */
#include "api/document/members.h"
#include "tests/unit/studying.h"

/* The hero has time for 30 casts, and wins if 20 of them are of the skill that hurts. */
static const char *const choice =
    "{skills: {left: {frames: 2, timeline: [{type: hit, frame: 2, damage: 1}]},"
    " right: {frames: 2, timeline: [{type: hit, frame: 2, damage: 0}]}},"
    " bots: {coin: {sees: [], does: [stand, 'cast:left', 'cast:right']}},"
    " characters: {hero: {attributes: {hp: 5}, facing: target, skills: [left, right], bot: coin,"
    " reaction_time: 1, think_every: 6}, post: {attributes: {hp: 20}}},"
    " scenarios: {s: {duration: 3s, actors: [{id: post, character: post, position: [0, 0, 1]},"
    " {id: hero, character: hero}]}}}";

#define SWAP "{/skills/left/timeline/0/damage: 0, /skills/right/timeline/0/damage: 1}"

static void assert_notable_runs_replay(const json_t *plan, const json_t *result, const char *path)
{
    const json_t *batch = found_at(result, path);
    FOR_EACH_MEMBER (name, run, found_at(batch, "notable")) {
        if (!json_is_object(run))
            continue;
        Problems problems = {0};
        const json_t *request = kept(study_replay(plan, result, member_whole(batch, "point"),
                                                  member_whole(run, "run"), &problems));
        problems_free(&problems);
        const json_t *ended = found_at(replay_of(request), "result");
        assert_same(found_at(ended, "ticks"), found_at(run, "ticks"));
        assert_same(found_at(ended, "winner"), found_at(run, "winner"));
        assert_same(found_at(ended, "players"), found_at(batch, "players"));
    }
}

static void a_bot_that_has_adapted_uses_the_skill_that_has_become_good(void **state)
{
    (void)state;
#ifdef SANITIZED
    print_message(
        "This trains for too long under sanitizers, and the other tests run the same code.\n");
    skip();
#endif
    const json_t *taught = result_of(choice, "{kind: learn, team: hero, effort: 0.015, runs: 8, "
                                             "overrides: {/characters/hero/bot: null}}");
    const char *request =
        text_printf("{kind: compare, scenario: s, runs: 42, variant: " SWAP ", pack: %s,"
                    " overrides: {/characters/hero/bot: s.hero}",
                    dumped(found_at(taught, "pack")));
    const json_t *stale = result_of(choice, text_printf("%s}", request));
    assert_true(number_at(stale, "difference.hero.mean") < -0.7);
    assert_contains(dumped(found_at(stale, "warnings")), "not_adapted");

    const json_t *plan = plan_of(choice, text_printf("%s, adapt: 0.025}", request));
    const json_t *result = result_of_plan(plan);
    assert_true(number_at(result, "difference.hero.mean") > -0.3);
    assert_json(result, "{base: {runs: 42}, variant: {runs: 42}, adapted: {effort: 0.025, sets:"
                        " [{first_run: 0}, {first_run: 11}, {first_run: 21}, {first_run: 32}]}}");
    assert_null(strstr(dumped(found_at(result, "warnings")), "not_adapted"));
    assert_notable_runs_replay(plan, result, "base");
    assert_notable_runs_replay(plan, result, "variant");
}

static void further_training_is_not_mistaken_for_the_change(void **state)
{
    (void)state;
    const json_t *result = result_of(
        choice, "{kind: compare, runs: 40, adapt: 0.003, variant: {/characters/hero/meta: 1}}");
    assert_json(result, "{changed_runs: 0, difference: {hero: {mean: 0}}}");
    assert_same(found_at(result, "adapted.sets.0.weights.0"),
                found_at(result, "adapted.sets.0.weights.1"));
    assert_false(json_equal(found_at(result, "adapted.sets.0.weights.0"),
                            found_at(result, "adapted.sets.1.weights.0")));
}

static void the_interval_is_at_least_students_on_the_sets(void **state)
{
    (void)state;
    const json_t *result =
        result_of(choice, "{kind: compare, runs: 200, seed: 1, adapt: 0.001, variant: " SWAP
                          ", overrides: {/characters/post/attributes/hp: 5}}");
    const double mean = number_at(result, "difference.hero.mean");
    double sum = 0, squares = 0;
    FOR_EACH_ITEM (i, set, found_at(result, "adapted.sets")) {
        sum += number_at(set, "difference.hero");
        squares += pow(number_at(set, "difference.hero") - mean, 2);
    }
    const double error = 3.18 * sqrt(squares / 3 / 4);
    /* With this seed the sets differ by more than any interval of luck would cover. */
    assert_true(error > 2.5 * sqrt((number_at(result, "base.win_rate.hero.mean") +
                                    number_at(result, "variant.win_rate.hero.mean")) /
                                   200));
    assert_true(fabs(sum / 4 - mean) < 0.001);
    assert_true(number_at(result, "difference.hero.low") <= mean - error);
    assert_true(number_at(result, "difference.hero.high") >= mean + error);
}

static void a_variant_may_itself_choose_a_bot(void **state)
{
    (void)state;
    const json_t *plan =
        plan_of(choice, "{kind: compare, runs: 8, adapt: 0.001, reaction_times: [9, 12],"
                        " overrides: {/characters/hero/policy: [{cast: left}]},"
                        " variant: {/characters/hero/bot: coin}}");
    const json_t *result = result_of_plan(plan);
    assert_json(found_at(result, "reaction_times.1.result"),
                "{base: {players: [{played_by: policy}, {}]},"
                " variant: {players: [{bot: s.hero.adapted, reaction_ms: 200}, {}]}}");
    assert_notable_runs_replay(plan, result, "reaction_times.1.result.base");
    assert_notable_runs_replay(plan, result, "reaction_times.1.result.variant");
}

static void a_diff_adapts_where_there_are_bots_and_mends_an_outgrown_one(void **state)
{
    (void)state;
    json_t *old = flow(choice);
    json_object_set(json_object_get(old, "scenarios"), "listed",
                    flow("{duration: 1s, actors: [{id: post, character: post},"
                         " {id: hero, character: hero, policy: [{cast: left}]}]}"));
    const char *request =
        "{kind: diff, runs: 8, pack: {characters: {hero: {attributes: {hp: 5}, facing: target,"
        " skills: [left], bot: coin, reaction_time: 1, think_every: 6}}}";
    const json_t *plan = plan_of(dumped(old), text_printf("%s, adapt: 0.001}", request));
    const json_t *result = result_of_plan(plan);
    assert_json(result, "{scenarios: [{id: listed, new: {runs: 8}, first_difference: null},"
                        " {id: s, adapted: {point: 2}, first_difference: {},"
                        " new: {players: [{bot: s.hero.adapted}, {}]}}]}");
    assert_null(value_at(result, "scenarios.0.adapted"));
    assert_notable_runs_replay(plan, result, "scenarios.0.new");
    assert_notable_runs_replay(plan, result, "scenarios.1.old");
    assert_notable_runs_replay(plan, result, "scenarios.1.new");
    assert_contains(dumped(result_of(choice, "{kind: diff, runs: 8, pack: {characters: {post: "
                                             "{attributes: {hp: 6}}}}}")),
                    "not_adapted");
}

static void what_cannot_adapt_is_refused(void **state)
{
    (void)state;
    const char *compare = "kind: compare, adapt: 1, variant: " SWAP;
    assert_contains(
        refusal_of(choice, text_printf("{%s, overrides: {/characters/hero/policy: []}}", compare)),
        "/adapt: only bots adapt");
    assert_contains(refusal_of(choice, text_printf("{%s, runs: 3}", compare)),
                    "/runs: 4 sets of bots adapt");
    assert_contains(refusal_of(choice, text_printf("{%s, target_error: 0.1}", compare)),
                    "target_error");
    json_t *old = flow(choice);
    json_object_del(found_at(old, "characters.hero"), "bot");
    assert_contains(refusal_of(dumped(old), "{kind: diff, adapt: 1, pack: {characters: {post: "
                                            "{attributes: {hp: 6}}}}}"),
                    "/adapt: only bots adapt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_that_has_adapted_uses_the_skill_that_has_become_good),
        cmocka_unit_test(further_training_is_not_mistaken_for_the_change),
        cmocka_unit_test(the_interval_is_at_least_students_on_the_sets),
        cmocka_unit_test(a_variant_may_itself_choose_a_bot),
        cmocka_unit_test(a_diff_adapts_where_there_are_bots_and_mends_an_outgrown_one),
        cmocka_unit_test(what_cannot_adapt_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
