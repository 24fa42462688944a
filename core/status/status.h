/* Keeps track of whether an actor can act: its stuns and its hitstop. */
#pragma once

#include "core/state/state.h"

void status_reset(Actor *actor);
void stuns_set(World *world, Actor *actor, unsigned stuns);
Tick stuns_due(const World *world, const Actor *actor);
void actor_recover_if_free(World *world, Actor *actor);
void hitstop_begin(World *world, Actor *actor, Tick ticks);
