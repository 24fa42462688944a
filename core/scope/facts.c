/* The facts that an expression can read of one actor. */
#include "core/scope/count.h"

#include <string.h>

static bool has(const World *world, const Actor *actor, Symbol name)
{
    FOR_BUFFS (world, actor, instance)
        if (instance->buff->name == name || tags_have(instance->buff->tags, name))
            return true;
    return tags_have(actor->character->tags, name);
}

/* With a null `source`, it counts the stacks from every source. */
static double stacks(const World *world, const Actor *actor, Symbol name, const Actor *source)
{
    double total = 0;
    FOR_BUFFS (world, actor, instance)
        if (instance->buff->name == name && (!source || instance->source == source->index))
            total += instance->stacks;
    return total;
}

static double control_fact(const Controls *controls, const Expr *node)
{
    if (node->op == OP_HELD)
        return (controls->held & bit(node->index)) != 0;
    return node->op == OP_GUARDING ? controls->guard : (controls->held & bit(BUTTON_CROUCH)) != 0;
}

/* Clocks advance one by one, so a loop or a hold reads another actor's skill as it was before any
 * clock advanced. */
static bool skill_fact_before_clocks(const World *world, const Actor *actor, const Expr *node)
{
    const ClockSample shown = run_before_clocks(world, actor);
    if (!shown.skill || node->op == OP_USING)
        return skill_is_named(shown.skill, node->index);
    const int32_t frame = (int32_t)(shown.position / shown.skill->schedule->frame_units) + 1;
    return skill_phase(shown.skill, frame)->symbol == node->index;
}

double actor_fact(const World *world, const Actor *actor, const Expr *node)
{
    const Skill *skill = actor->skills.run.skill;
    const Vec *position = &actor->body.pose.position;
    switch (node->op) {
    case OP_ATTRIBUTE:
        return actor->attributes[node->index];
    case OP_RESOURCE:
        return amount_value(resource_value(world, actor, node->index));
    case OP_HP:
        return amount_value(actor->hp);
    case OP_HAS:
        return has(world, actor, node->index);
    case OP_STACKS:
        return stacks(world, actor, node->index, NULL);
    case OP_READY:
        return cooldown_ready(world, actor, world->pack->skills.items[node->index]);
    case OP_USING:
        return skill_is_named(skill, node->index);
    case OP_PHASE_IS:
        return skill && skill_phase(skill, run_frame(world, actor))->symbol == node->index;
    case OP_STATE_IS:
        return (int32_t)actor->body.state == node->index;
    case OP_COMBO_HITS:
        return actor->status.combo_hits;
    case OP_JUGGLE_HITS:
        return actor->status.juggle_hits;
    case OP_AIRBORNE:
        return !actor->body.grounded && actor->body.state != STATE_SWIM;
    case OP_STUNNED:
        return actor_stunned(actor);
    case OP_GRABBING:
        return actor->body.grab.holding != NONE;
    case OP_POSITION:
        return node->index == 0 ? position->x : node->index == 1 ? position->y : position->z;
    default:
        return control_fact(&actor->input.controls, node);
    }
}

static inline const Actor *party_of(const Scope *scope, const Expr *node)
{
    return node->party == PARTY_SELF     ? scope->self
           : node->party == PARTY_TARGET ? scope->target
                                         : scope->source;
}

static inline double party_fact(const Scope *scope, const Expr *node)
{
    const Actor *actor = party_of(scope, node);
    if (!actor)
        return 0;
    if (scope->delay && actor != scope->self && node->op != OP_MY_STACKS)
        return perceived_fact(scope->world, actor, scope->delay, node);
    if (node->op == OP_ATTRIBUTE)
        return actor->attributes[node->index];
    if (node->op == OP_MY_STACKS)
        return stacks(scope->world, actor, node->index, scope_applier(scope, actor));
    /* An actor knows what it has pressed on this tick before the other actors do. */
    if (actor == scope->self && scope->world->now.step == STEP_INPUT &&
        (node->op == OP_HELD || node->op == OP_GUARDING || node->op == OP_CROUCHING))
        return control_fact(&actor->input.wanted, node);
    if (actor != scope->self && scope->world->now.step == STEP_CLOCKS &&
        (node->op == OP_USING || node->op == OP_PHASE_IS))
        return skill_fact_before_clocks(scope->world, actor, node);
    return actor_fact(scope->world, actor, node);
}

double scope_draw(Scope *scope, int32_t luck)
{
    World *world = scope->world;
    world->fight.drew_luck = true;
    uint32_t *draws = &ACTOR_ARRAY(uint32_t, world, scope->self, luck)[luck];
    return hash_share(luck_at(world, scope->self, luck, ++*draws));
}

/* This is kept out of line, so that reading an attribute saves no registers. */
__attribute__((noinline)) static double any_fact(Scope *scope, const Expr *node)
{
    if (node->op >= OP_ATTRIBUTE)
        return party_fact(scope, node);
    switch (node->op) {
    case OP_SUM:
        return scope_sum(scope, node);
    case OP_TIME:
        return scope->world->tick * node->value;
    case OP_SKILL_HELD:
        return (scope->origin.cast ? scope->origin.held : scope->self->skills.run.held) *
               node->value;
    case OP_SKILL_FRAME:
        return scope->self->skills.run.skill ? run_frame(scope->world, scope->self) : 0;
    case OP_DISTANCE:
        return scope_distance(scope);
    case OP_AIM_DISTANCE:
        return vec_level_length(vec_sub(scope_aim(scope), scope->self->body.pose.position));
    case OP_IN_SIGHT:
        return scope->target && scope_sees(scope, scope->target);
    case OP_TRAVELLED:
        return scope->travelled;
    case OP_EVENT_AMOUNT:
        return scope->event.amount;
    case OP_EVENT_RAW:
        return scope->event.raw;
    case OP_EVENT_INTENDED:
        return scope->event.intended;
    case OP_EVENT_CRIT:
        return scope->event.crit;
    case OP_EVENT_COUNTER:
        return scope->event.counter;
    case OP_EVENT_ORDER:
        return scope->event.order ? scope->event.order : 1;
    case OP_EVENT_HAS:
        return event_has_any(&scope->event, (Tags){&node->index, 1});
    default:
        return scope_draw(scope, node->index);
    }
}

double scope_fact(ExprScope *expr_scope, const Expr *node)
{
    Scope *scope = (Scope *)expr_scope;
    if (node->op != OP_ATTRIBUTE || scope->delay)
        return any_fact(scope, node);
    const Actor *actor = party_of(scope, node);
    return actor ? actor->attributes[node->index] : 0;
}

void luck_reset(const World *world, Actor *actor)
{
    memset(ACTOR_ARRAY(uint32_t, world, actor, luck), 0,
           (size_t)world->pack->luck_keys.count * sizeof(uint32_t));
}
