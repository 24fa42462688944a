/* Evaluates an application of a buff, and starts an instance or stacks with one. */
#include "core/combat/combat.h"

enum { INDEPENDENT_AT_ONCE_MAX = 1024 };

static bool reads_attribute(const Expr *expr)
{
    for (int i = 0; i < expr->operand_count; i++)
        if (reads_attribute(&expr->operands[i]))
            return true;
    return expr->op == OP_ATTRIBUTE;
}

/* Whether the buff's figures could read what its own modifiers have done. */
static bool may_compound(const World *world, const Buff *buff)
{
    bool reads = false;
    for (int32_t i = 0; i < buff->modifiers.count; i++)
        reads |= reads_attribute(&buff->modifiers.items[i].value);
    return reads ||
           (buff->modifiers.count &&
            (reads_attribute(&buff->absorb) || reads_attribute(&buff->duration) ||
             reads_attribute(&buff->period) || reads_attribute(&world->pack->rules.buff_duration)));
}

/* Takes the buff out of the attributes of the scope's actors, or puts it back. The source is one
 * of these two. */
static void leave_out(const Scope *scope, const Buff *buff, bool leaves_out)
{
    Actor *const parties[] = {scope->self, scope->target == scope->self ? NULL : scope->target};
    for (int i = 0; i < 2; i++)
        if (parties[i] && buff_first(scope->world, parties[i], buff))
            attributes_leave_out(scope->world, parties[i], buff, leaves_out);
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
    application->aura = AURA_NONE;
    const bool compounds = may_compound(world, buff);
    if (compounds)
        leave_out(&scope, buff, true);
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
        leave_out(&scope, buff, false);
    return true;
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
    if (application->aura)
        instance->lingers = tick_max(application->duration, 0);
    else
        instance->applied_until = application->duration == NONE
                                      ? TICK_NEVER
                                      : tick_min(from, TICKS_LONGEST) + application->duration;
    instance->ends = instance->lingers == NONE ? instance->applied_until : TICK_NEVER;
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
        buff_refresh_bearer(world, impact->subject, instance->buff);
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
        .lingers = NONE,
        .next_pulse = period > 0 ? pulse_tick(world->tick, period, 1) : TICK_NEVER,
        .buff = buff,
        .period = period,
    };
    charge(world, impact, instance, stacks, world->tick);
    buff_report(world, EVENT_BUFF_START, bearer, instance);
    buff_notify(world, ON_START, bearer, instance, impact->scope.chain);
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
    const Stacking stacking =
        impact->application.aura ? STACKING_REFRESH : instance->buff->stacking;
    const int32_t given = impact->application.stacks, had = instance->stacks;
    const Tick until = tick_max(instance->applied_until, world->tick);
    const bool simultaneous = instance->applied > world->now.round_serial &&
                              instance->source != impact->application.source;
    /* Of several sources that apply a shared buff together, the nearest comes first. It keeps its
     * figures and its credit, and the longest duration counts. */
    Impact joint;
    if (simultaneous) {
        joint = *impact;
        joint.application.source = instance->source;
        joint.application.shield = instance->stack_shield;
        joint.application.event = instance->event;
        joint.application.values = instance->values;
        impact = &joint;
    }
    const CastRef cast = instance->cast;
    charge(world, impact, instance,
           stacking == STACKING_STACK ? had + given
           : had > given              ? had
                                      : given,
           stacking == STACKING_EXTEND ? until : world->tick);
    if (simultaneous) {
        instance->cast = cast;
        instance->applied_until = tick_max(instance->applied_until, until);
        instance->ends = tick_max(instance->ends, until);
    }
    buff_report(world, EVENT_BUFF_REFRESH, impact->subject, instance);
    take_effect(world, impact, instance);
}

static void let_go(World *world, const Impact *impact)
{
    Actor *bearer = impact->subject;
    BuffInstance *instance =
        buff_held(world, bearer, impact->effect->buff, impact->application.source);
    if (!instance)
        return;
    instance->ends = instance->applied_until =
        tick_max(instance->applied_until, world->tick + instance->lingers);
    instance->lingers = NONE;
    bearer->due.timers = tick_min(bearer->due.timers, instance->ends);
    if (instance->ends <= world->tick)
        buff_end(world, bearer, instance, BUFF_EXPIRED, impact->scope.chain);
}

void buff_apply(World *world, const Impact *impact)
{
    const Buff *buff = impact->effect->buff;
    const BuffApplication *application = &impact->application;
    if (application->aura == AURA_LETS_GO) {
        let_go(world, impact);
        return;
    }
    if (buff->stacking == STACKING_INDEPENDENT && !application->aura) {
        apply_independent(world, impact);
        return;
    }
    int32_t count;
    BuffInstance *instance = buff->stacking == STACKING_INDEPENDENT
                                 ? buff_held(world, impact->subject, buff, application->source)
                                 : find_own(world, impact, &count);
    if (!instance)
        start(world, impact, application->stacks);
    else if (buff->stacking != STACKING_IGNORE || application->aura)
        refresh(world, impact, instance);
}
