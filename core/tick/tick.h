/* Runs a world. */
#pragma once

#include "core/state/host.h"
#include "core/state/views.h"

/* Runs one tick. It does nothing once the fight is over. */
void world_step(World *world);
/* Passes over idle ticks, and runs the next one on which something can happen if that is before
 * `limit`. Afterwards world_ticks is at most `limit`. */
void world_advance(World *world, Tick limit);
/* Advances until the fight is over or `limit` ticks have run. TICK_NEVER is no limit. */
void world_run(World *world, Tick limit);
/* Ends the fight now, as a time-out would. */
void world_stop(World *world);

bool world_over(const World *world);
Tick world_ticks(const World *world); /* How many ticks have run, or the number of the next. */
Result world_result(const World *world);
