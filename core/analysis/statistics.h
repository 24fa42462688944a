/* 95% intervals for rates, and for differences between paired rates. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* How many standard errors a 95% interval reaches to either side. */
#define Z_95 1.959963984540054

typedef struct Rate {
    double mean, low, high;
} Rate;

/* Wilson's score interval, widened where there are at most three successes or failures, since there
 * it holds less often than it claims. `runs` is above 0, here and below. */
Rate rate_of(int64_t successes, int64_t runs);

/* A rate from runs of its own. One that is known exactly has INFINITY runs. */
typedef struct Stratum {
    double rate, runs;
} Stratum;

/* The plain mean of independent rates, however many runs each has, with its score interval. */
Rate rate_of_strata(const Stratum *strata, int32_t count);

static inline bool rate_covers(Rate rate, double value)
{
    return rate.low <= value && value <= rate.high;
}

/* The second rate less the first, where `gained` pairs succeeded only the second time and `lost`
 * only the first. Tango's score interval: unlike Wald's, it holds when few pairs differ. */
Rate rate_difference(int64_t gained, int64_t lost, int64_t runs);

static inline double rate_error(Rate rate)
{
    return (rate.high - rate.low) / 2;
}

/* So many runs bring any rate's error down to `error`. A difference may need four times as many. */
double runs_for_error(double error);
