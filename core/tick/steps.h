/* The parts of the tick that have files of their own. */
#pragma once

#include "core/combat/combat.h"
#include "core/tick/tick.h"

void timers_run(World *world);
void timeline_fire(World *world);
void fight_end(World *world, bool elimination);

/* Passes over the ticks before `limit` on which everything only holds its course. */
void fast_forward(World *world, Tick limit);
