/* Every interval that a study gives, held against a known truth. */
#include "tests/unit/known_fights.h"
#include "tests/unit/studying.h"

#include <math.h>

static bool covers(const json_t *rate, double truth)
{
    return number_at(rate, "low") <= truth && truth <= number_at(rate, "high");
}

static double error_of(const json_t *rate)
{
    return (number_at(rate, "high") - number_at(rate, "low")) / 2;
}

static void pairing_narrows_a_difference(void **state)
{
    (void)state;
    const json_t *result = result_of(coin, "{kind: compare, runs: 10000, variant: {" BONUS ": 1}}");
    assert_true(covers(found_at(result, "difference.a"), 0.01) &&
                number_at(result, "difference.a.low") > 0);
    assert_true(error_of(found_at(result, "difference.a")) <
                error_of(found_at(result, "base.win_rate.a")) / 4);
    assert_json(result_of(coin, "{kind: compare, runs: 50, variant: {" BONUS ": 0}}"),
                "{changed_runs: 0, difference: {a: {mean: 0}}}");
}

static void target_error_runs_about_as_often_as_it_must(void **state)
{
    (void)state;
    /* 1.96² × 0.4 × 0.6 / 0.01² is 9,220. */
    const json_t *result = result_of(coin, "{target_error: 0.01}");
    assert_true(error_of(found_at(result, "win_rate.a")) <= 0.01);
    assert_in_range(number_at(result, "runs"), 9000, 9700);
    assert_in_range(number_at(result_of(ladder, "{target_error: 0.01}"), "runs"), 189, 300);

    /* A tenth of the pairs differ: 1.96² × 0.1 × 0.9 / 0.01² is 3,457. */
    result = result_of(coin, "{kind: compare, target_error: 0.01, variant: {" BONUS ": 10}}");
    assert_true(error_of(found_at(result, "difference.a")) <= 0.01);
    assert_in_range(number_at(result, "base.runs"), 3000, 4600);
}

typedef struct Truth {
    const char *pointer;
    double rate;
} Truth;

/* SPAR_TEST_EFFORT multiplies the seeds, for a finer count. */
static int effort(void)
{
    const char *given = getenv("SPAR_TEST_EFFORT");
    return given ? (int)strtol(given, NULL, 10) : 1;
}

/* Runs a request, which lacks its opening brace, from many seeds. Each interval must cover its
 * truth 95 times in 100, within three deviations. Counts are whole numbers, so the true share
 * swings around 95%. */
static void assert_coverage(const char *pack, const char *request, const Truth *truths, int count,
                            int seeds)
{
    int covered[8] = {0};
    seeds *= effort();
    for (int seed = 0; seed < seeds; seed++) {
        const json_t *result = result_of(pack, text_printf("{seed: %d, %s", seed, request));
        for (int i = 0; i < count; i++)
            covered[i] += covers(found_at(result, truths[i].pointer), truths[i].rate);
    }
    const double margin = 3 * sqrt(0.95 * 0.05 / seeds);
    for (int i = 0; i < count; i++) {
        const double share = (double)covered[i] / seeds;
        if (getenv("V"))
            print_message("%s %s: %.3f\n", request, truths[i].pointer, share);
        if (share < 0.94 - margin || share > 0.95 + margin + 0.035)
            fail_msg("%s: %s is covered in %.3f of the studies", request, truths[i].pointer, share);
    }
}

static const char *const amounts[] = {"runs: 150", "target_error: 0.05"};

static void the_rates_of_a_batch_and_a_compare_are_covered(void **state)
{
    (void)state;
    static const Truth truths[] = {
        {"base.win_rate.a", 0.4},    {"base.timeout_rate", 0.3},
        {"variant.draw_rate", 0.25}, {"base.actors.a.survival_rate", 0.7},
        {"difference.a", 0.1},       {"difference.b", -0.05}};
    for (int i = 0; i < 2; i++)
        assert_coverage(coin,
                        text_printf("%s, kind: compare, variant: {" BONUS ": 10}}", amounts[i]),
                        truths, 6, 300);
}

static void a_sweep_and_a_diff_are_covered(void **state)
{
    (void)state;
    static const Truth points[] = {{"points.0.result.win_rate.a", 0.02},
                                   {"points.1.result.win_rate.a", 0.9}};
    static const Truth shift[] = {{"scenarios.0.difference.a", 0.2}};
    for (int i = 0; i < 2; i++) {
        assert_coverage(coin,
                        text_printf("%s, kind: sweep, vary: {" BONUS ": [-38, 50]}}", amounts[i]),
                        points, 2, 200);
        assert_coverage(
            coin,
            text_printf("%s, kind: diff, pack: {characters: {target: {attributes: {hp: 40},"
                        " skills: [reply]}}}}",
                        amounts[i]),
            shift, 1, 150);
    }
}

/* Each kills with its own chance on tick 0, so one beats another with p × (1 - q). A seed that is
 * lucky for an actor would be so at every point. */
static const char marksmen[] =
    "skills: {shot: {frames: 9, timeline: [{type: hit, frame: 1, damage: 'if chance(self.aim) then "
    "9 else 0'}]}}\n"
    "characters:\n"
    "  ace: {attributes: {hp: 1, aim: 0.5}, skills: [shot], policy: [{cast: shot}]}\n"
    "  blind: {attributes: {hp: 1, aim: 0.01}, skills: [shot], policy: [{cast: shot}]}\n"
    "  meek: {attributes: {hp: 1, aim: 0}, skills: [shot], policy: [{cast: shot}]}\n"
    "  sure: {attributes: {hp: 1, aim: 0.98}, skills: [shot], policy: [{cast: shot}]}\n"
    "scenarios: {s: {duration: 2, actors: [{id: x, character: ace}, {id: y, character: ace, "
    "position: [0, 0, 2]}]}}\n";

static void a_matrix_is_covered(void **state)
{
    (void)state;
    static const Truth truths[] = {{"grid.0.1", 0.5 * 0.99},
                                   {"grid.0.3", 0.5 * 0.02},
                                   {"overall.ace", 0.5 * (0.99 + 1 + 0.02) / 3},
                                   {"overall.sure", 0.98 * (0.5 + 0.99 + 1) / 3}};
    for (int i = 0; i < 2; i++)
        assert_coverage(
            marksmen,
            text_printf("%s, kind: matrix, characters: [ace, blind, meek, sure]}", amounts[i]),
            truths, 4, 150);
}

/* The true rate at the tuned value is (40 + bonus)%. */
static void a_tune_is_covered_and_is_reached_only_on_its_fresh_seeds(void **state)
{
    (void)state;
    const int seeds = 150 * effort();
    for (int i = 0; i < 2; i++) {
        int covered = 0, probes_covered = 0, reached = 0;
        for (int seed = 0; seed < seeds; seed++) {
            const json_t *result = result_of(
                coin, text_printf(
                          "{kind: tune, seed: %d, %s, goal: {team: a, win_rate: 0.5}, vary: {" BONUS
                          ": {low: -30, high: 55}}}",
                          seed, amounts[i]));
            const json_t *fresh = found_at(result, "result.win_rate.a");
            const double bonus =
                json_number_value(json_object_get(found_at(result, "values"), BONUS));
            assert_int_equal(json_is_true(found_at(result, "reached")), covers(fresh, 0.5));
            reached += covers(fresh, 0.5);
            covered += covers(fresh, 0.4 + bonus / 100);
            probes_covered += covers(found_at(result, "probes.2.win_rate"), 0.525);
        }
        if (getenv("V"))
            print_message("%s: %d, %d and %d of %d\n", amounts[i], covered, probes_covered, reached,
                          seeds);
        assert_in_range(covered, seeds * 0.89, seeds - 1);
        assert_in_range(probes_covered, seeds * 0.89, seeds - 1);
        /* The search's own error adds a fifth to the variance, so 92.6% should be reached. */
        assert_in_range(reached, seeds * 0.86, seeds - 1);
    }
}

static void target_error_does_not_stop_before_a_rare_event_has_shown(void **state)
{
    (void)state;
    /* One shot in 200 kills, so a quarter of the studies see none in their first 256 runs. */
    for (int seed = 0; seed < 20; seed++)
        assert_true(
            number_at(
                result_of(
                    coin,
                    text_printf(
                        "{seed: %d, target_error: 0.01, overrides: "
                        "{/skills/reply/timeline/0/damage: 0,"
                        " /skills/shot/timeline/0/damage: 'if chance(0.005) then 99 else 0'}}",
                        seed)),
                "win_rate.a.high") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairing_narrows_a_difference),
        cmocka_unit_test(target_error_runs_about_as_often_as_it_must),
        cmocka_unit_test(the_rates_of_a_batch_and_a_compare_are_covered),
        cmocka_unit_test(a_sweep_and_a_diff_are_covered),
        cmocka_unit_test(a_matrix_is_covered),
        cmocka_unit_test(a_tune_is_covered_and_is_reached_only_on_its_fresh_seeds),
        cmocka_unit_test(target_error_does_not_stop_before_a_rare_event_has_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
