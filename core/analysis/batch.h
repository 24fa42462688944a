/* Many runs of one pack on one world. All memory is taken before the first. */
#pragma once

#include "core/analysis/outcomes.h"

/* Asked now and then during long work, which stops once it gives true. */
typedef struct Stop {
    bool (*wanted)(const void *context);
    const void *context;
} Stop;

static inline bool stop_wanted(Stop stop)
{
    return stop.wanted && stop.wanted(stop.context);
}

enum { HP_TENTHS = 10 };

/* How an actor ended, added up over the runs. world_tally has what it did. */
typedef struct Fate {
    int64_t hp_share;             /* In parts of HP_SHARE_ONE. */
    int64_t survivals[HP_TENTHS]; /* By the tenth of its hp in which it ended. */
    Amount damage_taken;
} Fate;

typedef struct TeamHp {
    double left, most;
} TeamHp;

typedef struct Batch {
    World *world;
    Outcomes outcomes;
    Fate *fates;     /* By Match.actors. */
    TeamHp *teams;   /* At the end of the last run. */
    Suspect divider; /* That of the first run which divided by zero. */
} Batch;

/* False when memory has run out. Free it either way. */
bool batch_begin(Batch *batch, const Match *match);
void batch_free(Batch *batch);

/* Runs one fight and counts it. False if it was stopped, which leaves the batch of no use. */
bool batch_run(Batch *batch, uint64_t study_seed, int32_t run, Stop stop, Result *result);

/* Sums of counters stay at INT64_MAX once they are there. */
static inline int64_t counter_add(int64_t a, int64_t b)
{
    return b > 0 && a > INT64_MAX - b ? INT64_MAX : a + b;
}
