/* What lies behind the public handles. */
#pragma once

#include "core/include/spar/spar.h"
#include "core/world/world.h"

struct SparWorld {
    World *core;
    const Pack *pack;
    struct GameHook *hooks;
};

/* A SparPack is a Pack. */
static inline const Pack *embed_pack(const SparPack *pack)
{
    return (const Pack *)pack;
}

/* Copies between versions of a struct: what `from` lacks is zero. */
void embed_copy(void *to, size_t to_size, const void *from, size_t from_size);

/* NONE where it is not among them. */
int32_t embed_find_name(Names names, const char *name);
