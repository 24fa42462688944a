/* Queues the triggers that an event sets off. Any system may report an event here. The combat
 * system fires the queue once the present round of impacts has been applied. */
#pragma once

#include "core/scope/scope.h"

typedef struct QueuedTrigger {
    const Trigger *trigger;
    Scope scope;
    TriggerChain chain;
} QueuedTrigger;

static inline bool triggers_in_use(const World *world, TriggerOn on)
{
    return world->traits->trigger_kinds & 1U << on;
}

/* Tells all of an actor's triggers, and those of the projectile or area behind `cause`. */
void triggers_notify(TriggerOn on, Actor *bearer, Actor *other, const Scope *cause);
/* Tells one definition's own triggers, which run in `scope`. */
void triggers_notify_own(TriggerOn on, Triggers triggers, const Scope *scope);
void triggers_start(World *world, Actor *actor, const TriggerChain *chain);
void triggers_reset(const World *world, Actor *actor);

static inline void chain_copy(TriggerChain *to, const TriggerChain *from)
{
    if (from)
        *to = *from;
    else
        to->count = 0;
}
