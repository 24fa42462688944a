/* The tick, and the search for the next one on which anything can happen. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/policy/policy.h"
#include "core/skill/skills.h"

#include <string.h>

static void begin_tick(World *world)
{
    memset(&world->now, 0, sizeof world->now);
    if (++world->tick > 0) {
        world->event_count = world->glimpse_count = 0;
    } else {
        world->now.dying = true;
        FOR_ACTORS (world, actor)
            triggers_start(world, actor, NULL);
    }
    if (world->flags & WORLD_EXHAUSTIVE) {
        world->areas_due = world->tick;
        FOR_ACTORS (world, actor)
            actor->timer_due = actor->clock_due = actor->motion_due = world->tick;
    }
}

static Tick next_due(const World *world)
{
    const Tick next = world->tick + 1;
    if (world->projectile_count || world->layout.sight_rows || world->hook_count ||
        world->now.heralding || (world->flags & WORLD_EXHAUSTIVE) ||
        (world->now.stirred && (world->now.watchful || world->plan->faces_targets)))
        return next;
    Tick due = tick_min(world->areas_due, input_due(world));
    FOR_ACTORS (world, actor) {
        due = tick_min(due,
                       tick_min(actor->timer_due, tick_min(actor->clock_due, actor->motion_due)));
        if (due <= next || actor->request_count || actor->controls_changed)
            return next;
        due = tick_min(due, policy_due(world, actor));
    }
    return due;
}

static void finish_tick(World *world)
{
    world->now.step = STEP_DEATHS;
    if (world->now.dying)
        deaths_settle(world);
    if (world->now.tidy)
        runs_tidy(world);
    if (world->now.ended_flights) {
        projectiles_tidy(world);
        areas_tidy(world);
    }
    if (world->events)
        heralds_announce(world);
    if (world->now.decided || world->tick + 1 >= world->pack->duration)
        fight_end(world, world->now.decided);
    else
        world->due = next_due(world);
}

static void run_tick(World *world)
{
    begin_tick(world);
    timers_run(world);
    clocks_advance(world);
    input_take(world);
    timeline_fire(world);
    motion_run(world);
    flights_advance(world);
    hits_land(world);
    finish_tick(world);
}

void world_advance(World *world, Tick limit)
{
    if (world->over || limit <= world->tick + 1)
        return;
    const Tick end = tick_min(limit, world->pack->duration);
    if (world->due < end) {
        world->tick = tick_max(world->tick, world->due - 1);
        run_tick(world);
        return;
    }
    world->tick = end - 1;
    world->event_count = world->glimpse_count = 0;
    if (end == world->pack->duration)
        fight_end(world, false);
}

void world_step(World *world)
{
    world_advance(world, world->tick + 2);
}

void world_run(World *world, Tick limit)
{
    while (!world->over && world->tick + 1 < limit)
        world_advance(world, limit);
}

void world_stop(World *world)
{
    if (!world->over)
        fight_end(world, false);
}

const Pack *world_pack(const World *world)
{
    return world->pack;
}

bool world_over(const World *world)
{
    return world->over;
}

Tick world_ticks(const World *world)
{
    return world->tick + 1;
}
