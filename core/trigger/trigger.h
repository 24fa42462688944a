/* Queues the triggers that an event sets off. Any system may report an event here. The combat
 * system fires the queue once the present round of impacts has been applied. */
#pragma once

#include "core/scope/scope.h"

typedef struct QueuedTrigger {
    const Trigger *trigger;
    Scope scope;
    TriggerChain chain;
    int32_t occasion; /* The triggers that one event sets off for one bearer share this number. */
    bool waits, done;
} QueuedTrigger;

static inline bool triggers_in_use(const World *world, TriggerOn on)
{
    return world->traits->trigger_kinds & 1U << on;
}

/* Tells all of an actor's triggers, and those of the projectile or area behind `cause`. */
void triggers_notify(TriggerOn on, Actor *bearer, Actor *other, const Scope *cause);
/* Tells only the triggers of the projectile or area behind `cause`. */
void triggers_notify_carrier(TriggerOn on, Actor *other, const Scope *cause);
/* Tells one definition's own triggers, which run in `scope`. */
void triggers_notify_own(TriggerOn on, Triggers triggers, const Scope *scope);
/* Drops the queued triggers of a buff that has been used up, but for its `start` and its `end`. */
void triggers_cancel(World *world, const Actor *bearer, const Buff *buff, const Actor *source);
void triggers_start(World *world, Actor *actor, const TriggerChain *chain);
void triggers_reset(const World *world, Actor *actor);

static inline void chain_copy(TriggerChain *to, const TriggerChain *from)
{
    if (from)
        *to = *from;
    else
        to->count = 0;
}
