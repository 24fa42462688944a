/* Step 1: pulses buffs, and ends buffs, stuns, cooldowns and summons whose time has run out. */
#include "core/tick/steps.h"

static void run_out(World *world, Actor *actor)
{
    if (actor->skills.recharge_due <= world->tick)
        cooldowns_recharge(world, actor);
    actor->due.timers = tick_min(actor->combat.expires,
                                 tick_min(buffs_due(world, actor), actor->skills.recharge_due));
    stun_run_out(world, actor);
    if (actor->combat.expires <= world->tick) {
        actor->hp = 0;
        world->now.dying = true;
    }
}

void timers_run(World *world)
{
    FOR_ACTORS (world, actor)
        if (actor->due.timers <= world->tick)
            buffs_pulse(world, actor);
    impacts_resolve(world);
    attributes_hold_caps(world);
    FOR_ACTORS (world, actor)
        if (actor->due.timers <= world->tick)
            buffs_expire(world, actor);
    attributes_enforce_caps(world);
    /* A pulse's trigger may have ended any actor's stun. */
    FOR_ACTORS (world, actor)
        if (actor->alive && (actor->due.timers <= world->tick || world->now.triggers))
            run_out(world, actor);
    impacts_resolve(world);
    if (world->now.dying)
        deaths_resolve(world);
}
