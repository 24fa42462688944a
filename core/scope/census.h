/* A census is a count or sum over a whole crowd, taken once for all who ask it while casts are
 * decided. It has a total for each team, from which each caster's answer follows. */
#pragma once

#include "core/scope/scope.h"

enum { CENSUSES_MAX = 32 };

/* A sum is kept in whole millionths, so that the order of its actors cannot change it. */
#define SUM_UNITS 1e6

static inline int64_t sum_units(double term)
{
    return number_floor(term * SUM_UNITS + 0.5);
}

/* A team as its own members know it, and as others perceive it. */
typedef struct TeamTotals {
    int64_t known, perceived;
} TeamTotals;

typedef struct Census {
    const Expr *sum;
    Tick delay;
    unsigned faults; /* What the terms gave for anyone, as ExprFault bits. */
    bool asked_casts;
    int64_t perceived; /* Of all teams. */
    TeamTotals *teams; /* Its index may be NONE. */
} Census;

static inline size_t census_team_slots(const World *world)
{
    return (size_t)world->match->teams.count + 1;
}

/* Whether casts are being decided in turn. */
static inline bool claims_are_open(const World *world)
{
    return world->now.deciding && world->pack->counts_casts;
}

/* Gives false if the caster has to look at everyone for itself. */
bool census_answers(const Scope *scope, const Expr *sum, int64_t *total);

/* Adds what the actor gives to its allies' counts, or with a `sign` of -1 takes that away. */
void censuses_add_ally(World *world, Actor *actor, int sign);

/* Answers `target.using` or `target.phase` for an ally, who may have claimed a cast. */
double claimed_fact(Scope *scope, const Expr *node);
