/* Whether a skill can start, and what starting it costs. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/skill/skills.h"

static Tick cooldown_ticks(Scope *scope, const Skill *skill)
{
    if (!expr_given(&skill->cooldown))
        return 0;
    scope->event.tags = &skill->tags;
    const double ticks = scope_number(scope, &skill->cooldown);
    const Tick ruled = ticks_of(scope_rule(scope, &scope->world->pack->rules.cooldown, ticks));
    scope->event.tags = NULL;
    return ruled;
}

static void watch_recharge(Actor *actor, const Cooldown *cooldown)
{
    if (cooldown->used < 2)
        return;
    actor->recharge_due = tick_min(actor->recharge_due, cooldown->due);
    actor->due.timers = tick_min(actor->due.timers, cooldown->due);
}

static void recharge(World *world, Actor *actor, const Skill *skill)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    while (cooldown->used > 1 && cooldown->due <= world->tick) {
        Scope scope;
        scope_init(&scope, world, actor, actor_target(world, actor));
        cooldown->used--;
        actor_changed(actor);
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
    actor_changed(actor);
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
    Scope scope;
    scope_init_run(&scope, world, actor, &actor->run, link->from);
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

CastRefusal cast_readiness(World *world, Actor *actor, const Skill *skill, bool cuts_in)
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

static bool in_range(Scope *scope, const Skill *skill)
{
    if (!expr_given(&skill->range) || skill->aimed)
        return true;
    const double range = scope_size(scope, &skill->range);
    return scope->target && scope_distance(scope) <= range + TOUCH;
}

static Vec aim_within_range(Scope *scope, const Skill *skill)
{
    const Vec here = scope->self->body.pose.position, aim = scope_aim(scope);
    if (!expr_given(&skill->range) || !skill->aimed)
        return aim;
    const double range = scope_size(scope, &skill->range),
                 distance = vec_level_length(vec_sub(aim, here));
    return distance > range ? vec_lerp(here, aim, range / distance) : aim;
}

static bool comes_after(const Actor *actor, const Skill *skill)
{
    for (int32_t i = 0; i < skill->after.count; i++)
        if (skill->after.items[i] == actor->last_skill)
            return true;
    return !skill->after.count;
}

static CastRefusal consider(Scope *scope, const Skill *skill, Cast *cast)
{
    if (!affordable(scope, skill))
        return REFUSAL_COST;
    if ((skill->select && !scope->target) || !in_range(scope, skill))
        return REFUSAL_RANGE;
    if (!comes_after(scope->self, skill) || !scope_holds(scope, &skill->when))
        return REFUSAL_CONDITION;
    if (!cast)
        return REFUSAL_NONE;
    *cast = (Cast){.skill = skill,
                   .target = scope->target,
                   .aim = scope_aim(scope),
                   .listed = NONE,
                   .button = NONE};
    cast->speed = scope_number(scope, &skill->speed);
    if (!charges_used(scope->world, cooldown_of(scope->world, scope->self, skill)))
        cast->cooldown = cooldown_ticks(scope, skill);
    return REFUSAL_NONE;
}

CastRefusal cast_consider(Scope *caster, const Skill *skill, Cast *cast)
{
    if (!skill->select && !skill->aimed)
        return consider(caster, skill, cast);
    Scope scope = *caster;
    if (skill->select)
        scope.target = select_one(&scope, skill->select);
    const Vec aim = aim_within_range(&scope, skill);
    scope.aim = &aim;
    return consider(&scope, skill, cast);
}

CastRefusal cast_try(Scope *scope, const Skill *skill, bool cuts_in, Cast *cast)
{
    const CastRefusal refusal = cast_readiness(scope->world, scope->self, skill, cuts_in);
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
    const Skill *skill = cast->skill;
    run_stop(world, actor, SKILL_CANCELLED);
    pay(world, actor, cast);
    tally_of(world, actor)->sources[skill->index].casts++;
    world_fold(world, EVENT_SKILL_START, actor, skill->key);
    world->casts++;
    if (world->events) {
        Event *event = event_add(world, EVENT_SKILL_START, actor, (CastRef){skill, world->casts});
        event->target = index_or_none(cast->target);
        event->skill_start = (SkillStartEvent){
            .input = cast->cause == CAST_BY_POLICY ? NONE : cast->listed,
            .policy_entry = cast->cause == CAST_BY_POLICY ? cast->listed : NONE,
            .cause = cast->cause,
            .button = cast->button == NONE ? NULL : world->pack->buttons.items[cast->button],
        };
    }
    run_begin(world, actor, cast);
    if (triggers_in_use(world, ON_CAST)) {
        Scope cause;
        scope_init_run(&cause, world, actor, &actor->run, 1);
        cause.event.tags = &skill->tags;
        cause.chain = chain;
        triggers_notify(ON_CAST, actor, cast->target, &cause);
    }
}

void cast_refuse(World *world, const Actor *actor, const Skill *skill, CastRefusal refusal)
{
    if (world->events)
        event_add(world, EVENT_CAST_REFUSED, actor, (CastRef){skill, 0})->cast_refused.reason =
            refusal;
}
