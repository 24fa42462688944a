#include "core/status/status.h"

void actor_recover_if_free(World *world, Actor *actor)
{
    if (actor_stunned(actor))
        return;
    actor->status.combo_hits = 0;
    actor_wake_input(world, actor);
    if (actor->input.steering || actor->input.controls.held || actor->body.state != STATE_IDLE)
        actor_wake_body(world, actor);
    if (!actor->status.recovering)
        return;
    actor->status.recovering = false;
    history_add(world, EVENT_STUN_END, actor, 0);
    if (world->events)
        event_add(world, EVENT_STUN_END, actor, NO_CAST);
}

/* Gives the first tick to come on which one of the actor's stuns can be over. */
Tick stuns_due(const World *world, const Actor *actor)
{
    const ReactionState *reaction = &actor->body.reaction;
    Tick until = actor->status.stuns & TIMED_STUNS ? actor->status.stun_until : TICK_NEVER;
    if (actor->status.stuns & STUNNED_BY_REACTION)
        until = tick_min(
            until, reaction->stage == STAGE_FLIGHT ? reaction->start + reaction->duration : 0);
    if (actor->status.stuns & STUNNED_BY_GRAB)
        until = tick_min(until, actor->body.grab.until);
    return tick_max(actor->status.stuns ? until + actor->status.frozen_total : 0, world->tick + 1);
}

void stuns_set(World *world, Actor *actor, unsigned stuns)
{
    if (!actor->status.stuns != !stuns)
        tally_time(world, actor, &tally_of(world, actor)->stunned_ticks, stuns);
    actor->status.stuns = (uint8_t)stuns;
    actor_wake_input(world, actor);
    actor->status.recovering |= stuns && actor->alive;
    /* `stun_end` is reported on a tick on which the actor can act. From step 3 on, that is the next
     * tick. */
    if (actor->alive && world->now.step == STEP_CLOCKS)
        actor_recover_if_free(world, actor);
    if (actor->alive)
        actor->due.timers = tick_min(actor->due.timers, stuns_due(world, actor));
}

void hitstop_begin(World *world, Actor *actor, Tick ticks)
{
    const Tick added = world->tick + ticks - tick_max(world->tick, actor->status.frozen_until);
    if (added <= 0)
        return;
    if (actor->status.frozen_until < world->tick)
        actor->status.frozen_from = world->tick + 1;
    actor->status.frozen_until = world->tick + ticks;
    actor->status.frozen_total += added;
    if (world->traits->faces_targets)
        actor_wake_body(world, actor);
    if (actor->due.clock != TICK_NEVER && actor->due.clock > world->tick)
        actor->due.clock += added;
}

void status_reset(Actor *actor)
{
    actor->status = (Status){.frozen_until = NONE, .stunned_on = NONE};
}
