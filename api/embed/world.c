#include "api/embed/embed.h"

SparWorld *spar_world_create(const SparPack *pack, uint64_t seed)
{
    SparWorld *world = allocator_take(&pack->core->region.allocator, sizeof *world);
    if (!world)
        return NULL;
    world->pack = pack;
    world->core = world_create(pack->core->match, WORLD_WATCHED);
    if (!world->core) {
        spar_world_free(world);
        return NULL;
    }
    world_reset(world->core, seed);
    return world;
}

void spar_world_free(SparWorld *world)
{
    if (!world)
        return;
    embed_free_hooks(world, true);
    world_free(world->core);
    allocator_give_back(&world->pack->core->region.allocator, world);
}

void spar_world_reset(SparWorld *world, uint64_t seed)
{
    world_reset(world->core, seed);
}

void spar_world_step(SparWorld *world)
{
    world_step(world->core);
    embed_free_hooks(world, false);
}

bool spar_world_is_over(const SparWorld *world)
{
    return world_over(world->core);
}

int32_t spar_world_ticks(const SparWorld *world)
{
    return world_ticks(world->core);
}

const char *spar_world_winner(const SparWorld *world)
{
    const int32_t team = world_over(world->core) ? world_result(world->core).winner : NONE;
    return team == NONE ? NULL : world->pack->core->match->teams.items[team];
}

uint64_t spar_world_hash(const SparWorld *world)
{
    return world_hash(world->core);
}
