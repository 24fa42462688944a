/* Helpers for the benchmarks. A failure ends the program. */
#pragma once

#include "core/pack/pack.h"

#include <jansson.h>

#define BENCH_FIGHTS "tests/bench/fights.json"

typedef enum Bound { NO_BOUND, AT_MOST, AT_LEAST } Bound;

/* Prints a line for tests/bench/run, which says whether the figure meets its target. */
void bench_print(const char *label, double figure, Bound bound, double target);

/* Sorts the figures, and gives the one that has `share` of them below it. */
double bench_quantile(double *figures, size_t count, double share);

/* The cost of one `spar balance`, or the difference between two. */
typedef struct Effort {
    double ticks, simulated_seconds, runs;
    double seconds, cpu_seconds;
    double instructions; /* Only bench_count sets this. */
} Effort;

Effort bench_time(const char *pack, const char *scenario, int runs, int threads);

/* Times three studies of about a second on one thread, and returns the quickest. */
Effort bench_best_time(const char *pack, const char *scenario);

/* Counts the instructions of `runs` fights under callgrind. It subtracts a shorter study from a
 * longer one, which leaves the start-up out. */
Effort bench_count(const char *pack, const char *scenario, int runs);

/* Counts the instructions of a command, whose words end with null. `out` may be null. */
double bench_instructions(const char *const command[], const char **out);

/* Compiles a scenario of BENCH_FIGHTS. */
Pack *bench_compile(const char *scenario);
