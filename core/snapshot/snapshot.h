/* Copies, hashes and compares the whole state of a world. Call these only between ticks. None of
 * them allocates. */
#pragma once

#include "core/state/host.h"

/* A quick snapshot is a copy of memory, for rollback and search. It fits any world of the same
 * Match in this process, watched or not, and world_restore trusts it. */
size_t world_snapshot_size(const World *world);
size_t world_save(const World *world, void *snapshot); /* Gives how many bytes it wrote. */
void world_restore(World *world, const void *snapshot);

/* Stands for every field of the state, and for the combat events so far. It does not depend on the
 * processor, on whether the world is watched, or on which shortcuts it has taken. */
uint64_t world_hash(const World *world);

/* A portable snapshot has no pointers, and the same bytes on every processor. `stamp` is the
 * caller's name for the match: only the same stamp reads the snapshot back.
 *
 * This gives the snapshot's length, and writes the snapshot if `size` is enough for it. */
size_t world_export(const World *world, uint64_t stamp, void *bytes, size_t size);

typedef enum SnapshotVerdict {
    SNAPSHOT_OK,
    SNAPSHOT_DAMAGED, /* It is no snapshot, is cut short, or holds an impossible state. */
    SNAPSHOT_FOREIGN, /* It has another stamp, or comes from other rules. */
    SNAPSHOT_DIFFERS, /* Only world_diff gives this. */
} SnapshotVerdict;

/* Says in a sentence why a verdict is not SNAPSHOT_OK. */
typedef struct SnapshotReason {
    char text[512];
} SnapshotReason;

/* Replaces the state with a portable snapshot's, which may come from anywhere. The world is watched
 * if the exported one was. After a refusal it must be reset or freed. */
SnapshotVerdict world_import(World *world, uint64_t stamp, const void *bytes, size_t size,
                             SnapshotReason *reason);

/* Compares the world with a portable snapshot, and names the first field that differs. */
SnapshotVerdict world_diff(const World *world, uint64_t stamp, const void *bytes, size_t size,
                           SnapshotReason *reason);

/* Null if the state keeps all of the core's invariants, and otherwise the first one that it breaks.
 * A build with SPAR_VALIDATE asserts this after every tick. */
const char *world_validate(const World *world);
