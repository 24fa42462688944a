/* Applies hitstun, blockstun, hitstop and crowd control, and ends stuns on time. */
#include "core/combat/combat.h"

void stun_run_out(World *world, Actor *actor)
{
    const Tick now = actor_time(world, actor), due = actor->due.timers;
    if (actor->status.stuns && !actor_frozen(world, actor)) {
        unsigned left = actor->status.stuns;
        if (now >= actor->status.stun_until)
            left &= ~(unsigned)TIMED_STUNS;
        if ((left & STUNNED_BY_REACTION) && !reaction_stuns(world, actor))
            left &= ~(unsigned)STUNNED_BY_REACTION;
        stuns_set(world, actor, left);
        if ((left & STUNNED_BY_GRAB) && now >= actor->body.grab.until)
            grab_end(world, actor, GRAB_RELEASED);
    }
    actor->due.timers = actor->status.stuns ? tick_min(due, stuns_due(world, actor)) : due;
    if (actor->status.recovering || actor->status.combo_hits)
        actor_recover_if_free(world, actor);
}

/* Of several stuns on one tick, the longest counts. A stun on a later tick replaces the old one. */
static void stun(World *world, Actor *victim, const DamageResult *damage)
{
    const Tick until = actor_time(world, victim) + damage->stun;
    unsigned stuns = victim->status.stuns;
    if (victim->status.stunned_on != world->tick) {
        victim->status.stun_until = until;
        stuns &= ~(unsigned)TIMED_STUNS;
    }
    victim->status.stunned_on = world->tick;
    victim->status.stun_until = tick_max(victim->status.stun_until, until);
    if (damage->stun)
        stuns |= damage->blocked ? STUNNED_BY_BLOCK : STUNNED_BY_HIT;
    stuns_set(world, victim, stuns);
    run_stop(world, victim, SKILL_INTERRUPTED);
    if (victim->body.grab.holding != NONE)
        grab_end(world, actor_at(world, victim->body.grab.holding), GRAB_RELEASED);
}

static bool is_melee(const Impact *impact)
{
    return !impact->scope.place && impact->dealer->alive;
}

void stun_apply(World *world, Impact *impact)
{
    const DamageResult *damage = &impact->damage;
    Actor *victim = impact->subject;
    if (damage->hitstop && is_melee(impact))
        hitstop_begin(world, impact->dealer, damage->hitstop);
    if (!victim->alive)
        return;
    if (damage->hitstop)
        hitstop_begin(world, victim, damage->hitstop);
    if (damage->stun || damage->reaction.stage)
        stun(world, victim, damage);
}

void knock_apply(World *world, Impact *impact)
{
    const DamageResult *damage = &impact->damage;
    Actor *victim = impact->subject;
    if (!victim->alive)
        return;
    if (victim->character->shows_hits)
        flinch_note(world, impact);
    if (damage->reaction.stage)
        reaction_begin(world, victim, damage->reaction, impact->dealer,
                       cast_of_origin(&impact->scope.origin));
    if (damage->pushback.ticks_left)
        pushback_begin(world, victim, damage->pushback, is_melee(impact) ? impact->dealer : NULL,
                       cast_of_origin(&impact->scope.origin));
}

void crowd_control_refresh(World *world, Actor *actor)
{
    unsigned control = 0;
    FOR_BUFFS (world, actor, instance)
        control |= instance->buff->control;
    for (int i = 0; i < 3; i++)
        if ((control ^ actor->status.crowd_control) & 1U << i)
            tally_time(world, actor, &tally_of(world, actor)->control_ticks[i], control & 1U << i);
    if (control != actor->status.crowd_control && actor->alive)
        actor->due.timers = tick_min(actor->due.timers, world->tick + 1);
    actor->status.crowd_control = (uint8_t)control;
    actor_wake_input(world, actor);
    actor_wake_body(world, actor);
    run_yield_to_crowd_control(world, actor);
    if ((control & CONTROL_STUN) && actor->body.grab.holding != NONE && !actor->skills.run.skill)
        grab_end(world, actor_at(world, actor->body.grab.holding), GRAB_RELEASED);
}
