#include "core/world/scope.h"

#include "core/policy/policy.h"
#include "core/skill/skills.h"

static bool has(const World *world, const Actor *actor, Symbol name)
{
    FOR_BUFFS (world, actor, instance)
        if (instance->buff->name == name || tags_have(instance->buff->tags, name))
            return true;
    return tags_have(actor->character->tags, name);
}

/* `source` may be null, for those of all. */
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

static bool uses(const Skill *skill, Symbol name)
{
    return skill && (skill->name == name || tags_have(skill->tags, name));
}

/* Clocks move one by one, so a loop or a hold reads another's skill as it was before any did. */
static bool skill_fact_before_clocks(const World *world, const Actor *actor, const Expr *node)
{
    const Showing shown = run_before_clocks(world, actor);
    if (!shown.skill || node->op == OP_USING)
        return uses(shown.skill, node->index);
    const int32_t frame = (int32_t)(shown.position / shown.skill->schedule->frame_units) + 1;
    return skill_phase(shown.skill, frame)->symbol == node->index;
}

double actor_fact(const World *world, const Actor *actor, const Expr *node)
{
    const Skill *skill = actor->run.skill;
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
        return uses(skill, node->index);
    case OP_PHASE_IS:
        return skill && skill_phase(skill, run_frame(world, actor))->symbol == node->index;
    case OP_STATE_IS:
        return (int32_t)actor->body.state == node->index;
    case OP_COMBO_HITS:
        return actor->combo_hits;
    case OP_JUGGLE_HITS:
        return actor->juggle_hits;
    case OP_AIRBORNE:
        return !actor->body.grounded && actor->body.state != STATE_SWIM;
    case OP_STUNNED:
        return actor_stunned(actor);
    case OP_GRABBING:
        return actor->grab.holding != NONE;
    case OP_POSITION:
        return node->index == 0 ? position->x : node->index == 1 ? position->y : position->z;
    default:
        return control_fact(&actor->controls, node);
    }
}

static inline double party_fact(const Scope *scope, const Expr *node)
{
    const Actor *actor = node->party == PARTY_SELF     ? scope->self
                         : node->party == PARTY_TARGET ? scope->target
                                                       : scope->source;
    if (!actor)
        return 0;
    if (scope->lag && actor != scope->self && node->op != OP_MY_STACKS)
        return sight_fact(scope->world, actor, scope->lag, node);
    if (node->op == OP_ATTRIBUTE)
        return actor->attributes[node->index];
    if (node->op == OP_MY_STACKS)
        return stacks(scope->world, actor, node->index, scope_applier(scope, actor));
    /* An actor knows what it has pressed on this tick before the others do. */
    if (actor == scope->self && scope->world->now.step == STEP_INPUT &&
        (node->op == OP_HELD || node->op == OP_GUARDING || node->op == OP_CROUCHING))
        return control_fact(&actor->wanted, node);
    if (actor != scope->self && scope->world->now.step == STEP_CLOCKS &&
        (node->op == OP_USING || node->op == OP_PHASE_IS))
        return skill_fact_before_clocks(scope->world, actor, node);
    return actor_fact(scope->world, actor, node);
}

double scope_draw(Scope *scope, int32_t luck)
{
    World *world = scope->world;
    world->drew_luck = true;
    uint32_t *draws = &ACTOR_ARRAY(uint32_t, world, scope->self, luck)[luck];
    const uint64_t stream = hash_add(scope->self->key, world->pack->luck_keys.items[luck]);
    return hash_share(hash_scramble(stream + HASH_GOLDEN * ++*draws));
}

double scope_fact(ExprScope *expr_scope, const Expr *node)
{
    Scope *scope = (Scope *)expr_scope;
    if (node->op >= OP_ATTRIBUTE)
        return party_fact(scope, node);
    const Vec *here = &scope->self->body.pose.position;
    switch (node->op) {
    case OP_TIME:
        return scope->world->tick * node->value;
    case OP_SKILL_HELD:
        return (scope->origin.cast ? scope->origin.held : scope->self->run.held) * node->value;
    case OP_SKILL_FRAME:
        return scope->self->run.skill ? run_frame(scope->world, scope->self) : 0;
    case OP_DISTANCE:
        return scope_distance(scope);
    case OP_AIM_DISTANCE:
        return vec_level_length(vec_sub(scope_aim(scope), *here));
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
        return occasion_has_any(&scope->event, (Tags){&node->index, 1});
    default:
        return scope_draw(scope, node->index);
    }
}

static void report_fault(const Scope *scope, Warning warning)
{
    World *world = scope->world;
    const Suspect suspect = {scope->buff ? NULL : scope->origin.skill, scope->buff};
    if (warning == WARN_DIVISION_BY_ZERO && !(world->warned & 1U << warning))
        world->divider = suspect;
    Event *event = world_warn(world, warning);
    if (event) {
        event->warning.skill = suspect.skill;
        event->warning.buff = suspect.buff;
    }
}

double scope_compute(Scope *scope, const Expr *expr)
{
    const double value = expr_compute(expr, &scope->expr);
    if (scope->expr.faults) {
        if (scope->expr.faults & FAULT_DIVISION_BY_ZERO)
            report_fault(scope, WARN_DIVISION_BY_ZERO);
        if (scope->expr.faults & FAULT_OVERFLOW)
            report_fault(scope, WARN_OVERFLOW);
        scope->expr.faults = 0;
    }
    return value;
}

Vec scope_seen_position(const Scope *scope, const Actor *actor)
{
    return actor == scope->self ? actor->body.pose.position
                                : sight_position(scope->world, actor, scope->lag);
}

Vec scope_aim(const Scope *scope)
{
    if (scope->aim)
        return *scope->aim;
    if (scope->self->aiming)
        return scope->self->aim;
    return scope_position_of(scope, scope->target ? scope->target : scope->self);
}

bool scope_direction(const Scope *scope, Direction direction, Heading *heading)
{
    const Actor *self = scope->self;
    const Vec here = scope->place ? scope->place->position : self->body.pose.position;
    Vec way = {0, 0, 0};
    *heading = scope->place ? scope->place->facing : self->body.pose.facing;
    if (direction == DIRECTION_FACING)
        return true;
    if (direction == DIRECTION_STICK)
        way = self->stick;
    else if (direction == DIRECTION_CAMERA)
        way = vec_along(self->camera, self->has_camera);
    else if (direction == DIRECTION_AIM)
        way = vec_sub(scope_aim(scope), here);
    else if (scope->target)
        way = vec_sub(scope_position_of(scope, scope->target), here);
    const double length = vec_level_length(way);
    if (length > TOUCH)
        *heading = (Heading){way.x / length, way.z / length};
    if (direction == DIRECTION_AWAY_FROM_TARGET)
        *heading = heading_reversed(*heading);
    return length > TOUCH || (direction == DIRECTION_AWAY_FROM_TARGET && scope->target);
}

Shape scope_shape(Scope *scope, const ShapeDef *def, double sizes[SHAPE_SIZES])
{
    const Expr *exprs[SHAPE_SIZES];
    shape_def_sizes(def, exprs);
    for (int i = 0; i < SHAPE_SIZES; i++)
        sizes[i] = scope_number(scope, exprs[i]);
    return shape_def_sized(def, sizes);
}
