/* What lies behind the public handles. */
#pragma once

#include "core/include/spar/spar.h"
#include "core/world/world.h"

struct SparPack {
    Pack *core;
    uint64_t stamp;       /* Tells this loading from every other, even one at the same address. */
    uint64_t fingerprint; /* Is the same wherever this release loads the same scenario. */
};

struct SparWorld {
    World *core;
    const SparPack *pack;
    struct GameHook *hooks;
};

/* Copies between versions of a struct: what `from` lacks is zero. */
void embed_copy(void *to, size_t to_size, const void *from, size_t from_size);

/* NONE where there is no such one. */
int32_t embed_find_name(Names names, const char *name);

/* Frees the hooks that have been removed, or all. Call it only between ticks. */
void embed_free_hooks(SparWorld *world, bool all);
