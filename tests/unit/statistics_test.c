#include "core/analysis/outcomes.h"
#include "core/analysis/statistics.h"
#include "core/analysis/tuning.h"
#include "core/base/hash.h"
#include "tests/support/test.h"

#define Z_SQUARED (1.959964 * 1.959964)

static void wilson_limits_solve_the_score_equation(void **state)
{
    (void)state;
    const Rate rate = rate_of(81, 263);
    const double limits[] = {rate.low, rate.high};
    for (int i = 0; i < 2; i++) {
        const double gap = 81.0 / 263 - limits[i];
        assert_float_equal(gap * gap * 263 / (limits[i] * (1 - limits[i])), Z_SQUARED, 1e-4);
    }
    assert_true(rate.low < rate.mean && rate.mean < rate.high);
    assert_true(rate_of(0, 20).low == 0 && rate_of(20, 20).high == 1);
    assert_float_equal(rate_of(0, 20).high, Z_SQUARED / (20 + Z_SQUARED), 1e-6);
}

static void a_difference_is_uncertain_even_when_no_pair_differs(void **state)
{
    (void)state;
    const Rate none = rate_difference(0, 0, 50);
    assert_float_equal(none.high, Z_SQUARED / (50 + Z_SQUARED), 1e-6);
    assert_true(none.mean == 0 && none.low == -none.high);
    const Rate all = rate_difference(50, 0, 50);
    assert_true(all.mean == 1 && all.high == 1 && all.low > 0.8 && all.low < 1);
}

static double log_term(int count, double chance)
{
    return (count > 0 ? count * log(chance) : 0) - lgamma(count + 1);
}

/* Sums the chance of every outcome whose interval has the true value. */
static void intervals_cover_by_exact_arithmetic(void **state)
{
    (void)state;
    enum { N = 150 };
    static const double chances[][2] = {{0.3, 0.2}, {0.1, 0.1}, {0.1, 0.01}, {0.2, 0}, {0.05, 0.6}};
    for (size_t i = 0; i < sizeof chances / sizeof *chances; i++) {
        const double up = chances[i][0], down = chances[i][1];
        double differences = 0, rates = 0;
        for (int gained = 0; gained <= N; gained++) {
            for (int lost = 0; gained + lost <= N; lost++) {
                const double chance =
                    exp(lgamma(N + 1) + log_term(gained, up) + log_term(lost, down) +
                        log_term(N - gained - lost, 1 - up - down));
                const Rate difference = rate_difference(gained, lost, N), rate = rate_of(gained, N);
                differences +=
                    difference.low <= up - down && up - down <= difference.high ? chance : 0;
                rates += rate.low <= up && up <= rate.high ? chance : 0;
            }
        }
        assert_float_equal(differences, 0.95, 0.015);
        assert_float_equal(rates, 0.95, 0.02);
    }
}

/* Wilson's interval alone falls to 84% where 0.18 successes are expected. */
static void a_rare_rate_is_covered_too(void **state)
{
    (void)state;
    enum { N = 1000 };
    for (int hundredths = 1; hundredths < 1000; hundredths++) {
        const double truth = hundredths / 100.0 / N;
        double covered = 0;
        for (int wins = 0; wins < 60; wins++)
            if (rate_covers(rate_of(wins, N), truth))
                covered +=
                    exp(lgamma(N + 1) + log_term(wins, truth) + log_term(N - wins, 1 - truth));
        assert_true(covered > 0.925);
    }
}

static void one_stratum_has_wilsons_interval_and_an_exact_one_adds_no_doubt(void **state)
{
    (void)state;
    const Rate wilson = rate_of(81, 263);
    const Stratum strata[] = {{81.0 / 263, 263}, {1, INFINITY}};
    const Rate one = rate_of_strata(strata, 1), both = rate_of_strata(strata, 2);
    assert_true(fabs(one.low - wilson.low) < 1e-9 && fabs(one.high - wilson.high) < 1e-9);
    assert_true(fabs(both.low - (1 + wilson.low) / 2) < 1e-9 &&
                fabs(both.high - (1 + wilson.high) / 2) < 1e-9);
}

static int by_ticks(const void *a, const void *b)
{
    return *(const Tick *)a - *(const Tick *)b;
}

static void quantiles_are_real_runs_within_one_percent(void **state)
{
    (void)state;
    enum { RUNS = 2000, SHARES = 4 };
    Tick lengths[RUNS], sorted[RUNS];
    Outcomes shares[SHARES] = {{0}}, all = {0};
    for (int i = 0; i < SHARES; i++)
        assert_true(outcomes_reserve(&shares[i], 2, 0, PACK_TICKS_MAX));
    for (int32_t run = 0; run < RUNS; run++) {
        const uint64_t luck = hash_scramble((uint64_t)run);
        sorted[run] = lengths[run] = 1 + (Tick)(luck % (PACK_TICKS_MAX >> run % 16));
        const Result result = {.ticks = lengths[run],
                               .winner = run % 10 == 7   ? 1
                                         : run % 10 == 3 ? NONE
                                                         : 0,
                               .elimination = true,
                               .history = luck};
        outcomes_add(&shares[run % SHARES], run, 0, result, (FinalStanding){true, abs(run - 1234)});
    }
    for (int i = SHARES - 1; i >= 0; i--) {
        assert_true(outcomes_merge(&all, &shares[i]));
        outcomes_free(&shares[i]);
    }
    qsort(sorted, RUNS, sizeof *sorted, by_ticks);
    for (int percent = 1; percent <= 100; percent++) {
        const ExampleRun sample = outcomes_quantile(&all, percent);
        const Tick exact = sorted[RUNS / 100 * percent - 1];
        assert_int_equal(sample.ticks, lengths[sample.run]);
        assert_true(abs(sample.ticks - exact) <= exact / 100);
    }
    assert_int_equal(all.shortest.ticks, sorted[0]);
    assert_int_equal(all.longest.ticks, sorted[RUNS - 1]);
    assert_int_equal(outcomes_draws(&all).count, RUNS / 10);
    assert_int_equal(outcomes_draws(&all).first.run, 3);
    assert_int_equal(all.closest.first.run, 1234);
    assert_int_equal(outcomes_upset(&all)->run, 7);
    outcomes_free(&all);
}

static Tuning tune(double (*curve)(double), int64_t last_step, double goal)
{
    Tuning tuning = {.last_step = last_step, .goal = goal};
    for (int added; (added = tuning_extend(&tuning)) > 0;)
        for (int i = tuning.probe_count - added; i < tuning.probe_count; i++)
            tuning.probes[i].rate = rate_of(
                llround(1e6 * curve((double)tuning.probes[i].step / (double)last_step)), 1000000);
    return tuning;
}

static double falling(double x)
{
    return 0.9 - 0.6 * x;
}

static double hump(double x)
{
    return 3 * x * (1 - x);
}

static double cliff(double x)
{
    return x < 0.3 ? 0.1 : 0.8;
}

static void tuning_finds_crossings_and_tells_why_not(void **state)
{
    (void)state;
    Tuning tuning = tune(falling, 30000, 0.5);
    assert_int_equal(tuning_verdict(&tuning, rate_of(510, 1000)), VERDICT_REACHED);
    assert_int_equal(tuning_verdict(&tuning, rate_of(540, 1000)), VERDICT_UNCONFIRMED);
    assert_in_range(tuning_best(&tuning)->step, 19990, 20010);

    tuning = tune(hump, 10000, 0.48);
    assert_in_range(tuning_best(&tuning)->step, 1998, 2002);

    tuning = tune(falling, 2, 0.1);
    assert_int_equal(tuning_verdict(&tuning, rate_of(300, 1000)), VERDICT_BEYOND_RANGE);
    assert_int_equal(tuning_best(&tuning)->step, 2);
    assert_int_equal(tuning.probe_count, 3);

    tuning = tune(cliff, INT64_C(2000000000000), 0.5);
    assert_int_equal(tuning_verdict(&tuning, rate_of(800, 1000)), VERDICT_JUMPED_OVER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilson_limits_solve_the_score_equation),
        cmocka_unit_test(a_difference_is_uncertain_even_when_no_pair_differs),
        cmocka_unit_test(intervals_cover_by_exact_arithmetic),
        cmocka_unit_test(a_rare_rate_is_covered_too),
        cmocka_unit_test(one_stratum_has_wilsons_interval_and_an_exact_one_adds_no_doubt),
        cmocka_unit_test(quantiles_are_real_runs_within_one_percent),
        cmocka_unit_test(tuning_finds_crossings_and_tells_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
