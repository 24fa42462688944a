/* Whole-number units, and the rounding that hides binary fractions from designers. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef int32_t Tick;
typedef int64_t Amount; /* Thousandths. */

enum { NONE = -1, AMOUNT_ONE = 1000, TICK_NEVER = 1 << 30, TICKS_LONGEST = 1 << 28 };

#define NUMBER_MAX 1e9

/* How far a result may lie from its decimal value, after a few operations. */
static inline double number_noise(double value)
{
    return 1e-9 + fabs(value) * 4e-15;
}

/* For values that fit an int64_t; unlike floor(), it is never a library call. */
static inline int64_t number_floor(double value)
{
    const double nudged = value + number_noise(value);
    const int64_t whole = (int64_t)nudged;
    return whole - ((double)whole > nudged);
}

static inline int64_t number_ceil(double value)
{
    return -number_floor(-value);
}

static inline double number_clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* Rounds half away from zero. */
static inline Amount amount_of(double value)
{
    const Amount size = (Amount)(fabs(value) * (AMOUNT_ONE * (1 + 4e-15)) + (0.5 + 1e-7));
    return value < 0 ? -size : size;
}

static inline double amount_value(Amount amount)
{
    return (double)amount / AMOUNT_ONE;
}

/* A duration in whole ticks, rounded up. */
static inline Tick ticks_of(double ticks)
{
    return ticks <= 0 ? 0 : ticks >= TICKS_LONGEST ? TICKS_LONGEST : (Tick)number_ceil(ticks);
}

static inline Tick tick_min(Tick a, Tick b)
{
    return a < b ? a : b;
}

static inline Tick tick_max(Tick a, Tick b)
{
    return a > b ? a : b;
}
