/* A game's own move hooks. They are no part of a snapshot. */
#pragma once

#include "core/state/host.h"

/* Adding and removing take effect between runs of an actor's hooks. Adding is refused where the
 * actor has too many hooks, or one of that priority, pending and built-in ones included. */
bool world_add_hook(World *world, int32_t actor, int32_t priority, MoveHook hook, void *context);
bool world_remove_hook(World *world, int32_t actor, int32_t priority);
