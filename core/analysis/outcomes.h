/* How many runs ended how, in counters whose size does not follow the number of runs and whose sum
 * does not depend on their order. */
#pragma once

#include "core/world/world.h"

typedef struct Sample {
    int32_t run;
    Tick ticks;
    int32_t winner;
} Sample;

/* Some runs, and the one with the lowest number to stand for them. */
typedef struct Group {
    int32_t count;
    Sample first;
} Group;

/* A zeroed Outcomes is empty, and can be merged into or freed. */
typedef struct Outcomes {
    int64_t runs, ticks;
    uint64_t digest;
    Sample shortest, longest;
    Group *wins; /* By team. */
    int32_t team_count;
    Group *lengths; /* By length_class, from `first_class` on. */
    int32_t first_class, class_count;
} Outcomes;

/* The seed of a study's run: below 2^53, so that JSON carries it. */
uint64_t run_seed(uint64_t study_seed, int64_t run);

/* Lengths below 256 have a class each. Longer ones share it with those within 1%. */
int32_t length_class(Tick ticks);
Tick length_class_width(Tick ticks); /* A power of two, which divides the class's first length. */

/* Makes room for runs of those lengths. False, here and below, when memory has run out. */
bool outcomes_reserve(Outcomes *outcomes, int32_t team_count, Tick shortest, Tick longest);
bool outcomes_merge(Outcomes *outcomes, const Outcomes *more);
void outcomes_free(Outcomes *outcomes);

/* There must be room for it. */
void outcomes_add(Outcomes *outcomes, int32_t run, uint64_t seed, Result result);

int64_t outcomes_draws(const Outcomes *outcomes);

/* A run that about `percent` of all are no longer than. There must be some. */
Sample outcomes_quantile(const Outcomes *outcomes, int percent);

/* The first win of the team that wins least; null unless another wins more. */
const Sample *outcomes_upset(const Outcomes *outcomes);
