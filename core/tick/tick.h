/* Runs a world. */
#pragma once

#include "core/state/host.h"
#include "core/state/views.h"

/* Does what world_run does, or with `once` what world_advance does. */
void ticks_run(World *world, Tick limit, bool once);
/* Ends the fight now, as a time-out would. */
void world_stop(World *world);

bool world_over(const World *world);
Tick world_ticks(const World *world); /* How many ticks have run, or the number of the next. */
Result world_result(const World *world);
