/* Whether a skill can start, and what starting it costs. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

static Cooldown *cooldown_of(const World *world, const Actor *actor, const Skill *skill)
{
    return &ACTOR_ARRAY(Cooldown, world, actor, cooldowns)[skill->index];
}

static int32_t charges_used(const World *world, const Cooldown *cooldown)
{
    return cooldown->used == 1 && world->tick >= cooldown->due ? 0 : cooldown->used;
}

bool cooldown_ready(const World *world, const Actor *actor, const Skill *skill)
{
    return charges_used(world, cooldown_of(world, actor, skill)) < skill->charges;
}

static Tick cooldown_ticks(Scope *scope, const Skill *skill)
{
    if (!expr_given(&skill->cooldown))
        return 0;
    scope->event.tags = &skill->tags;
    const double ticks = scope_number(scope, &skill->cooldown);
    return ticks_of(scope_rule(scope, &scope->world->pack->rules.cooldown, ticks));
}

static void watch_recharge(Actor *actor, const Cooldown *cooldown)
{
    if (cooldown->used < 2)
        return;
    actor->recharge_due = tick_min(actor->recharge_due, cooldown->due);
    actor->timer_due = tick_min(actor->timer_due, cooldown->due);
}

static void recharge(World *world, Actor *actor, const Skill *skill)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    while (cooldown->used > 1 && cooldown->due <= world->tick) {
        Scope scope = scope_of(world, actor, actor_target(world, actor));
        cooldown->used--;
        cooldown->due = world->tick + cooldown_ticks(&scope, skill);
    }
    watch_recharge(actor, cooldown);
}

void cooldowns_recharge(World *world, Actor *actor)
{
    actor->recharge_due = TICK_NEVER;
    for (int32_t i = 0; i < world->pack->skills.count; i++)
        recharge(world, actor, world->pack->skills.items[i]);
}

void cooldown_reduce(World *world, Actor *actor, const Skill *skill, Tick ticks)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    cooldown->due = tick_max(cooldown->due - ticks, world->tick);
    recharge(world, actor, skill);
}

uint64_t links_open(const World *world, const Actor *actor)
{
    const Run *run = &actor->run;
    if (!run->skill || !run->skill->schedule->links)
        return 0;
    const int32_t frame = run_frame(world, actor);
    const bool jumped = run->time == actor_time(world, actor) && run->first_frame < frame;
    uint64_t open = 0;
    for (uint64_t links = run->skill->schedule->links; links;) {
        const Item *link = run->skill->schedule->windows[bits_take(&links)];
        if (link->from <= frame && link->to >= (jumped ? run->first_frame : frame))
            open |= bit(link->window);
    }
    return open;
}

bool link_holds(World *world, Actor *actor, const Item *link)
{
    Scope scope = scope_of_run(world, actor, &actor->run, link->from);
    const unsigned outcome = actor->run.outcome ? actor->run.outcome : OUTCOME_WHIFF;
    return (link->outcome & outcome) && scope_holds(&scope, &link->when);
}

static bool busy(World *world, Actor *actor, const Skill *skill)
{
    const Skill *running = actor->run.skill;
    if (!running)
        return body_committed(&actor->body);
    if (running->cancelable && running != skill)
        return false;
    for (uint64_t links = links_open(world, actor); links;) {
        const Item *link = running->schedule->windows[bits_take(&links)];
        if (link->skill == skill && link_holds(world, actor, link))
            return false;
    }
    return true;
}

Refusal cast_readiness(World *world, Actor *actor, const Skill *skill, bool cuts_in)
{
    if (!actor->alive)
        return REFUSAL_DEAD;
    if (actor_stunned(actor))
        return REFUSAL_STUNNED;
    if (actor->control & CONTROL_SILENCE)
        return REFUSAL_SILENCED;
    if (!cuts_in && busy(world, actor, skill))
        return REFUSAL_BUSY;
    return cooldown_ready(world, actor, skill) ? REFUSAL_NONE : REFUSAL_COOLDOWN;
}

static Amount *costs_of(const World *world, const Actor *actor)
{
    return &world->costs[(ptrdiff_t)actor->index * (world->pack->resources.count + 1)];
}

static bool affordable(Scope *scope, const Skill *skill)
{
    const Actor *actor = scope->self;
    for (int32_t i = 0; i < skill->cost.count; i++) {
        const Cost *cost = &skill->cost.items[i];
        const Amount price = amount_of(scope_size(scope, &cost->amount));
        if (price > (cost->resource == NONE ? actor->hp - 1
                                            : resource_value(scope->world, actor, cost->resource)))
            return false;
        costs_of(scope->world, actor)[i] = price;
    }
    return true;
}

/* An aimed skill's range cuts its aim short; any other's must reach its target. */
static bool in_range(Scope *scope, const Skill *skill, Vec *aim)
{
    if (!expr_given(&skill->range))
        return true;
    const Vec here = scope->self->body.pose.position;
    const double range = scope_size(scope, &skill->range);
    if (!skill->aimed)
        return scope->target &&
               vec_length(vec_sub(scope_position_of(scope, scope->target), here)) <= range + TOUCH;
    const double distance = vec_level_length(vec_sub(*aim, here));
    if (distance > range)
        *aim = vec_lerp(here, *aim, range / distance);
    return true;
}

static bool comes_after(const Actor *actor, const Skill *skill)
{
    for (int32_t i = 0; i < skill->after.count; i++)
        if (skill->after.items[i] == actor->last_skill)
            return true;
    return !skill->after.count;
}

Refusal cast_consider(const Scope *caster, const Skill *skill, Cast *cast)
{
    Scope scope = *caster;
    if (skill->select)
        scope.target = select_one(&scope, skill->select);
    Vec aim = scope_aim(&scope);
    scope.aim = &aim;
    if (!affordable(&scope, skill))
        return REFUSAL_COST;
    if ((skill->select && !scope.target) || !in_range(&scope, skill, &aim))
        return REFUSAL_RANGE;
    if (!comes_after(scope.self, skill) || !scope_holds(&scope, &skill->when))
        return REFUSAL_CONDITION;
    if (!cast)
        return REFUSAL_NONE;
    *cast =
        (Cast){.skill = skill, .target = scope.target, .aim = aim, .listed = NONE, .button = NONE};
    cast->speed = scope_number(&scope, &skill->speed);
    if (!charges_used(scope.world, cooldown_of(scope.world, scope.self, skill)))
        cast->cooldown = cooldown_ticks(&scope, skill);
    return REFUSAL_NONE;
}

Refusal cast_try(const Scope *scope, const Skill *skill, bool cuts_in, Cast *cast)
{
    const Refusal refusal = cast_readiness(scope->world, scope->self, skill, cuts_in);
    return refusal ? refusal : cast_consider(scope, skill, cast);
}

static void pay(World *world, Actor *actor, const Cast *cast)
{
    const Skill *skill = cast->skill;
    for (int32_t i = 0; i < skill->cost.count; i++) {
        if (skill->cost.items[i].resource == NONE)
            actor->hp -= costs_of(world, actor)[i];
        else
            resource_add(world, actor, skill->cost.items[i].resource, -costs_of(world, actor)[i]);
    }
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    cooldown->used = charges_used(world, cooldown) + 1;
    if (cooldown->used == 1)
        cooldown->due = world->tick + cast->cooldown;
    watch_recharge(actor, cooldown);
}

void cast_start(World *world, Actor *actor, const Cast *cast, const Chain *chain)
{
    static const char *const causes[] = {"input", "live", "policy", "combo", "effect"};
    const Skill *skill = cast->skill;
    run_stop(world, actor, "cancelled");
    pay(world, actor, cast);
    tally_of(world, actor)->sources[skill->index].casts++;
    world_fold(world, EVENT_SKILL_START, actor, skill->key);
    if (world->events) {
        Event *event = event_add(world, EVENT_SKILL_START, actor, skill);
        event->target = index_or_none(cast->target);
        event->reason = causes[cast->cause];
        event->number = cast->listed;
        event->button = cast->button == NONE ? NULL : world->pack->buttons.items[cast->button];
    }
    run_begin(world, actor, cast);
    if (triggers_in_use(world, ON_CAST)) {
        Scope cause = scope_of_run(world, actor, &actor->run, 1);
        cause.event.tags = &skill->tags;
        cause.chain = chain;
        triggers_notify(ON_CAST, actor, cast->target, &cause);
    }
}

void cast_refuse(World *world, const Actor *actor, const Skill *skill, Refusal refusal)
{
    static const char *const reasons[] = {NULL,       "dead", "stunned", "silenced", "busy",
                                          "cooldown", "cost", "range",   "condition"};
    if (world->events)
        event_add(world, EVENT_CAST_REFUSED, actor, skill)->reason = reasons[refusal];
}
