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
        world->dues = (Dues){world->tick, world->tick, world->tick, world->tick};
        world->areas_due = world->tick;
        FOR_ACTORS (world, actor) {
            actor->due = world->dues;
            actor->conviction.until = 0;
        }
    }
}

static Tick next_due(World *world)
{
    Dues dues = {TICK_NEVER, TICK_NEVER, TICK_NEVER, TICK_NEVER};
    FOR_ACTORS (world, actor) {
        if (actor->due.input <= world->tick)
            actor->due.input = input_due(world, actor);
        dues.timers = tick_min(dues.timers, actor->due.timers);
        dues.clock = tick_min(dues.clock, actor->due.clock);
        dues.input = tick_min(dues.input, actor->due.input);
        dues.motion = tick_min(dues.motion, actor->due.motion);
    }
    world->dues = dues;
    const Tick due = tick_min(tick_min(dues.timers, dues.clock), tick_min(dues.input, dues.motion));
    if (due <= world->tick + 1 || world->projectile_count || world->hook_count ||
        world->now.heralding || (world->flags & WORLD_EXHAUSTIVE) ||
        (world->now.stirred && (world->now.watchful || world->plan->faces_targets)))
        return world->tick + 1;
    return tick_min(tick_min(due, world->sight_due), tick_min(world->areas_due, world->script_due));
}

static void run_timers(World *world)
{
    if (world->dues.timers <= world->tick)
        timers_run(world);
}

static void run_clocks(World *world)
{
    world->now.step = STEP_CLOCKS;
    if (world->dues.clock <= world->tick)
        clocks_advance(world);
}

static void run_input(World *world)
{
    world->now.step = STEP_INPUT;
    if (world->script_due <= world->tick)
        input_receive(world);
    if (world->plan->faces_targets)
        bodies_face_targets(world);
    if (world->sight_due <= world->tick)
        sights_record(world);
    if (world->dues.input <= world->tick)
        input_act(world);
}

static void run_timeline(World *world)
{
    world->now.step = STEP_TIMELINE;
    if (world->now.entered)
        timeline_fire(world);
}

static void run_motion(World *world)
{
    world->now.step = STEP_MOTION;
    if (world->dues.motion <= world->tick || world->hook_count)
        motion_run(world);
}

static void run_flights(World *world)
{
    world->now.step = STEP_FLIGHTS;
    if (world->projectile_count)
        projectiles_advance(world);
    if (world->areas_due <= world->tick || world->areas_watch || world->now.fresh_areas)
        areas_advance(world);
}

static void run_hits(World *world)
{
    world->now.step = STEP_HITS;
    world->now.stirred = false;
    if (world->strikers)
        hitboxes_strike(world);
    if (world->now.pending)
        effects_run_pending(world);
    impacts_settle(world);
}

static void run_deaths(World *world)
{
    world->now.step = STEP_DEATHS;
    if (world->now.dying)
        deaths_settle(world);
}

static void finish_tick(World *world)
{
    if (world->now.tidy)
        runs_tidy(world);
    if (world->now.ended_flights) {
        projectiles_tidy(world);
        areas_tidy(world);
    }
    if (world->events)
        heralds_announce(world);
    if (world->now.decided || world->tick + 1 >= world->match->duration)
        fight_end(world, world->now.decided);
    else
        world->due = next_due(world);
}

static void run_tick(World *world)
{
    begin_tick(world);
    run_timers(world);
    run_clocks(world);
    run_input(world);
    run_timeline(world);
    run_motion(world);
    run_flights(world);
    run_hits(world);
    run_deaths(world);
    finish_tick(world);
}

void world_advance(World *world, Tick limit)
{
    if (world->over || limit <= world->tick + 1)
        return;
    const Tick end = tick_min(limit, world->match->duration);
    if (world->may_cruise && world->tick >= 0 &&
        (world->dues.motion <= world->tick + 1 || world->projectile_count))
        world_cruise(world, end - 1);
    if (world->due < end) {
        world->tick = tick_max(world->tick, world->due - 1);
        run_tick(world);
        return;
    }
    world->tick = end - 1;
    world->event_count = world->glimpse_count = 0;
    if (end == world->match->duration)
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

const Match *world_match(const World *world)
{
    return world->match;
}

bool world_over(const World *world)
{
    return world->over;
}

Tick world_ticks(const World *world)
{
    return world->tick + 1;
}
