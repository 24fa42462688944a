/* A match with other players, and with each team's hp multiplied. */
#pragma once

#include "core/state/state.h"
#include "core/world/world.h"

typedef struct Lineup {
    Match match;
    const Match *model;
    Expr **hp_factors; /* For each actor, the constant that its hp is multiplied by. */
} Lineup;

/* `bots` has one for each of the model's actors, or null where that keeps its player. Each must fit
 * its character. Both give false when memory has run out. */
bool lineup_create(Lineup *lineup, const Match *model, const Bot *const *bots, Region *region);
/* The copy has its own places and factors. */
bool lineup_copy(Lineup *copy, const Lineup *lineup, Region *region);

/* Call it only between fights. */
void lineup_set_hp(Lineup *lineup, int32_t team, double factor);

/* The team's share of its hp, less that of all its enemies together. Summons do not count. */
double team_lead(const World *world, int32_t team);
