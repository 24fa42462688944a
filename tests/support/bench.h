/* What the benchmarks share. A failure ends the program. */
#pragma once

#include "core/pack/pack.h"

#include <jansson.h>

#define BENCH_FIGHTS "tests/bench/fights.json"

typedef enum Bound { NO_BOUND, AT_MOST, AT_LEAST } Bound;

/* Prints a line for tests/bench/run, which says whether the figure meets its target. */
void bench_print(const char *label, double figure, Bound bound, double target);

/* What one `spar balance` took, or the difference of two. */
typedef struct Effort {
    double ticks, simulated_seconds, runs;
    double seconds, cpu_seconds;
    double instructions; /* From bench_count only. */
} Effort;

Effort bench_time(const char *pack, const char *scenario, int runs, int threads);

/* The quickest of three on one thread, each of about a second. */
Effort bench_best_time(const char *pack, const char *scenario);

/* Under callgrind, on one thread: what `runs` more add to a quarter as many, which leaves the
 * start-up out. */
Effort bench_count(const char *pack, const char *scenario, int runs);

/* The instructions of a command, which ends with null. `out` may be null. */
double bench_instructions(const char *const command[], const char **out);

/* A scenario of BENCH_FIGHTS. */
Pack *bench_compile(const char *scenario);
