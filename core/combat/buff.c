#include "core/combat/combat.h"

enum { INDEPENDENT_AT_ONCE_MAX = 1024 };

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

bool actor_immune(const World *world, const Actor *actor, const EventFacts *against)
{
    FOR_BUFFS (world, actor, instance)
        if (instance->buff->immune.count && event_has_any(against, instance->buff->immune))
            return true;
    return false;
}

/* Whether the buff's figures could read what its own modifiers have done to the bearer. */
static bool may_compound(const World *world, const Actor *bearer, const Buff *buff)
{
    bool reads = !expr_constant(&buff->absorb) || !expr_constant(&buff->duration) ||
                 !expr_constant(&buff->period) || expr_given(&world->pack->rules.buff_duration);
    for (int32_t i = 0; i < buff->modifiers.count; i++)
        reads |= !expr_constant(&buff->modifiers.items[i].value);
    return reads && buff->modifiers.count && buff_first(world, bearer, buff);
}

bool buff_evaluate(const Scope *cause, const Effect *effect, Actor *bearer,
                   BuffApplication *application)
{
    World *world = cause->world;
    const Buff *buff = effect->buff;
    Scope scope = *cause;
    application->stacks =
        (int32_t)number_floor(number_clamp(scope_number(&scope, &effect->stacks), 0, STACKS_MAX));
    scope.event.tags = &buff->tags;
    scope.event.inherited = NULL;
    if (!application->stacks || actor_immune(world, bearer, &scope.event))
        return false;

    scope.source = scope_applier(cause, bearer);
    scope.self = bearer;
    scope.target = scope.source == bearer ? cause->target : scope.source;
    application->event = scope.event;
    application->source = scope.source->index;
    const bool compounds = may_compound(world, bearer, buff);
    if (compounds)
        attributes_leave_out(world, bearer, buff);
    application->duration = NONE;
    if (expr_given(&buff->duration))
        application->duration = ticks_of(scope_rule(&scope, &world->pack->rules.buff_duration,
                                                    scope_number(&scope, &buff->duration)));
    application->period = expr_given(&buff->period) ? period_of(&scope, &buff->period) : 0;
    application->shield = amount_of(scope_size(&scope, &buff->absorb));
    double *values = &world->values[world->now.values];
    world->now.values += buff->modifiers.count;
    for (int32_t i = 0; i < buff->modifiers.count; i++)
        values[i] = scope_number(&scope, &buff->modifiers.items[i].value);
    application->values = values;
    if (compounds)
        attributes_leave_out(world, bearer, NULL);
    return true;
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

static void report(World *world, EventType type, Actor *bearer, const BuffInstance *instance)
{
    Event *event = record(world, type, bearer, instance);
    if (event)
        event->buff = (BuffEvent){
            .buff = instance->buff, .instance = instance->instance, .stacks = instance->stacks};
}

static void refresh_bearer(World *world, Actor *bearer, const Buff *buff)
{
    for (int32_t i = 0; i < buff->modifiers.count; i++)
        attribute_refresh(world, bearer, buff->modifiers.items[i].attribute);
    if (buff->control)
        crowd_control_refresh(world, bearer);
}

static void notify(World *world, TriggerOn on, Actor *bearer, const BuffInstance *instance,
                   const TriggerChain *chain)
{
    if (!instance->buff->triggers.count)
        return;
    Scope scope;
    scope_init_buff(&scope, world, bearer, instance);
    scope.chain = chain;
    triggers_notify_own(on, instance->buff->triggers, &scope);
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
    notify(world, ON_END, bearer, instance, chain);
    const Buff *buff = instance->buff;
    pool_give_back(&world->fight.buff_pool, world->buffs, world->layout.buff_size, index);
    if (!buff_first(world, bearer, buff))
        tally_time(world, bearer, &tally_of(world, bearer)->buff_ticks[buff->index], false);
    refresh_bearer(world, bearer, buff);
}

/* Sets the fields that a first application and a refresh have in common. */
static void charge(World *world, const Impact *impact, BuffInstance *instance, int32_t stacks,
                   Tick from)
{
    const Buff *buff = instance->buff;
    const BuffApplication *application = &impact->application;
    const int32_t most =
        buff->max_stacks && buff->max_stacks < STACKS_MAX ? buff->max_stacks : STACKS_MAX;
    instance->stacks = stacks < most ? stacks : most;
    instance->source = application->source;
    instance->cast = cast_of_origin(&impact->scope.origin);
    instance->applied = ++world->fight.serials;
    instance->ends = application->duration == NONE
                         ? TICK_NEVER
                         : tick_min(from, TICKS_LONGEST) + application->duration;
    const Amount whole = application->shield * instance->stacks;
    /* A new stack brings its own shield, and refills none that is spent. */
    const Amount added = instance->shield + application->shield * application->stacks;
    if (buff->stacking != STACKING_STACK)
        instance->shield = whole;
    else if (instance->shield < whole)
        instance->shield = added < whole ? added : whole;
    instance->stack_shield = application->shield;
    instance->event = application->event;
    for (int32_t i = 0; i < buff->modifiers.count; i++)
        instance->values[i] = application->values[i];
    Actor *bearer = impact->subject;
    bearer->due.timers =
        tick_min(bearer->due.timers, tick_min(instance->ends, instance->next_pulse));
}

static void take_effect(World *world, const Impact *impact, BuffInstance *instance)
{
    if (instance->ends <= world->tick)
        buff_end(world, impact->subject, instance, BUFF_EXPIRED, impact->scope.chain);
    else if (expr_given(&instance->buff->absorb) && !instance->shield)
        buff_end(world, impact->subject, instance, BUFF_SPENT, impact->scope.chain);
    else
        refresh_bearer(world, impact->subject, instance->buff);
}

static void start(World *world, const Impact *impact, int32_t stacks)
{
    Actor *bearer = impact->subject;
    const Buff *buff = impact->effect->buff;
    const int32_t index = pool_take(&world->fight.buff_pool, world->buffs, world->layout.buff_size,
                                    world->layout.buffs);
    if (index == NONE) {
        world_warn(world, WARN_BUFFS);
        return;
    }
    if (!buff_first(world, bearer, buff))
        tally_time(world, bearer, &tally_of(world, bearer)->buff_ticks[buff->index], true);
    int32_t *link = &bearer->combat.buffs;
    while (*link != NONE)
        link = &buff_at(world, *link)->next;
    *link = index;

    BuffInstance *instance = buff_at(world, index);
    const double period = impact->application.period;
    *instance = (BuffInstance){
        .next = NONE,
        .instance = ++world->fight.instances,
        .started = world->tick,
        .next_pulse = period > 0 ? pulse_tick(world->tick, period, 1) : TICK_NEVER,
        .buff = buff,
        .period = period,
    };
    charge(world, impact, instance, stacks, world->tick);
    report(world, EVENT_BUFF_START, bearer, instance);
    notify(world, ON_START, bearer, instance, impact->scope.chain);
    take_effect(world, impact, instance);
}

/* Gives the oldest running instance that the application stacks with, and counts them all. */
static BuffInstance *find_own(const World *world, const Impact *impact, int32_t *count)
{
    const Buff *buff = impact->effect->buff;
    BuffInstance *oldest = NULL;
    *count = 0;
    FOR_BUFFS (world, impact->subject, instance) {
        if (instance->buff != buff ||
            (!buff->shared && instance->source != impact->application.source))
            continue;
        oldest = oldest ? oldest : instance;
        ++*count;
    }
    return oldest;
}

static void apply_independent(World *world, const Impact *impact)
{
    const int32_t most = impact->effect->buff->max_stacks;
    if (impact->application.stacks > INDEPENDENT_AT_ONCE_MAX)
        world_warn(world, WARN_BUFFS);
    for (int32_t i = 0; i < impact->application.stacks && i < INDEPENDENT_AT_ONCE_MAX; i++) {
        int32_t count;
        BuffInstance *oldest = find_own(world, impact, &count);
        if (oldest && most && count >= most)
            buff_end(world, impact->subject, oldest, BUFF_REPLACED, impact->scope.chain);
        start(world, impact, 1);
    }
}

static void refresh(World *world, const Impact *impact, BuffInstance *instance)
{
    const Stacking stacking = instance->buff->stacking;
    const int32_t given = impact->application.stacks, had = instance->stacks;
    const Tick ends = instance->ends;
    const bool simultaneous = instance->applied > world->now.round_serial &&
                              instance->source != impact->application.source;
    charge(world, impact, instance,
           stacking == STACKING_STACK ? had + given
           : had > given              ? had
                                      : given,
           stacking == STACKING_EXTEND ? ends : world->tick);
    /* Of several sources that apply a shared buff together, the longest duration counts. */
    if (simultaneous)
        instance->ends = tick_max(instance->ends, ends);
    report(world, EVENT_BUFF_REFRESH, impact->subject, instance);
    take_effect(world, impact, instance);
}

void buff_apply(World *world, const Impact *impact)
{
    const Stacking stacking = impact->effect->buff->stacking;
    if (stacking == STACKING_INDEPENDENT) {
        apply_independent(world, impact);
        return;
    }
    int32_t count;
    BuffInstance *instance = find_own(world, impact, &count);
    if (!instance) {
        start(world, impact, impact->application.stacks);
    } else if (stacking != STACKING_IGNORE) {
        refresh(world, impact, instance);
    }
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
        report(world, EVENT_BUFF_REFRESH, bearer, instance);
        refresh_bearer(world, bearer, instance->buff);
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
    notify(world, ON_PULSE, bearer, instance, NULL);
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
