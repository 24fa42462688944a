/* Lets a grabbed body go. combat/grab.c starts grabs and throws. */
#include "core/motion/motion.h"

/* Gives the event, or null where nobody watches. */
Event *grab_report(World *world, EventType type, const Actor *victim)
{
    Actor *holder = actor_at(world, victim->body.grab.holder);
    history_add(world, type, holder, (uint64_t)victim->index);
    if (!world->events)
        return NULL;
    Event *event = event_add(world, type, holder, victim->body.grab.cast);
    event->target = victim->index;
    return event;
}

void grab_end(World *world, Actor *victim, GrabEndReason reason)
{
    Event *event = grab_report(world, EVENT_GRAB_END, victim);
    if (event)
        event->grab_end.reason = reason;
    actor_at(world, victim->body.grab.holder)->body.grab.holding = NONE;
    victim->body.grab.holder = NONE;
    victim->body.grab.broken = false;
    victim->body.grab.pairing = NULL;
    stuns_set(world, victim, victim->status.stuns & ~(unsigned)STUNNED_BY_GRAB);
    body_let_go(world, victim);
}

void grab_end_with_cast(World *world, const Actor *holder, int32_t cast)
{
    Actor *victim = actor_at(world, holder->body.grab.holding);
    if (victim->body.grab.ends_with == cast)
        grab_end(world, victim, GRAB_RELEASED);
}

void grabs_release(World *world, Actor *actor)
{
    if (actor->body.grab.holding != NONE)
        grab_end(world, actor_at(world, actor->body.grab.holding), GRAB_RELEASED);
    if (actor->body.grab.holder != NONE)
        grab_end(world, actor, GRAB_RELEASED);
}
