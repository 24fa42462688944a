/* Copies, hashes and compares the whole state of a world. Call these only between ticks. None of
 * them allocates. */
#pragma once

#include "core/state/host.h"

/* A quick snapshot is a copy of memory, for rollback and search. It fits any world of the same
 * Match in this process, watched or not, and world_restore trusts it. */
size_t world_snapshot_size(const World *world);
size_t world_save(const World *world, void *snapshot); /* Gives how many bytes it wrote. */
void world_restore(World *world, const void *snapshot);
