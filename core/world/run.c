/* Runs a world's ticks, and abandons the world if its pack's Stop asks for that. */
#include "core/state/state.h"
#include "core/world/world.h"

/* Half a tick breaks the state's invariants, so the actors start anew. Whatever still reads the
 * world then finds a sound one. */
static void abandon(World *world)
{
    const Tick tick = world->tick;
    world_reset(world, world->seed);
    world->tick = tick;
    world->fight.over = world->abandoned = true;
}

static void run_stoppably(World *world, Tick limit, bool once)
{
    jmp_buf escape;
    if (setjmp(escape)) {
        world->escape = NULL;
        abandon(world);
        return;
    }
    world->escape = &escape;
    ticks_run(world, limit, once);
    world->escape = NULL;
}

void world_step(World *world)
{
    run_stoppably(world, world->tick + 2, true);
}

void world_advance(World *world, Tick limit)
{
    run_stoppably(world, limit, true);
}

void world_run(World *world, Tick limit)
{
    run_stoppably(world, limit, false);
}

bool world_abandoned(const World *world)
{
    return world->abandoned;
}
