/* Step 1. Resources and single charges need no timer: they are worked out on reading. */
#include "core/combat/combat.h"
#include "core/skill/skills.h"

static void run_out(World *world, Actor *actor)
{
    actor->due.timers = actor->expires;
    const Tick buffs_due = buffs_expire(world, actor);
    if (actor->recharge_due <= world->tick)
        cooldowns_recharge(world, actor);
    actor->due.timers = tick_min(actor->due.timers, tick_min(buffs_due, actor->recharge_due));
    stun_run_out(world, actor);
    if (actor->expires <= world->tick) {
        actor->hp = 0;
        world->now.dying = true;
    }
}

void timers_run(World *world)
{
    FOR_ACTORS (world, actor)
        if (actor->due.timers <= world->tick)
            buffs_pulse(world, actor);
    impacts_settle(world);
    /* A pulse's trigger may have freed anyone. */
    FOR_ACTORS (world, actor)
        if (actor->due.timers <= world->tick || world->now.firings)
            run_out(world, actor);
    impacts_settle(world);
    if (world->now.dying)
        deaths_settle(world);
}
