/* Looks for a place from which a team does its harm, and in which its enemies cannot hurt it. */
#pragma once

#include "core/learn/tryout.h"

enum { SAFE_SPOT_SECONDS = 15 };

typedef struct SafeSpot {
    int32_t runs, safe; /* How many runs were tried, and how many had such a place. */
    /* The first of those. */
    int32_t run, actor;
    Tick tick;
    Vec place;
} SafeSpot;

/* In each run, the team's chief attacker drops its controls when it has done half of its damage,
 * along with its team. The place is safe if the fight then goes on for SAFE_SPOT_SECONDS without
 * its being hurt. False if the pack's Stop has ended the search. */
bool safe_spot_find(Tryout *tryout, int32_t team, int32_t runs, SafeSpot *spot);
