/* Policies, and what they see. */
#pragma once

#include "core/input/input.h"

/* Whether it thinks on this tick, and the next tick on which it may. */
bool policy_thinks(const World *world, const Actor *actor);
Tick policy_due(const World *world, const Actor *actor);
void policy_think(Scope *scope, Decision *decision);
/* Does what a thought would, where that is sure to be the same as the last. False otherwise. */
bool policy_repeat_cached(World *world, Actor *actor);
/* Its target, if all that its last thought rested on is unchanged but for their places. */
const Actor *policy_cached_target(World *world, Actor *actor);

/* Where it walks, given the way to that target. False where the distance calls for a thought. */
static inline bool policy_cached_heading(const PolicyCache *cache, Vec way, Heading *heading)
{
    const double level = vec_level_length(way), distance = way.y == 0 ? level : vec_length(way);
    *heading = (Heading){cache->pace * way.x / level, cache->pace * way.z / level};
    return distance > cache->nearest && distance < cache->farthest && level > TOUCH;
}
