/* Many runs of one match on one world. All memory is taken before the first run. */
#pragma once

#include "core/analysis/outcomes.h"

enum { HP_TENTHS = 10 };

/* How an actor ended, added up over the runs. world_tally has what the actor did. */
typedef struct ActorOutcome {
    int64_t hp_share;             /* In parts of HP_SHARE_ONE. */
    int64_t survivals[HP_TENTHS]; /* Counted by the tenth of its hp with which the actor ended. */
    Amount damage_taken;
} ActorOutcome;

typedef struct TeamHp {
    double left, most;
} TeamHp;

typedef struct Batch {
    World *world;
    Outcomes outcomes;
    ActorOutcome *actor_outcomes; /* By Match.actors. */
    TeamHp *teams;                /* At the end of the last run. */
    FaultSource division_by_zero; /* That of the first run which divided by zero. */
    LostWalker lost;              /* That of the first run with the warning `no_path`. */
} Batch;

/* False when memory has run out. The batch must be freed either way. */
bool batch_begin(Batch *batch, const Match *match);
void batch_free(Batch *batch);

/* Runs one fight and counts it. False if the world was abandoned, which leaves the batch of no use.
 */
bool batch_run(Batch *batch, uint64_t study_seed, int32_t run, Result *result);

/* Sums of counters stay at INT64_MAX once they are there. */
static inline int64_t counter_add(int64_t a, int64_t b)
{
    return b > 0 && a > INT64_MAX - b ? INT64_MAX : a + b;
}
