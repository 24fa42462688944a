/* The buffs that an actor bears: their pulses, their removal and their ends. */
#include "core/combat/combat.h"

double period_of(Scope *scope, const Duration *period)
{
    const double ticks = scope_number(scope, period);
    if (ticks >= PERIOD_MIN)
        return ticks;
    world_warn(scope->world, WARN_PERIOD);
    return PERIOD_MIN;
}

BuffInstance *buff_first(const World *world, const Actor *bearer, const Buff *buff)
{
    FOR_BUFFS (world, bearer, instance)
        if (instance->buff == buff)
            return instance;
    return NULL;
}

BuffInstance *buff_held(const World *world, const Actor *bearer, const Buff *buff, int32_t source)
{
    FOR_BUFFS (world, bearer, instance)
        if (instance->buff == buff && instance->lingers != NONE &&
            (buff->shared || instance->source == source))
            return instance;
    return NULL;
}

bool actor_immune(const World *world, const Actor *actor, const EventFacts *against)
{
    FOR_BUFFS (world, actor, instance)
        if (instance->buff->immune.count && event_has_any(against, instance->buff->immune))
            return true;
    return false;
}

/* Gives the event, or null where nobody watches. */
static Event *record(World *world, EventType type, Actor *bearer, const BuffInstance *instance)
{
    history_add(world, type, bearer, instance->buff->key + (uint64_t)instance->stacks);
    if (!world->events)
        return NULL;
    Event *event = event_add(world, type, bearer, instance->cast);
    event->target = instance->source;
    return event;
}

void buff_report(World *world, EventType type, Actor *bearer, const BuffInstance *instance)
{
    Event *event = record(world, type, bearer, instance);
    if (event)
        event->buff = (BuffEvent){
            .buff = instance->buff, .instance = instance->instance, .stacks = instance->stacks};
}

void buff_refresh_bearer(World *world, Actor *bearer, const Buff *buff)
{
    for (int32_t i = 0; i < buff->modifiers.count; i++)
        attribute_refresh(world, bearer, buff->modifiers.items[i].attribute);
    if (buff->control)
        crowd_control_refresh(world, bearer);
}

void buff_notify(World *world, TriggerOn on, Actor *bearer, const BuffInstance *instance,
                 const TriggerChain *chain)
{
    if (!instance->buff->triggers.count)
        return;
    Scope scope;
    scope_init_buff(&scope, world, bearer, instance);
    scope.chain = chain;
    triggers_notify_own(on, instance->buff->triggers, &scope);
}

/* A chain fires a trigger once for each bearer, to stop loops. An instance from an earlier tick can
 * be no part of a loop, so its end counts even if the end of another instance has caused it. */
static void notify_end(World *world, Actor *bearer, const BuffInstance *instance,
                       const TriggerChain *chain)
{
    const Triggers own = instance->buff->triggers;
    if (!own.count)
        return;
    TriggerChain rest = {0};
    for (int32_t i = 0; chain && i < chain->count; i++) {
        bool repeats = false;
        for (int32_t j = 0; j < own.count && instance->started < world->tick; j++)
            repeats |= own.items[j].on == ON_END && own.items[j].index == chain->links[i].trigger;
        if (!repeats || chain->links[i].bearer != bearer->index)
            rest.links[rest.count++] = chain->links[i];
    }
    buff_notify(world, ON_END, bearer, instance, &rest);
}

void buff_end(World *world, Actor *bearer, BuffInstance *instance, BuffEndReason reason,
              const TriggerChain *chain)
{
    int32_t *link = &bearer->combat.buffs;
    while (buff_at(world, *link) != instance)
        link = &buff_at(world, *link)->next;
    const int32_t index = *link;
    *link = instance->next;
    Event *event = record(world, EVENT_BUFF_END, bearer, instance);
    if (event)
        event->buff_end = (BuffEndEvent){.buff = instance->buff,
                                         .instance = instance->instance,
                                         .reason = reason,
                                         .stacks = instance->stacks};
    notify_end(world, bearer, instance, chain);
    const Buff *buff = instance->buff;
    pool_give_back(&world->fight.buff_pool, world->buffs, world->layout.buff_size, index);
    if (!buff_first(world, bearer, buff))
        tally_time(world, bearer, &tally_of(world, bearer)->buff_ticks[buff->index], false);
    buff_refresh_bearer(world, bearer, buff);
}

/* Once a trigger has taken a buff off, that buff answers no other hit of the tick. */
static void use_up(World *world, const Impact *impact, BuffInstance *instance)
{
    const TriggerChain *chain = impact->scope.chain;
    if (chain && chain->count && !impact->scope.landed)
        triggers_cancel(world, impact->subject, instance->buff, actor_at(world, instance->source));
    buff_end(world, impact->subject, instance, BUFF_REMOVED, chain);
}

void buffs_dispel(World *world, const Impact *impact)
{
    const Effect *effect = impact->effect;
    Actor *bearer = impact->subject;
    int32_t stacks = impact->application.stacks;
    for (int32_t next = bearer->combat.buffs; next != NONE && stacks > 0;) {
        BuffInstance *instance = buff_at(world, next);
        next = instance->next;
        if (!effect_removes(effect, instance->buff))
            continue;
        if (effect->only_mine && instance->source != scope_applier(&impact->scope, bearer)->index)
            continue;
        if (instance->stacks <= stacks) {
            stacks -= stacks == INT32_MAX ? 0 : instance->stacks;
            use_up(world, impact, instance);
            continue;
        }
        instance->stacks -= stacks;
        if (instance->shield > instance->stack_shield * instance->stacks)
            instance->shield = instance->stack_shield * instance->stacks;
        buff_report(world, EVENT_BUFF_REFRESH, bearer, instance);
        buff_refresh_bearer(world, bearer, instance->buff);
        return;
    }
}

static void pulse(World *world, Actor *bearer, const BuffInstance *instance)
{
    const Buff *buff = instance->buff;
    Actor *source = actor_at(world, instance->source);
    Scope scope;
    scope_init_bearer(&scope, world, bearer, source, buff, instance->cast);
    scope.event = instance->event;
    const double heal = scope_number(&scope, &buff->heal) * instance->stacks;
    const double damage = scope_number(&scope, &buff->damage) * instance->stacks;
    scope.self = source;
    scope.target = bearer;
    scope.cause = CAUSE_BUFF;
    scope.event = (EventFacts){.tags = &buff->tags};
    if (heal > 0)
        heal_add(&scope, heal);
    if (damage > 0)
        damage_add(&scope, &buff->damage, damage, NULL);
    buff_notify(world, ON_PULSE, bearer, instance, NULL);
}

void buffs_pulse(World *world, Actor *bearer)
{
    FOR_BUFFS (world, bearer, instance) {
        while (instance->next_pulse <= world->tick) {
            pulse(world, bearer, instance);
            instance->next_pulse =
                pulse_tick(instance->started, instance->period, ++instance->pulses + 1);
        }
    }
}

void buffs_expire(World *world, Actor *bearer)
{
    for (int32_t next = bearer->combat.buffs; next != NONE;) {
        BuffInstance *instance = buff_at(world, next);
        next = instance->next;
        if (instance->ends <= world->tick)
            buff_end(world, bearer, instance, BUFF_EXPIRED, NULL);
    }
}

Tick buffs_due(const World *world, const Actor *bearer)
{
    Tick due = TICK_NEVER;
    FOR_BUFFS (world, bearer, instance)
        due = tick_min(due, tick_min(instance->ends, instance->next_pulse));
    return due;
}

void buffs_remove_all(World *world, Actor *bearer)
{
    while (bearer->combat.buffs != NONE)
        buff_end(world, bearer, buff_at(world, bearer->combat.buffs), BUFF_BEARER_DIED, NULL);
}
