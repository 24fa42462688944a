/* Policies, and what they see. */
#pragma once

#include "core/skill/skills.h"

/* Whether it thinks on this tick, and the next tick on which it may. */
bool policy_thinks(const World *world, const Actor *actor);
Tick policy_due(const World *world, const Actor *actor);
void policy_think(Scope *scope, Decision *decision);
/* Does what a thought would, where that is sure to be the same as the last. False otherwise. */
bool policy_goes_on(World *world, Actor *actor);
/* Its target, if all that its last thought rested on is unchanged but for their places. */
const Actor *policy_sure_of(World *world, Actor *actor);

/* Where it walks, given the way to that target. False where the distance calls for a thought. */
static inline bool conviction_heading(const Conviction *conviction, Vec way, Heading *heading)
{
    const double level = vec_level_length(way), distance = way.y == 0 ? level : vec_length(way);
    *heading = (Heading){conviction->pace * way.x / level, conviction->pace * way.z / level};
    return distance > conviction->nearest && distance < conviction->farthest && level > TOUCH;
}

/* A row of an actor's past is its position, then Plan.sights from here on. */
enum { SIGHT_FACTS = 3 };

void sights_record(World *world);
void sights_begin(World *world, const Actor *actor); /* Gives a newcomer a past. */
Vec sight_position(const World *world, const Actor *actor, Tick lag);
double sight_fact(const World *world, const Actor *actor, Tick lag, const Expr *node);
