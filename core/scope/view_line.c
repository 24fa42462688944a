/* Whether solids stand between an actor and another, where the first perceives it. */
#include "core/scope/scope.h"

static Vec raised(Vec feet, double height)
{
    return (Vec){feet.x, feet.y + height, feet.z};
}

bool scope_sees(const Scope *scope, const Actor *other)
{
    static const double heights[] = {0.95, 0.5, 0.05};
    if (!scope->world->match->terrain.solid_count)
        return true;
    const Actor *self = scope->self;
    const Vec there = scope_position_of(scope, other);
    double share;
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++)
        if (!terrain_stops_shot(
                world_terrain(scope->world),
                raised(self->body.pose.position, heights[i] * self->character->height),
                raised(there, heights[i] * other->character->height), 0, &share))
            return true;
    return false;
}

bool scope_has_shot(const Scope *scope, const Actor *other, double height, double radius)
{
    const Vec from = raised(scope->self->body.pose.position, height);
    const Vec to = raised(scope_position_of(scope, other), height);
    double share;
    return !terrain_stops_shot(world_terrain(scope->world), from, to, radius, &share) ||
           (1 - share) * vec_level_length(vec_sub(to, from)) < other->character->radius + radius;
}

bool scope_is_out_of_level(const Scope *scope, const Actor *other, const Shape *shape)
{
    const Actor *self = scope->self;
    const Vec there = scope_position_of(scope, other);
    const double above = there.y - self->body.pose.position.y;
    if (fabs(above) < fmin(self->character->height, other->character->height) / 2 + TOUCH)
        return false;
    const double half = shape->half.y + shape->rounding + TOUCH;
    return (above > shape->offset.y + half ||
            above + other->character->height < shape->offset.y - half) &&
           terrain_ground(world_terrain(scope->world), there, other->character->radius).height >
               there.y - WALL_GAP;
}
