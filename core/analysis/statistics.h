/* 95% intervals for rates, and for differences between paired rates. */
#pragma once

#include <stdint.h>

typedef struct Rate {
    double mean, low, high;
} Rate;

/* Wilson's score interval. `runs` is above 0, here and below. */
Rate rate_of(int64_t successes, int64_t runs);

/* The second rate less the first, where `gained` pairs succeeded only the second time and `lost`
 * only the first. Tango's score interval: unlike Wald's, it holds when few pairs differ. */
Rate rate_difference(int64_t gained, int64_t lost, int64_t runs);

static inline double rate_error(Rate rate)
{
    return (rate.high - rate.low) / 2;
}

/* So many runs bring any rate's error down to `error`. A difference may need four times as many. */
double runs_for_error(double error);
