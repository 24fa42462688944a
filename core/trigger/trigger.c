/* A trigger is queued at most once for each bearer in one chain of reactions. */
#include "core/trigger/trigger.h"

#include <string.h>

static bool in_chain(const TriggerChain *chain, const Trigger *trigger, const Actor *bearer)
{
    for (int32_t i = 0; chain && i < chain->count; i++)
        if (chain->links[i].trigger == trigger->index && chain->links[i].bearer == bearer->index)
            return true;
    return false;
}

static void gather(const Trigger *trigger, const Scope *scope)
{
    World *world = scope->world;
    if (in_chain(scope->chain, trigger, scope->self))
        return;
    if (world->now.triggers == world->layout.triggers) {
        world_warn(world, WARN_EFFECTS);
        return;
    }
    QueuedTrigger *queued = &world->triggers[world->now.triggers++];
    queued->trigger = trigger;
    queued->scope = *scope;
    queued->scope.landed = queued->waits = queued->done = false;
    queued->occasion = world->now.occasions;
    chain_copy(&queued->chain, scope->chain);
    queued->scope.chain = &queued->chain;
}

static void gather_all(TriggerOn on, Triggers triggers, const Scope *scope)
{
    for (int32_t i = 0; i < triggers.count; i++)
        if (triggers.items[i].on == on)
            gather(&triggers.items[i], scope);
}

void triggers_notify_own(TriggerOn on, Triggers triggers, const Scope *scope)
{
    scope->world->now.occasions++;
    gather_all(on, triggers, scope);
}

static void notify_in(TriggerOn on, Triggers triggers, Scope *scope, Actor *other,
                      const Scope *cause)
{
    scope->target = other;
    scope->event = cause->event;
    scope->chain = cause->chain;
    scope->travelled = cause->travelled;
    gather_all(on, triggers, scope);
}

static void notify_windows(TriggerOn on, Actor *bearer, const SkillRun *run, Actor *other,
                           const Scope *cause)
{
    for (uint64_t open = RUN_OPEN(run, triggers); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        Scope scope;
        scope_init_run(&scope, cause->world, bearer, run, item->from);
        notify_in(on, (Triggers){(Trigger *)&item->trigger, 1}, &scope, other, cause);
    }
}

static void scope_init_character(Scope *scope, World *world, Actor *actor)
{
    scope_init(scope, world, actor, NULL);
    scope->origin = origin_of_character(world);
}

void triggers_notify_carrier(TriggerOn on, Actor *other, const Scope *cause)
{
    cause->world->now.occasions++;
    if (!cause->own_triggers)
        return;
    Scope scope = *cause;
    notify_in(on, *cause->own_triggers, &scope, other, cause);
}

void triggers_notify(TriggerOn on, Actor *bearer, Actor *other, const Scope *cause)
{
    World *world = cause->world;
    if (!triggers_in_use(world, on))
        return;
    if ((on == ON_HIT || on == ON_BLOCKED || on == ON_KILL) && bearer == cause->self)
        triggers_notify_carrier(on, other, cause);
    else
        world->now.occasions++;
    if (!bearer->alive)
        return;
    Scope scope;
    scope_init_character(&scope, world, bearer);
    notify_in(on, bearer->character->triggers, &scope, other, cause);
    FOR_BUFFS (world, bearer, instance) {
        if (!instance->buff->triggers.count)
            continue;
        scope_init_buff(&scope, world, bearer, instance);
        notify_in(on, instance->buff->triggers, &scope, other, cause);
    }
    notify_windows(on, bearer, &bearer->skills.finishing, other, cause);
    notify_windows(on, bearer, &bearer->skills.run, other, cause);
}

void triggers_cancel(World *world, const Actor *bearer, const Buff *buff, const Actor *source)
{
    for (int32_t i = world->now.triggers_done; i < world->now.triggers; i++) {
        QueuedTrigger *queued = &world->triggers[i];
        const Scope *scope = &queued->scope;
        queued->done |= scope->self == bearer && scope->buff == buff && scope->source == source &&
                        queued->trigger->on != ON_START && queued->trigger->on != ON_END;
    }
}

void triggers_start(World *world, Actor *actor, const TriggerChain *chain)
{
    if (!actor->character->triggers.count)
        return;
    Scope scope;
    scope_init_character(&scope, world, actor);
    scope.target = actor_target(world, actor);
    scope.chain = chain;
    triggers_notify_own(ON_START, actor->character->triggers, &scope);
}

void triggers_reset(const World *world, Actor *actor)
{
    memset(ACTOR_ARRAY(Tick, world, actor, trigger_dues), 0,
           (size_t)world->pack->trigger_count * sizeof(Tick));
}
