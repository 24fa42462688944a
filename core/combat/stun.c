/* What keeps an actor from acting: hitstun, blockstun, hitstop and control. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

enum { HINDER_STUNS = HINDER_HITSTUN | HINDER_BLOCKSTUN };

static void recover_if_free(World *world, Actor *actor)
{
    if (actor_stunned(actor))
        return;
    actor->combo_hits = 0;
    actor_wake(world, actor);
    if (actor->steering || actor->controls.held || actor->body.state != STATE_IDLE)
        actor_stir(world, actor);
    if (!actor->recovering)
        return;
    actor->recovering = false;
    world_fold(world, EVENT_STUN_END, actor, 0);
    if (world->events)
        event_add(world, EVENT_STUN_END, actor, NO_CAST);
}

/* The first tick to come on which what hinders it can be over. */
static Tick free_by(const World *world, const Actor *actor)
{
    const Knock *knock = &actor->body.knock;
    Tick until = actor->hindrance & HINDER_STUNS ? actor->stun_until : TICK_NEVER;
    if (actor->hindrance & HINDER_REACTION)
        until = tick_min(until, knock->stage == KNOCK_FLIGHT ? knock->start + knock->duration : 0);
    if (actor->hindrance & HINDER_GRAB)
        until = tick_min(until, actor->grab.until);
    return tick_max(actor->hindrance ? until + actor->frozen_total : 0, world->tick + 1);
}

void hindrance_set(World *world, Actor *actor, unsigned hindrance)
{
    if (!actor->hindrance != !hindrance)
        tally_time(world, actor, &tally_of(world, actor)->stunned_ticks, hindrance);
    actor->hindrance = (uint8_t)hindrance;
    actor_wake(world, actor);
    actor->recovering |= hindrance && actor->alive;
    /* `stun_end` comes on a tick on which it can act: from step 3 on, that is the next. */
    if (actor->alive && world->now.step == STEP_CLOCKS)
        recover_if_free(world, actor);
    if (actor->alive)
        actor->due.timers = tick_min(actor->due.timers, free_by(world, actor));
}

void stun_run_out(World *world, Actor *actor)
{
    const Tick now = actor_time(world, actor), due = actor->due.timers;
    if (actor->hindrance && !actor_frozen(world, actor)) {
        unsigned left = actor->hindrance;
        if (now >= actor->stun_until)
            left &= ~(unsigned)HINDER_STUNS;
        if ((left & HINDER_REACTION) && !knock_holds(world, actor))
            left &= ~(unsigned)HINDER_REACTION;
        hindrance_set(world, actor, left);
        if ((left & HINDER_GRAB) && now >= actor->grab.until)
            grab_end(world, actor, GRAB_RELEASED);
    }
    actor->due.timers = actor->hindrance ? tick_min(due, free_by(world, actor)) : due;
    if (actor->recovering || actor->combo_hits)
        recover_if_free(world, actor);
}

static void freeze(World *world, Actor *actor, Tick ticks)
{
    const Tick added = world->tick + ticks - tick_max(world->tick, actor->frozen_until);
    if (added <= 0)
        return;
    if (actor->frozen_until < world->tick)
        actor->frozen_from = world->tick + 1;
    actor->frozen_until = world->tick + ticks;
    actor->frozen_total += added;
    if (world->plan->faces_targets)
        actor_stir(world, actor);
    if (actor->due.clock != TICK_NEVER && actor->due.clock > world->tick)
        actor->due.clock += added;
}

/* Of several stuns on one tick the longest counts; on a later tick, the new one. */
static void stun(World *world, Actor *victim, const Blow *blow)
{
    const Tick until = actor_time(world, victim) + blow->stun;
    unsigned hindrance = victim->hindrance;
    if (victim->stunned_on != world->tick) {
        victim->stun_until = until;
        hindrance &= ~(unsigned)HINDER_STUNS;
    }
    victim->stunned_on = world->tick;
    victim->stun_until = tick_max(victim->stun_until, until);
    if (blow->stun)
        hindrance |= blow->blocked ? HINDER_BLOCKSTUN : HINDER_HITSTUN;
    hindrance_set(world, victim, hindrance);
    run_stop(world, victim, SKILL_INTERRUPTED);
    if (victim->grab.holding != NONE)
        grab_end(world, actor_at(world, victim->grab.holding), GRAB_RELEASED);
}

void stun_land(World *world, Impact *impact)
{
    const Blow *blow = &impact->blow;
    Actor *victim = impact->subject;
    const bool melee = !impact->scope.place && impact->dealer->alive;
    if (blow->hitstop && melee)
        freeze(world, impact->dealer, blow->hitstop);
    if (!victim->alive)
        return;
    if (blow->hitstop)
        freeze(world, victim, blow->hitstop);
    if (!blow->blocked && !victim->body.grounded)
        victim->juggle_hits++;
    if (blow->stun || blow->knock.reaction)
        stun(world, victim, blow);
    if (blow->knock.reaction)
        knock_begin(world, victim, &blow->knock, cast_of_origin(&impact->scope.origin));
    if (blow->shove.ticks_left)
        shove_begin(world, victim, blow->shove, melee ? impact->dealer : NULL,
                    cast_of_origin(&impact->scope.origin));
    if (!blow->blocked && actor_stunned(victim))
        victim->combo_hits++;
}

void control_take_hold(World *world, Actor *actor)
{
    const Skill *skill = actor->run.skill;
    if (!skill || !(actor->control & (CONTROL_STUN | CONTROL_SILENCE)))
        return;
    const int32_t frame = run_frame(world, actor);
    if (!skill->commit || frame < skill->commit || (skill->free && frame >= skill->free))
        run_stop(world, actor, SKILL_INTERRUPTED);
}

void control_refresh(World *world, Actor *actor)
{
    unsigned control = 0;
    FOR_BUFFS (world, actor, instance)
        control |= instance->buff->control;
    for (int i = 0; i < 3; i++)
        if ((control ^ actor->control) & 1U << i)
            tally_time(world, actor, &tally_of(world, actor)->control_ticks[i], control & 1U << i);
    if (control != actor->control && actor->alive)
        actor->due.timers = tick_min(actor->due.timers, world->tick + 1);
    actor->control = (uint8_t)control;
    actor_wake(world, actor);
    actor_stir(world, actor);
    control_take_hold(world, actor);
    if ((control & CONTROL_STUN) && actor->grab.holding != NONE && !actor->run.skill)
        grab_end(world, actor_at(world, actor->grab.holding), GRAB_RELEASED);
}
