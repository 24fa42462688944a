/* A game's move hooks, which take the public vector in place of the core's. */
#include "api/embed/embed.h"

typedef struct GameHook {
    SparMoveHook function;
    void *context;
    int32_t actor, priority;
    bool removed; /* The run under way may still call it. */
    struct GameHook *next;
} GameHook;

void embed_free_hooks(SparWorld *world, bool all)
{
    for (GameHook **link = &world->hooks; *link;) {
        GameHook *hook = *link;
        if (!all && !hook->removed) {
            link = &hook->next;
            continue;
        }
        *link = hook->next;
        allocator_give_back(&world->pack->core->region.allocator, hook);
    }
}

static void run_hook(void *context, int32_t actor, Vec *step)
{
    const GameHook *hook = context;
    SparVec changed = {step->x, step->y, step->z};
    hook->function(hook->context, actor, &changed);
    *step = (Vec){changed.x, changed.y, changed.z};
}

SparStatus spar_world_add_hook(SparWorld *world, int32_t actor, int32_t priority, SparMoveHook hook,
                               void *context)
{
    if (actor < 0 || actor >= world_actor_count(world->core))
        return SPAR_UNKNOWN_ACTOR;
    if (!hook)
        return SPAR_UNKNOWN_HOOK;
    const Allocator *allocator = &world->pack->core->region.allocator;
    GameHook *kept = allocator_take(allocator, sizeof *kept);
    if (!kept)
        return SPAR_OUT_OF_MEMORY;
    if (!world_add_hook(world->core, actor, priority, run_hook, kept)) {
        allocator_give_back(allocator, kept);
        return SPAR_HOOK_REFUSED;
    }
    *kept = (GameHook){hook, context, actor, priority, .next = world->hooks};
    world->hooks = kept;
    return SPAR_OK;
}

SparStatus spar_world_remove_hook(SparWorld *world, int32_t actor, int32_t priority)
{
    for (GameHook *hook = world->hooks; hook; hook = hook->next)
        if (hook->actor == actor && hook->priority == priority)
            hook->removed = true;
    return world_remove_hook(world->core, actor, priority) ? SPAR_OK : SPAR_UNKNOWN_HOOK;
}
