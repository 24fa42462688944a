/* A policy is a list of rules, of which the first that holds is carried out. */
#pragma once

#include "core/input/input.h"

/* Whether the actor's policy thinks on this tick, and the next tick on which it may. */
bool policy_thinks(const World *world, const Actor *actor);
Tick policy_due(const World *world, const Actor *actor);
void policy_think(Scope *scope, Decision *decision);
/* Repeats the last choice if a new thought is sure to choose the same. False otherwise. */
bool policy_repeat_cached(World *world, Actor *actor);
/* Gives the target if nothing but positions has changed since the cached thought, or else null. */
const Actor *policy_cached_target(World *world, Actor *actor);

/* Gives the heading of the cached walk, from the way to the target. False where the distance calls
 * for a new thought. */
static inline bool policy_cached_heading(const PolicyCache *cache, Vec way, Heading *heading)
{
    const double level = vec_level_length(way), distance = way.y == 0 ? level : vec_length(way);
    *heading = (Heading){cache->pace * way.x / level, cache->pace * way.z / level};
    return distance > cache->nearest && distance < cache->farthest && level > TOUCH;
}
