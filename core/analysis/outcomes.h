/* How many runs ended how, in counters whose size does not follow the number of runs and whose sum
 * does not depend on their order. */
#pragma once

#include "core/world/world.h"

typedef struct ExampleRun {
    int32_t run;
    Tick ticks;
    int32_t winner;
} ExampleRun;

/* A count of runs, and the lowest-numbered of them as an example. */
typedef struct RunGroup {
    int32_t count;
    ExampleRun first;
} RunGroup;

/* What a run may meet that a win rate does not show. */
typedef enum Doubt {
    DOUBT_ALL_FELL,
    DOUBT_TIMEOUT_DRAWN,
    DOUBT_TIMEOUT_DECIDED,
    DOUBT_UNHURT,
    DOUBT_FIRST_WARNING, /* One for each Warning. */
    DOUBT_DIVISION_BY_ZERO = DOUBT_FIRST_WARNING + WARN_DIVISION_BY_ZERO,
    DOUBT_NO_PATH = DOUBT_FIRST_WARNING + WARN_NO_PATH,
    DOUBT_COUNT = DOUBT_FIRST_WARNING + WARN_COUNT,
} Doubt;

/* How the fighters stood at the end of a run. */
typedef struct FinalStanding {
    bool anyone_hurt;
    int32_t lead; /* The winner's share of its hp less the next team's, in parts of HP_SHARE_ONE. */
} FinalStanding;

enum { HP_SHARE_ONE = 1000000 };

/* A zeroed Outcomes is empty, and can be merged into or freed. */
typedef struct Outcomes {
    int64_t runs, ticks;
    uint64_t digest;
    uint64_t hash; /* Of every run, unless they are `varied`. */
    bool varied, drew_luck;
    ExampleRun shortest, longest;
    RunGroup
        closest; /* The win with the smallest lead. The count is 1, or 0 where nobody has won. */
    int32_t least_lead;
    RunGroup doubts[DOUBT_COUNT];
    RunGroup *wins; /* By team. */
    int32_t team_count;
    RunGroup *lengths; /* By length_class, from `first_class` on. */
    int32_t first_class, class_count;
} Outcomes;

/* The seed of a study's run: below 2^53, so that JSON carries it. */
uint64_t run_seed(uint64_t study_seed, int64_t run);

/* Each length below 256 has its own class. A longer one shares a class with the lengths within 1%
 * of it. */
int32_t length_class(Tick ticks);
Tick length_class_width(Tick ticks); /* A power of two, which divides the class's first length. */

/* Makes room for runs of those lengths. False, here and below, when memory has run out. */
bool outcomes_reserve(Outcomes *outcomes, int32_t team_count, Tick shortest, Tick longest);
bool outcomes_merge(Outcomes *outcomes, const Outcomes *more);
void outcomes_free(Outcomes *outcomes);

/* outcomes_reserve must have made room for the run. */
void outcomes_add(Outcomes *outcomes, int32_t run, uint64_t seed, Result result,
                  FinalStanding standing);

RunGroup outcomes_draws(const Outcomes *outcomes);

/* Such runs are no sample: they say nothing about how else the fight could go. */
static inline bool outcomes_are_one_fight(const Outcomes *outcomes)
{
    return outcomes->runs > 0 && !outcomes->varied && (outcomes->runs > 1 || !outcomes->drew_luck);
}

/* A run that about `percent` of all are no longer than. There must be some. */
ExampleRun outcomes_quantile(const Outcomes *outcomes, int percent);

/* The first win of the team that wins least; null unless another wins more. */
const ExampleRun *outcomes_upset(const Outcomes *outcomes);
