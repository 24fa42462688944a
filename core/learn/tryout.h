/* Plays a line-up from its scenario's own start, to measure its players. */
#pragma once

#include "core/bot/bot.h"
#include "core/learn/roster.h"

/* How one team has fared. */
typedef struct TryoutScore {
    int32_t runs, wins, draws, timeouts;
    int32_t hurt;              /* The runs in which it took damage. */
    double lead, lead_squares; /* Sums of team_lead at the end of each run. */
} TryoutScore;

typedef struct Tryout {
    Roster roster;
    World *world;
    Coach coach; /* The caller may forbid a skill here. */
    uint64_t seed;
    void (*begins_run)(void); /* The caller may set this, to time each run by itself. */
} Tryout;

/* False when memory has run out. The tryout must be closed either way, and may not move. */
bool tryout_open(Tryout *tryout, const Match *match, const Bot *const *bots, uint64_t seed,
                 Region *region);
void tryout_close(Tryout *tryout);

void tryout_start(Tryout *tryout, int32_t run);

/* These give false if the pack's Stop has ended them. The runs have a study's seeds. */
bool tryout_run(Tryout *tryout, int32_t run);
bool tryout_score(Tryout *tryout, int32_t team, int32_t runs, TryoutScore *score);

#define HANDICAP_LOG_MOST 3.0

/* Finds the logarithm of the factor on a team's hp with which it wins its share of the fights that
 * have a winner, starting from `*handicap`. */
bool tryout_find_handicap(Tryout *tryout, int32_t team, int32_t runs, double *handicap);
