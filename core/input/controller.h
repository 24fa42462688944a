/* How a host plays a world's actors. Call these only between ticks. */
#pragma once

#include "core/state/host.h"

/* Gives live input to the next tick, after its scripted input. The input's `tick` is ignored. False
 * when too many inputs wait. */
bool world_input(World *world, const Input *input);
/* Likewise, for a host that will add the input to the scenario's. `number` is the index that it
 * will have there, which the `skill_start` that it causes gives. */
bool world_input_numbered(World *world, const Input *input, int32_t number);

/* Hands an actor to another controller, and undoes all that the last one held or had waiting.
 * `agent` is for CONTROLLER_AGENT only. False for a policy or a bot that is not the actor's own
 * player.
 *
 * The kind is part of the state, so a snapshot holds it and a reset undoes it. The agent is not. */
bool world_set_controller(World *world, int32_t actor, ControllerKind kind, const Agent *agent);
