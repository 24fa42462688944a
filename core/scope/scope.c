#include "core/scope/scope.h"

static void report_fault(const Scope *scope, Warning warning)
{
    World *world = scope->world;
    const FaultSource fault_source = {scope->buff ? NULL : scope->origin.skill, scope->buff};
    if (warning == WARN_DIVISION_BY_ZERO && !(world->fight.warned & 1U << warning))
        world->fight.division_by_zero = fault_source;
    Event *event = world_warn(world, warning);
    if (event) {
        event->warning.skill = fault_source.skill;
        event->warning.buff = fault_source.buff;
    }
}

bool faults_are_news(const World *world, unsigned faults)
{
    return ((faults & FAULT_DIVISION_BY_ZERO) &&
            !(world->fight.warned & 1U << WARN_DIVISION_BY_ZERO)) ||
           ((faults & FAULT_OVERFLOW) && !(world->fight.warned & 1U << WARN_OVERFLOW));
}

double scope_compute(Scope *scope, const Expr *expr)
{
    world_spend(scope->world, 1);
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

Vec scope_perceived_position(const Scope *scope, const Actor *actor)
{
    return actor == scope->self ? actor->body.pose.position
                                : perceived_position(scope->world, actor, scope->delay);
}

Vec scope_aim(const Scope *scope)
{
    if (scope->aim)
        return *scope->aim;
    if (scope->self->input.aiming)
        return scope->self->input.aim;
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
        way = self->input.stick;
    else if (direction == DIRECTION_CAMERA)
        way = vec_along(self->input.camera, self->input.has_camera);
    else if (direction == DIRECTION_AIM)
        way = vec_sub(scope_aim(scope), here);
    else if (scope->target)
        way = vec_sub(scope_position_of(scope, scope->target), here);
    const double length = vec_level_length(way);
    if (length > SAME_SPOT)
        *heading = (Heading){way.x / length, way.z / length};
    if (direction == DIRECTION_AWAY_FROM_TARGET)
        *heading = heading_reversed(*heading);
    else if (direction >= DIRECTION_STRAFE_LEFT)
        *heading =
            heading_turned(*heading, (Heading){direction == DIRECTION_STRAFE_LEFT ? -1 : 1, 0});
    else
        return length > SAME_SPOT;
    return scope->target;
}

Shape scope_shape(Scope *scope, const ShapeDef *def, double sizes[SHAPE_SIZES])
{
    const Expr *exprs[SHAPE_SIZES];
    shape_def_sizes(def, exprs);
    for (int i = 0; i < SHAPE_SIZES; i++)
        sizes[i] = scope_number(scope, exprs[i]);
    return shape_def_sized(def, sizes);
}

void scope_init_bearer(Scope *scope, World *world, Actor *bearer, Actor *source, const Buff *buff,
                       CastRef cast)
{
    scope_init(scope, world, bearer, source);
    scope->source = source;
    scope->buff = buff;
    scope->origin = (Origin){.skill = cast.skill,
                             .source = world->pack->skills.count + buff->index,
                             .applied_by = cast.number};
}

/* A buff's target is its source. A buff that an actor put on itself takes that actor's target. */
void scope_init_buff(Scope *scope, World *world, Actor *bearer, const BuffInstance *instance)
{
    scope_init_bearer(scope, world, bearer, actor_at(world, instance->source), instance->buff,
                      instance->cast);
    scope->event = instance->event;
    if (scope->source == bearer)
        scope->target = actor_target(world, bearer);
}
