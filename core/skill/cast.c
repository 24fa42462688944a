/* Decides whether a skill can start, and starts it. */
#include "core/skill/skill.h"

#include <string.h>

static bool busy(World *world, Actor *actor, const Skill *skill)
{
    return body_committed(&actor->body) ||
           (actor->skills.run.skill && !run_gives_way(world, actor, skill));
}

CastRefusal cast_readiness(World *world, Actor *actor, const Skill *skill, bool cuts_in)
{
    if (!actor->alive)
        return REFUSAL_DEAD;
    if (actor_stunned(actor))
        return REFUSAL_STUNNED;
    if (actor->status.crowd_control & CONTROL_SILENCE)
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

static CastRefusal consider(Scope *scope, const Skill *skill, Cast *cast)
{
    if (!affordable(scope, skill))
        return REFUSAL_COST;
    if ((skill->select && !scope->target) || !in_range(scope, skill))
        return REFUSAL_RANGE;
    if ((skill->after.count && !aftermath_admits(scope->world, scope->self, skill)) ||
        !scope_holds(scope, &skill->when))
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

static void pay(World *world, Actor *actor, const Skill *skill)
{
    for (int32_t i = 0; i < skill->cost.count; i++) {
        if (skill->cost.items[i].resource == NONE)
            actor->hp -= costs_of(world, actor)[i];
        else
            resource_add(world, actor, skill->cost.items[i].resource, -costs_of(world, actor)[i]);
    }
}

/* The frame of the running skill from which the cast has been possible, or 0 for any frame. */
static int32_t opening_frame(World *world, Actor *actor, const Cast *cast)
{
    if (cast->cause == CAST_BY_EFFECT)
        return cast->from_frame;
    if (cast->cause == CAST_BY_COMBO)
        return actor->skills.run.skill->free;
    return run_opening_for(world, actor, cast->skill);
}

/* Cancels the running skill. Gives the share of this tick for which that has been possible, or NONE
 * if it was possible before. */
static double cut_in(World *world, Actor *actor, const Cast *cast)
{
    const SkillRun *run = &actor->skills.run;
    const int32_t opening = opening_frame(world, actor, cast);
    const int64_t beyond =
        opening && !run->hold ? run_position(world, actor) - frame_start(run, opening) : NONE;
    const bool just_opened = beyond >= 0 && beyond < run->rate;
    const double spare = just_opened ? run_spare(run, actor_time(world, actor), beyond) : NONE;
    run_cancel(world, actor, just_opened ? opening : run_frame(world, actor));
    return spare;
}

/* Clears the way for a cast, and gives the share of a tick by which it counts as early. A cast that
 * waited for a skill or a cooldown dates from the moment at which the later of them let it start.
 */
static double make_way(World *world, Actor *actor, const Cast *cast)
{
    Deadline *finished = &actor->skills.finished;
    double early = actor->skills.run.skill        ? cut_in(world, actor, cast)
                   : finished->due == world->tick ? finished->spare
                                                  : NONE;
    finished->spare = 0;
    const Cooldown *cooldown = cooldown_of(world, actor, cast->skill);
    if (cooldown->back.due == world->tick && cooldown->used == 1 &&
        (early < 0 || cooldown->back.spare < early))
        early = cooldown->back.spare;
    return early > 0 && world->now.step <= STEP_TIMELINE ? early : 0;
}

void cast_start(World *world, Actor *actor, const Cast *cast, const TriggerChain *chain)
{
    const Skill *skill = cast->skill;
    const double early = make_way(world, actor, cast);
    pay(world, actor, skill);
    cooldown_spend(world, actor, cast, early);
    tally_of(world, actor)->sources[skill->index].casts++;
    history_add(world, EVENT_SKILL_START, actor, skill->key);
    world->fight.casts++;
    actor->skills.waiting_since = world->tick;
    if (world->events) {
        Event *event =
            event_add(world, EVENT_SKILL_START, actor, (CastRef){skill, world->fight.casts});
        event->target = index_or_none(cast->target);
        event->skill_start = (SkillStartEvent){
            .input = cast->cause == CAST_BY_POLICY ? NONE : cast->listed,
            .policy_entry = cast->cause == CAST_BY_POLICY ? cast->listed : NONE,
            .cause = cast->cause,
            .button = cast->button == NONE ? NULL : world->pack->buttons.items[cast->button],
        };
    }
    run_begin(world, actor, cast, early);
    if (triggers_in_use(world, ON_CAST)) {
        Scope cause;
        scope_init_run(&cause, world, actor, &actor->skills.run, 1);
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

void skills_reset(const World *world, Actor *actor)
{
    actor->skills =
        (SkillState){.run.motion.moved = NONE, .finished.due = NONE, .recharge_due = TICK_NEVER};
    memset(ACTOR_ARRAY(Cooldown, world, actor, cooldowns), 0,
           (size_t)world->pack->skills.count * sizeof(Cooldown));
    for (int32_t i = 0; i < world->traits->lasting_cues_max; i++)
        ACTOR_ARRAY(Tick, world, actor, cue_ends)[i] = 0;
}
