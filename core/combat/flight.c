/* The paths of projectiles, as straight stretches. */
#include "core/combat/combat.h"

/* An arc, and a flight whose radius changes, is cut into at least this many straight stretches at
 * any speed. */
#define ARC_STRETCHES 32
#define WIDENING_STRETCHES 128

/* A homing projectile with a `turn_rate` bends by at most so many degrees at a time, so that its
 * curve is the same at any tick rate. */
#define SHARPEST_BEND 5

/* A projectile that spawns more than so many times its owner's height up comes from the sky. */
#define OVERHEAD 2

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

/* The barrel rises from the base and then runs level. Solids stop only its centre line, and it
 * starts a radius out, so that a wide projectile meets nothing behind its owner. */
void projectile_load(const World *world, Projectile *projectile, Vec base)
{
    const Terrain *terrain = world_terrain(world);
    const Actor *owner = actor_at(world, projectile->owner);
    Vec muzzle = projectile->launch.position, breech = {base.x, muzzle.y, base.z};
    double share;
    if (terrain->solid_count && !projectile->def->through_walls) {
        const double rise = muzzle.y - base.y, room = terrain_headroom(terrain, base, 0);
        if (rise >= room && rise <= OVERHEAD * owner->character->height)
            muzzle.y = breech.y = base.y + room - WALL_GAP;
        if (vec_distance_squared(breech, muzzle) > 0 &&
            terrain_stops_shot(terrain, breech, muzzle, 0, &share))
            muzzle = vec_lerp(breech, muzzle, share);
        projectile->pose.position = projectile->launch.position = muzzle;
    }
    const Vec barrel = vec_sub(muzzle, breech);
    const double length = vec_level_length(barrel);
    if (length > projectile->radius)
        projectile->barrel = vec_scale(barrel, 1 - projectile->radius / length);
}

/* With the goal dead behind, the seed chooses the side to turn to. */
static Vec turned_toward(World *world, const Projectile *projectile, Vec wanted, double most)
{
    const Vec direction = projectile->direction;
    const double ahead = vec_dot(direction, wanted);
    const Heading limit = heading_from_yaw(most);
    if (ahead >= limit.z - TOUCH)
        return wanted;
    Vec aside = vec_sub(wanted, vec_scale(direction, ahead));
    if (vec_length(aside) < DEAD_BEHIND) {
        const double side = hash_scramble(actor_at(world, projectile->owner)->key) % 2 ? 1 : -1;
        world->fight.broke_tie = true;
        aside = vec_to_world((Vec){side, 0, 0}, projectile->pose.facing);
    }
    const Vec turned =
        vec_add(vec_scale(direction, limit.z), vec_scale(aside, limit.x / vec_length(aside)));
    return vec_scale(turned, 1 / vec_length(turned));
}

/* How far the projectile flies from its present moment to `until`. */
static double distance_until(const Projectile *projectile, double until)
{
    const double wanted =
        projectile->speed * (until - (projectile->moment > 0 ? projectile->moment : 0));
    const double left = projectile->range - projectile->travelled;
    return wanted < left ? wanted : left;
}

/* Turns a homing projectile, for the rest of the tick or until its next bend. */
static void steer(World *world, Projectile *projectile)
{
    const Actor *target = actor_at(world, projectile->target);
    const Vec here = projectile->pose.position,
              way = vec_sub(hurtbox_aim(world, target, here), here);
    const double length = vec_length(way);
    const bool arrives = !target->alive && length <= distance_until(projectile, 1);
    if (arrives)
        projectile->range = projectile->travelled + length;
    projectile->steered_until = 1;
    if (length > TOUCH && (arrives || projectile->turn >= 180)) {
        projectile->direction = vec_scale(way, 1 / length);
    } else if (length > TOUCH) {
        const double bends = (double)tick_max(ticks_of(projectile->turn / SHARPEST_BEND), 1);
        /* With half a bend at the start, each stretch is a chord of the true curve. */
        const double most = projectile->turn / bends * (projectile->travelled > 0 ? 1 : 0.5);
        projectile->direction = turned_toward(world, projectile, vec_scale(way, 1 / length), most);
        if (vec_dot(projectile->direction, way) < length * (1 - TOUCH))
            projectile->steered_until =
                (double)(number_floor(projectile->moment * bends) + 1) / bends;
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

static Stretch through_barrel(const Projectile *projectile, double until)
{
    const bool loaded = projectile->barrel.x != 0 || projectile->barrel.z != 0;
    const Vec muzzle = loaded ? projectile->launch.position : projectile->pose.position;
    const double begins = projectile->moment, ends = until < 0 ? until : 0;
    return (Stretch){vec_add(muzzle, vec_scale(projectile->barrel, begins)),
                     vec_add(muzzle, vec_scale(projectile->barrel, ends)), begins, ends, 0};
}

/* A projectile that has bounced has left its own path for good. */
static bool curves(const Projectile *projectile)
{
    const ProjectileDef *def = projectile->def;
    return (def->path == PATH_PARABOLA || def->path == PATH_POLYLINE) &&
           !(projectile->victims && expr_given(&def->bounce_range));
}

Stretch projectile_next_stretch(World *world, Projectile *projectile, double until)
{
    if (projectile->moment < 0)
        return through_barrel(projectile, until);
    if (projectile->homing && projectile->moment >= projectile->steered_until)
        steer(world, projectile);
    if (projectile->homing && projectile->steered_until < until)
        until = projectile->steered_until;
    double distance = distance_until(projectile, until);
    const Vec from = projectile->pose.position;
    Vec to;
    if (projectile->widening != 0)
        widen(projectile, &distance);
    if (curves(projectile)) {
        to = projectile->def->path == PATH_PARABOLA ? along_arc(projectile, &distance)
                                                    : along_polyline(projectile, &distance);
        const Vec way = vec_sub(to, from);
        if (vec_length(way) > TOUCH)
            projectile->direction = vec_scale(way, 1 / vec_length(way));
        projectile->pose.facing = heading_of(way, projectile->pose.facing);
    } else {
        to = ahead_by(projectile, distance);
    }
    const bool cut_short = distance < projectile->speed * (until - projectile->moment) - TOUCH;
    const double ends = cut_short ? projectile->moment + distance / projectile->speed : until;
    return (Stretch){from, to, projectile->moment, ends, distance};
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
           hurtbox_is_body(target) && projectile_wants_ever(world, projectile, target);
}

void projectile_coast(World *world, Projectile *projectile, Tick ticks)
{
    const double distance = projectile->speed;
    if (projectile->homing)
        steer(world, projectile);
    if (ticks > 0)
        projectile->barrel = (Vec){0, 0, 0};
    for (; ticks > 0; ticks--) {
        projectile->pose.position = ahead_by(projectile, distance);
        projectile->travelled += distance;
    }
}
