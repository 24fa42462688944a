/* A match with other players, and with each team's hp multiplied. */
#pragma once

#include "core/state/state.h"
#include "core/world/world.h"

typedef struct Roster {
    Match match;
    const Match *model;
    Expr **hp_factors; /* For each actor, the constant that its hp is multiplied by. */
} Roster;

/* `bots` has one for each of the model's actors, or null where that keeps its player. Each must fit
 * its character. Both give false when memory has run out. */
bool roster_create(Roster *roster, const Match *model, const Bot *const *bots, Region *region);
/* The copy has its own places and factors. */
bool roster_copy(Roster *copy, const Roster *roster, Region *region);

/* Call it only between fights. */
void roster_set_hp(Roster *roster, int32_t team, double factor);

/* The team's share of its hp, less that of all its enemies together. Summons do not count. */
double team_lead(const World *world, int32_t team);
