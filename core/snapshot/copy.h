#pragma once

#include "core/state/host.h"

/* Makes a world ready for its next tick, after its state has been replaced. */
void world_resume(World *world);
