/* Chooses among actors, for selectors and for attacks. */
#pragma once

#include "core/scope/scope.h"

/* An actor that a hit, a projectile or a selector has found. */
typedef struct Candidate {
    Actor *actor;
    double rank; /* The lowest goes first. */
    const char *part;
    double multiplier;
    Vec point;
    double share; /* Of an attack's sweep, at which the attack reaches the actor. */
} Candidate;

/* A hit's effects may select, and a selection may hit, so several lists can be in use at once. */
enum { CANDIDATE_LISTS = 8 };

/* A search for the best `wanted` actors. The `taken` candidates before `found` are left out. */
typedef struct Shortlist {
    Scope *scope;
    const Selector *selector;
    Vec centre;
    int32_t wanted, taken;
    Candidate *found;
    int32_t looks; /* How many actors the search has looked at. */
} Shortlist;

/* shortlist.c. Lists at least the best of those that are eligible, and counts the list. */
int32_t shortlist_fill(Shortlist *list, double within);
bool shortlist_admits(const Shortlist *list, Actor *other);
/* No actor is farther than this from where the scope perceives it. */
double scope_drift(const Scope *scope);

/* select.c */
double select_rank(const Actor *actor, SelectOrder order, double distance);
bool side_includes(Side side, const Actor *actor, const Actor *other);
/* False where there is no target to measure from. */
bool select_centre(const Scope *scope, Place around, Vec *centre);
Candidate *candidates_take(World *world); /* Null when every list is in use. */
void candidates_give_back(World *world);
void candidates_sort(World *world, Candidate *candidates, int32_t count);
int32_t select_many(Scope *scope, const Selector *selector, Candidate *chosen);
Actor *select_one(Scope *scope, const Selector *selector);

/* A hit on enemies lands on objects too, but a selection of fighters has none. */
static inline bool side_offers(Side side, const Actor *actor, const Actor *other)
{
    return other->character->object ? side == SIDE_OBJECTS && other != actor
                                    : side_includes(side, actor, other);
}
