#include "api/embed/embed.h"

#include <string.h>

/* A game's hook, which takes the public vector in place of the core's. */
typedef struct GameHook {
    SparMoveHook function;
    void *context;
    int32_t actor, priority;
    bool removed; /* The run under way may still call it. */
    struct GameHook *next;
} GameHook;

/* A snapshot starts with this. The core's state holds pointers into the pack. */
typedef struct SnapshotHead {
    uint64_t pack, size;
} SnapshotHead;

static const Allocator *allocator_of(const SparWorld *world)
{
    return &world->pack->region.allocator;
}

static void free_hooks(SparWorld *world, bool all)
{
    for (GameHook **link = &world->hooks; *link;) {
        GameHook *hook = *link;
        if (!all && !hook->removed) {
            link = &hook->next;
            continue;
        }
        *link = hook->next;
        allocator_give_back(allocator_of(world), hook);
    }
}

SparWorld *spar_world_create(const SparPack *pack, uint64_t seed)
{
    SparWorld *world = allocator_take(&embed_pack(pack)->region.allocator, sizeof *world);
    if (!world)
        return NULL;
    world->pack = embed_pack(pack);
    world->core = world_create(world->pack, WORLD_WATCHED);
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
    free_hooks(world, true);
    world_free(world->core);
    allocator_give_back(allocator_of(world), world);
}

void spar_world_reset(SparWorld *world, uint64_t seed)
{
    world_reset(world->core, seed);
}

void spar_world_step(SparWorld *world)
{
    world_step(world->core);
    free_hooks(world, false);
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
    return team == NONE ? NULL : world->pack->teams.items[team];
}

uint64_t spar_world_hash(const SparWorld *world)
{
    return world_result(world->core).hash;
}

static void run_hook(void *context, int32_t actor, Vec *step)
{
    const GameHook *hook = context;
    SparVec changed = {step->x, step->y, step->z};
    hook->function(hook->context, actor, &changed);
    *step = (Vec){changed.x, changed.y, changed.z};
}

bool spar_world_add_hook(SparWorld *world, int32_t actor, int32_t priority, SparMoveHook hook,
                         void *context)
{
    GameHook *kept = hook ? allocator_take(allocator_of(world), sizeof *kept) : NULL;
    if (!kept || !world_add_hook(world->core, actor, priority, run_hook, kept)) {
        allocator_give_back(allocator_of(world), kept);
        return false;
    }
    *kept = (GameHook){hook, context, actor, priority, .next = world->hooks};
    world->hooks = kept;
    return true;
}

bool spar_world_remove_hook(SparWorld *world, int32_t actor, int32_t priority)
{
    for (GameHook *hook = world->hooks; hook; hook = hook->next)
        if (hook->actor == actor && hook->priority == priority)
            hook->removed = true;
    return world_remove_hook(world->core, actor, priority);
}

static SnapshotHead snapshot_head(const SparWorld *world)
{
    return (SnapshotHead){(uintptr_t)world->pack, spar_world_snapshot_size(world)};
}

size_t spar_world_snapshot_size(const SparWorld *world)
{
    return sizeof(SnapshotHead) + world_snapshot_size(world->core);
}

bool spar_world_save(const SparWorld *world, void *snapshot, size_t size)
{
    const SnapshotHead head = snapshot_head(world);
    if (size < head.size)
        return false;
    memcpy(snapshot, &head, sizeof head);
    world_save(world->core, (char *)snapshot + sizeof head);
    return true;
}

bool spar_world_restore(SparWorld *world, const void *snapshot, size_t size)
{
    const SnapshotHead head = snapshot_head(world);
    if (size < head.size || memcmp(snapshot, &head, sizeof head) != 0)
        return false;
    world_restore(world->core, (const char *)snapshot + sizeof head);
    return true;
}
