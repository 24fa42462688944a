/* Starts and runs a world's fight, and abandons the world if its pack's Stop asks for that. */
#include "core/combat/combat.h"
#include "core/motion/bodies.h"
#include "core/world/world.h"

#include <string.h>

static void start_fight(World *world)
{
    const Match *match = world->match;
    /* Actors enter as on tick 0, so that their resources regenerate from that tick. */
    world->tick = 0;
    world->projectile_count = world->area_count = world->live_count = 0;
    world->fight = (FightState){.winner = NONE, .buff_pool.free = NONE, .record_pool.free = NONE};
    world->agenda = (Agenda){.areas = TICK_NEVER};
    world->now = (TickScratch){0};
    world->event_count = world->ended_shape_count = 0;
    actors_set_count(world, match->actors.count);
    for (int32_t i = 0; i < match->actors.count; i++)
        actor_spawn(world, actor_at(world, i), &match->actors.items[i], NULL);
    living_refresh(world);
    world->tick = -1;
    perception_clear(world);
}

/* Half a tick breaks the state's invariants, so the actors start anew. Whatever still reads the
 * world then finds a sound one. */
static void abandon(World *world, Tick tick)
{
    world->escape = NULL;
    world->abandoned = true;
    memset(world->pushes, 0, (size_t)world->layout.actors * sizeof(PushTotal));
    start_fight(world);
    world->tick = tick;
    world->fight.over = true;
}

void world_reset(World *world, uint64_t seed)
{
    jmp_buf escape;
    world->seed = seed;
    world->abandoned = false;
    if (setjmp(escape)) {
        abandon(world, -1);
        return;
    }
    world->escape = &escape;
    start_fight(world);
    world->escape = NULL;
}

static void run_stoppably(World *world, Tick limit, bool once)
{
    jmp_buf escape;
    if (setjmp(escape)) {
        abandon(world, world->tick);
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
