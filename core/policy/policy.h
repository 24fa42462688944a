/* Policies, and what they see. */
#pragma once

#include "core/skill/skills.h"

/* Whether it thinks on this tick, and the next tick on which it may. */
bool policy_thinks(const World *world, const Actor *actor);
Tick policy_due(const World *world, const Actor *actor);
void policy_think(Scope *scope, Decision *decision);
/* Does what a thought would, where that is sure to be the same as the last. False otherwise. */
bool policy_goes_on(World *world, Actor *actor);

/* A row of an actor's past is its position, then Plan.sights from here on. */
enum { SIGHT_FACTS = 3 };

void sights_record(World *world);
void sights_begin(World *world, const Actor *actor); /* Gives a newcomer a past. */
Vec sight_position(const World *world, const Actor *actor, Tick lag);
double sight_fact(const World *world, const Actor *actor, Tick lag, const Expr *node);
