/* The paths of projectiles, as straight stretches. */
#include "core/combat/combat.h"

/* An arc, and a flight whose radius changes, is cut into at least this many straight stretches at
 * any speed. */
#define ARC_STRETCHES 32
#define WIDENING_STRETCHES 128

static Vec middle_of(const Actor *actor)
{
    return vec_add(actor->body.pose.position, (Vec){0, body_height(actor, &actor->body) / 2, 0});
}

void projectile_aim(Scope *scope, Projectile *projectile)
{
    const ProjectileDef *def = projectile->def;
    projectile->height = scope_number(scope, &def->height);
    projectile->homing = def->path == PATH_HOMING && scope->target;
    projectile->turn = expr_given(&def->turn_rate)
                           ? scope_size(scope, &def->turn_rate) / scope->world->pack->tick_rate
                           : 180;
    if (def->path != PATH_POLYLINE)
        return;
    double length = 0;
    for (int32_t i = 0; i < def->points.count; i++)
        length += vec_length(
            vec_sub(def->points.items[i], i ? def->points.items[i - 1] : (Vec){0, 0, 0}));
    if (!expr_given(&def->range) || length < projectile->range)
        projectile->range = length;
}

static Vec turned_toward(Vec direction, Vec wanted, double max_angle)
{
    if (max_angle >= 180)
        return wanted;
    const double ahead = vec_dot(direction, wanted);
    const Heading limit = heading_from_yaw(max_angle);
    if (ahead >= limit.z - TOUCH)
        return wanted;
    Vec aside = vec_sub(wanted, vec_scale(direction, ahead));
    if (vec_length(aside) <= TOUCH)
        aside = vec_to_world((Vec){1, 0, 0}, heading_of(direction, (Heading){0, 1}));
    return vec_add(vec_scale(direction, limit.z), vec_scale(aside, limit.x / vec_length(aside)));
}

/* A homing projectile keeps its own height if that lies within the target's body, and otherwise
 * heads for the nearest height that does. */
static void home(const World *world, Projectile *projectile, double *distance)
{
    const Actor *target = actor_at(world, projectile->target);
    const Vec *here = &projectile->pose.position;
    Vec goal = middle_of(target);
    const double spare = body_height(target, &target->body) / 2 - target->character->radius;
    if (spare > 0)
        goal.y = number_clamp(here->y, goal.y - spare, goal.y + spare);
    const Vec way = vec_sub(goal, *here);
    const double length = vec_length(way);
    if (length > TOUCH)
        projectile->direction =
            turned_toward(projectile->direction, vec_scale(way, 1 / length), projectile->turn);
    if (!target->alive && length <= *distance) {
        *distance = length;
        projectile->range = projectile->travelled + length;
        projectile->direction = length > TOUCH ? vec_scale(way, 1 / length) : projectile->direction;
    }
    projectile->pose.facing = heading_of(projectile->direction, projectile->pose.facing);
}

static Vec ahead_by(const Projectile *projectile, double distance)
{
    return vec_add(projectile->pose.position, vec_scale(projectile->direction, distance));
}

static Vec along_arc(const Projectile *projectile, double *distance)
{
    const double range = projectile->range;
    if (*distance > range / ARC_STRETCHES)
        *distance = range / ARC_STRETCHES;
    const double gone = projectile->travelled + *distance, share = range > 0 ? gone / range : 0;
    const Vec local = {0, 4 * projectile->height * share * (1 - share), gone};
    return vec_add(projectile->launch.position, vec_to_world(local, projectile->launch.facing));
}

static Vec along_polyline(Projectile *projectile, double *distance)
{
    const ProjectileDef *def = projectile->def;
    for (; projectile->corner < def->points.count; projectile->corner++) {
        const Vec corner =
            vec_add(projectile->launch.position,
                    vec_to_world(def->points.items[projectile->corner], projectile->launch.facing));
        const double length = vec_length(vec_sub(corner, projectile->pose.position));
        if (length <= TOUCH)
            continue;
        *distance = length < *distance ? length : *distance;
        return vec_lerp(projectile->pose.position, corner, *distance / length);
    }
    return projectile->pose.position;
}

/* A stretch is swept with the radius of its middle. */
static void widen(Projectile *projectile, double *distance)
{
    const double range = projectile->range;
    if (range <= TOUCH)
        return;
    if (*distance > range / WIDENING_STRETCHES)
        *distance = range / WIDENING_STRETCHES;
    projectile->radius = projectile->first_radius +
                         projectile->widening * (projectile->travelled + *distance / 2) / range;
}

Vec projectile_next_stretch(const World *world, Projectile *projectile, double *distance)
{
    const Path path = projectile->def->path;
    if (projectile->widening != 0)
        widen(projectile, distance);
    if (projectile->homing) {
        home(world, projectile, distance);
    } else if (path == PATH_PARABOLA || path == PATH_POLYLINE) {
        const Vec to = path == PATH_PARABOLA ? along_arc(projectile, distance)
                                             : along_polyline(projectile, distance);
        const Vec way = vec_sub(to, projectile->pose.position);
        if (vec_length(way) > TOUCH)
            projectile->direction = vec_scale(way, 1 / vec_length(way));
        projectile->pose.facing = heading_of(way, projectile->pose.facing);
        return to;
    }
    return ahead_by(projectile, *distance);
}

/* A projectile that turns at once toward a living victim can neither miss nor dip below the floor.
 */
bool projectile_flies_plainly(const World *world, const Projectile *projectile)
{
    const ProjectileDef *def = projectile->def;
    if ((projectile->clash && world->projectile_count > 1) || projectile->widening != 0 ||
        projectile->pose.position.y < 0)
        return false;
    if (!projectile->homing)
        return (def->path == PATH_LINE || def->path == PATH_HOMING) && projectile->direction.y >= 0;
    const Actor *target = actor_at(world, projectile->target);
    return projectile->turn >= 180 && !expr_given(&def->homes_while) && target->alive &&
           projectile_wants_ever(world, projectile, target);
}

void projectile_coast(const World *world, Projectile *projectile, Tick ticks)
{
    double distance = projectile->speed;
    if (projectile->homing)
        home(world, projectile, &distance);
    for (; ticks > 0; ticks--) {
        projectile->pose.position = ahead_by(projectile, distance);
        projectile->travelled += distance;
    }
}
