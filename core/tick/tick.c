/* The tick, and the search for the next one on which anything can happen. */
#include "core/bot/bot.h"
#include "core/snapshot/snapshot.h"
#include "core/tick/steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void begin_tick(World *world)
{
    /* gcc clears up to 80 bytes with vector stores, and more with a slow string instruction. */
    enum { HALF = 64 };
    memset(&world->now, 0, HALF);
    memset((char *)&world->now + HALF, 0, sizeof world->now - HALF);
    if (++world->tick > 0) {
        world->event_count = world->ended_shape_count = 0;
    } else {
        world->now.dying = true;
        FOR_ACTORS (world, actor)
            triggers_start(world, actor, NULL);
    }
    if (world->flags & WORLD_EXHAUSTIVE) {
        world->agenda.actors = (DueTicks){world->tick, world->tick, world->tick, world->tick};
        world->agenda.areas = world->tick;
        FOR_ACTORS (world, actor) {
            actor->due = world->agenda.actors;
            actor->controller.cache.until = 0;
        }
    }
}

static Tick next_due(World *world)
{
    DueTicks dues = {TICK_NEVER, TICK_NEVER, TICK_NEVER, TICK_NEVER};
    FOR_ACTORS (world, actor) {
        if (actor->due.input <= world->tick)
            actor->due.input = input_due(world, actor);
        dues.timers = tick_min(dues.timers, actor->due.timers);
        dues.clock = tick_min(dues.clock, actor->due.clock);
        dues.input = tick_min(dues.input, actor->due.input);
        dues.motion = tick_min(dues.motion, actor->due.motion);
    }
    world->agenda.actors = dues;
    const Tick due = tick_min(tick_min(dues.timers, dues.clock), tick_min(dues.input, dues.motion));
    if (due <= world->tick + 1 || world->projectile_count || world->hook_count ||
        world->now.forecasting || (world->flags & WORLD_EXHAUSTIVE) ||
        (world->now.changed && (world->now.polling || world->traits->faces_targets)))
        return world->tick + 1;
    return tick_min(tick_min(due, world->agenda.perception),
                    tick_min(world->agenda.areas, world->agenda.inputs));
}

static void run_timers(World *world)
{
    if (world->agenda.actors.timers <= world->tick)
        timers_run(world);
}

static void run_clocks(World *world)
{
    world->now.step = STEP_CLOCKS;
    if (world->agenda.actors.clock <= world->tick)
        clocks_advance(world);
}

static void run_input(World *world)
{
    world->now.step = STEP_INPUT;
    if (world->agenda.inputs <= world->tick) {
        inputs_receive(world);
        if (world->match->has_bots)
            bots_play(world);
    }
    if (world->traits->faces_targets)
        bodies_face_targets(world);
    if (world->agenda.perception <= world->tick)
        perception_record(world);
    if (world->agenda.actors.input <= world->tick && input_act(world))
        impacts_resolve(world);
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
    if (world->agenda.actors.motion <= world->tick || world->hook_count)
        motion_run(world);
}

static void run_flights(World *world)
{
    world->now.step = STEP_FLIGHTS;
    if (world->projectile_count)
        projectiles_advance(world);
    if (world->agenda.areas <= world->tick || world->agenda.areas_poll || world->now.fresh_areas)
        areas_advance(world);
}

static void run_hits(World *world)
{
    world->now.step = STEP_HITS;
    /* Hurtboxes on bones move with their clips, though nothing else happens. */
    world->now.changed = world->traits->hurtboxes_on_bones;
    if (world->agenda.attacks)
        hitboxes_attack(world);
    if (world->now.deferred)
        impacts_apply(world);
    else
        impacts_resolve(world);
}

static void run_deaths(World *world)
{
    world->now.step = STEP_DEATHS;
    if (world->now.dying)
        deaths_resolve(world);
}

static void finish_tick(World *world)
{
    if (world->now.cleanup)
        runs_clean_up(world);
    if (world->now.ended_flights) {
        projectiles_remove_ended(world);
        areas_remove_ended(world);
    }
    if (world->events)
        motion_forecasts_report(world);
    if (world->now.decided)
        fight_end(world, true);
    else if (world->tick + 1 >= world->match->duration)
        fight_end(world, false);
    else
        world->agenda.next = next_due(world);
}

#ifdef SPAR_VALIDATE
static void validate(const World *world)
{
    const char *broken = world_validate(world);
    if (broken) {
        fprintf(stderr, "After tick %d this no longer holds: %s\n", world->tick, broken);
        abort();
    }
}
#endif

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
#ifdef SPAR_VALIDATE
    validate(world);
#endif
}

static void advance(World *world, Tick limit)
{
    world_spend(world, world->actor_count);
    const Tick end = tick_min(limit, world->match->duration);
    if (world->may_fast_forward && world->tick >= 0 &&
        (world->agenda.actors.motion <= world->tick + 1 || world->projectile_count))
        fast_forward(world, end - 1);
    if (world->agenda.next < end) {
        world->tick = tick_max(world->tick, world->agenda.next - 1);
        run_tick(world);
        return;
    }
    world->tick = end - 1;
    world->event_count = world->ended_shape_count = 0;
    if (end == world->match->duration)
        fight_end(world, false);
}

/* A function that calls setjmp is optimised less, so this must stay out of its caller. */
__attribute__((noinline)) void ticks_run(World *world, Tick limit, bool once)
{
    while (!world->fight.over && world->tick + 1 < limit) {
        advance(world, limit);
        if (once)
            return;
    }
}

void world_stop(World *world)
{
    if (!world->fight.over)
        fight_end(world, false);
}

bool world_over(const World *world)
{
    return world->fight.over;
}

Tick world_ticks(const World *world)
{
    return world->tick + 1;
}
