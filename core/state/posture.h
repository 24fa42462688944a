/* The clip that an actor plays while no skill's clip covers it. */
#pragma once

#include "core/state/state.h"

/* It has no weight yet, and its `clip` is null where the character has none. */
ClipView posture_clip(const World *world, const Actor *actor);
/* Gives the clip that a corpse in flight will show once it has landed, and no clip for others. */
ClipView posture_landed_clip(const Actor *actor);
/* Gives the share of a paired move that the partner has played. */
double pair_progress(const World *world, const Actor *partner);
