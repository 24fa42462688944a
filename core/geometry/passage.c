/* Moving a hull through the terrain. Walls are swept exactly; the ground is followed in strides. */
#include "core/geometry/arena.h"

#include "core/geometry/solid_index.h"

#include <stddef.h>

#define STRIDE 0.1
#define SLACK 1e-7

enum { STRIDES_MAX = 512, SLIDES_MAX = 3 };

typedef struct Walker {
    const Terrain *terrain;
    const Hull *hull;
    Passage passage;
    double gradient; /* Of the ground that it stands on. */
} Walker;

/* A roof that the hull is already under stays a roof, even if the hull has grown into it. */
static bool overhead(const Walker *walker, const Solid *solid)
{
    const Vec feet = walker->passage.position;
    return solid->min.y >= feet.y + walker->hull->height - SLACK ||
           (solid->min.y > feet.y + SLACK && solid_covers(solid, feet, walker->hull->radius));
}

/* A hull meets a ledge a radius early, so at the top of a ramp the ledge is that much higher. */
static double step_reach(const Walker *walker, double gradient)
{
    return walker->hull->step_height + (walker->hull->radius + WALL_GAP + STRIDE) * gradient;
}

static bool can_step_onto(const Walker *walker, const Solid *solid, Vec point)
{
    const double top = solid_top(solid, point).height, rise = top - walker->passage.position.y;
    if (rise <= SLACK)
        return true;
    const Hull *hull = walker->hull;
    const bool steep =
        surface_too_steep((Surface){.gradient.x = walker->gradient}, hull->max_slope);
    point.y = top;
    return walker->passage.grounded &&
           rise <= step_reach(walker, steep ? 0 : walker->gradient) + SLACK &&
           terrain_fits(walker->terrain, point, hull->radius, hull->height) &&
           rise < terrain_headroom(walker->terrain, walker->passage.position, hull->radius);
}

static const Solid *first_wall(const Walker *walker, Vec way, double *share)
{
    const Vec from = walker->passage.position;
    const double radius = walker->hull->radius;
    const Solid *first = NULL;
    FOR_SOLIDS_NEAR (walker->terrain, from, vec_add(from, way), radius + 2 * WALL_GAP, solid) {
        double entry = 0;
        if (overhead(walker, solid) || solid_covers(solid, from, radius))
            continue;
        if (solid_covers(solid, from, radius + WALL_GAP + 4 * SLACK)) {
            if (vec_dot(solid_offset(solid, from), way) >= -1e-12)
                continue;
        } else if (!solid_entered(solid, from, way, radius + WALL_GAP, &entry) ||
                   (1 - entry) * vec_level_length(way) <= SLACK) {
            continue; /* A step that ends just at a wall is not blocked, whatever its rounding. */
        }
        if ((!first || entry < *share) &&
            !can_step_onto(walker, solid, vec_add(from, vec_scale(way, entry)))) {
            first = solid;
            *share = entry;
        }
    }
    return first;
}

/* Whether a stride goes up a ramp that is too steep. It may end beyond a short ramp's top. */
static bool climbs_steep_ramp(const Walker *walker, const Solid *ramp, Vec to, Heading *normal)
{
    const Vec from = walker->passage.position;
    const double radius = walker->hull->radius, top = solid_top(ramp, to).height;
    double share;
    if (top <= to.y + SLACK || top <= solid_top(ramp, from).height ||
        !(solid_covers(ramp, from, radius) ||
          solid_entered(ramp, from, vec_sub(to, from), radius, &share)))
        return false;
    const Surface slope = solid_top(ramp, vec_lerp(ramp->min, ramp->max, 0.5));
    if (!surface_too_steep(slope, walker->hull->max_slope))
        return false;
    *normal = heading_reversed(heading_of(slope.gradient, *normal));
    return true;
}

/* Goes to `to`, rising with the ground there. False, with the way out in `normal`, where that is
 * too steep or leaves no headroom. */
static bool arrive(Walker *walker, Vec to, Heading *normal)
{
    const Hull *hull = walker->hull;
    const Vec from = walker->passage.position, way = vec_sub(to, from);
    double stepped = 0;
    FOR_SOLIDS_NEAR (walker->terrain, from, to, hull->radius, solid) {
        if (overhead(walker, solid))
            continue;
        if (solid->kind == SOLID_RAMP && climbs_steep_ramp(walker, solid, to, normal))
            return false;
        if (!solid_covers(solid, to, hull->radius))
            continue;
        const Surface top = solid_top(solid, to);
        if (top.height <= to.y + SLACK)
            continue;
        const double ledge = solid_top(solid, from).height - from.y;
        if (surface_too_steep(top, hull->max_slope) && vec_dot(top.gradient, way) > 1e-12) {
            *normal = heading_reversed(heading_of(top.gradient, *normal));
            return false;
        }
        to.y = top.height;
        stepped = solid->kind == SOLID_BOX || ledge > WALL_GAP ? to.y - from.y : 0;
    }
    if (to.y > from.y) {
        if (!terrain_fits(walker->terrain, to, hull->radius, hull->height))
            return false;
        walker->passage.stepped_up += stepped;
    }
    walker->passage.position = to;
    return true;
}

static void go_level(Walker *walker, Vec way)
{
    const Vec wanted = way;
    double squarest = -INFINITY;
    for (int slides = 0; slides < SLIDES_MAX && vec_dot(way, wanted) > 1e-18; slides++) {
        double share = 1;
        const Solid *wall = first_wall(walker, way, &share);
        const Vec to = vec_add(walker->passage.position, vec_scale(way, share));
        Heading normal = heading_reversed(heading_of(way, (Heading){0, 1}));
        if (!arrive(walker, to, &normal)) {
            wall = NULL;
        } else if (wall) {
            normal = heading_of(solid_offset(wall, to), normal);
            way = vec_scale(way, 1 - share);
        } else {
            return;
        }
        if (!walker->passage.blocked) {
            walker->passage.blocked_at = walker->passage.position;
            walker->passage.first_normal = normal;
        }
        walker->passage.blocked = true;
        /* In a corner, the wall that counts is the one that the hull goes into more squarely. */
        const double square = -vec_dot(wanted, vec_along(normal, 1)) / vec_level_length(wanted);
        if (square > squarest - SLACK || wall == walker->passage.wall) {
            squarest = square;
            walker->passage.wall = wall;
            walker->passage.normal = normal;
        }
        way = vec_sub(way, vec_along(normal, way.x * normal.x + way.z * normal.z));
    }
}

static void go_up(Walker *walker, double rise)
{
    Vec *feet = &walker->passage.position;
    FOR_SOLIDS_NEAR (walker->terrain, *feet, *feet, walker->hull->radius, solid) {
        const double room = solid->min.y - WALL_GAP - walker->hull->height - feet->y;
        if (room < rise && overhead(walker, solid) &&
            solid_covers(solid, *feet, walker->hull->radius)) {
            rise = room > 0 ? room : 0;
            walker->passage.bumped = true;
        }
    }
    feet->y += rise;
    walker->passage.grounded = false;
}

static void go_down(Walker *walker, double drop)
{
    Vec *feet = &walker->passage.position;
    const Surface ground = terrain_ground(walker->terrain, *feet, walker->hull->radius);
    const double gradient = vec_level_length(ground.gradient);
    const double steepest = gradient > walker->gradient ? gradient : walker->gradient;
    const double clings = walker->passage.grounded ? step_reach(walker, steepest) : 0;
    walker->passage.grounded = feet->y - ground.height <= drop + clings + SLACK;
    feet->y = walker->passage.grounded ? ground.height : feet->y - drop;
    walker->gradient = walker->passage.grounded ? gradient : 0;
}

static bool near_solids(const Terrain *terrain, const Hull *hull, Vec from, Vec step)
{
    const Vec middle = vec_add(from, vec_scale(step, 0.5));
    const double reach = vec_level_length(step) / 2 + hull->radius + 2 * WALL_GAP;
    FOR_SOLIDS_NEAR (terrain, middle, middle, reach, solid)
        if (solid_covers(solid, middle, reach))
            return true;
    return false;
}

Passage terrain_pass(const Terrain *terrain, const Hull *hull, Vec from, Vec step, bool grounded)
{
    if (!near_solids(terrain, hull, from, step)) {
        Passage open = {.position = vec_add(from, step)};
        open.grounded = terrain->ground && open.position.y <= SLACK;
        if (open.grounded)
            open.position.y = 0;
        return open;
    }
    Walker walker = {terrain, hull, {.position = from, .grounded = grounded}, 0};
    if (grounded)
        walker.gradient = vec_level_length(terrain_ground(terrain, from, hull->radius).gradient);
    const int strides = strides_over(vec_level_length(step), STRIDE, STRIDES_MAX);
    const Vec stride = vec_scale(step, 1.0 / strides);
    for (int i = 0; i < strides; i++) {
        go_level(&walker, (Vec){stride.x, 0, stride.z});
        if (stride.y > 0)
            go_up(&walker, stride.y);
        else
            go_down(&walker, -stride.y);
    }
    return walker.passage;
}

Passage terrain_trace(const Terrain *terrain, const Hull *hull, Vec from, Vec way, bool descends)
{
    const Vec end = vec_add(from, way);
    if (!near_solids(terrain, hull, from, way))
        return (Passage){.position = end};
    Walker walker = {terrain, hull, {.position = from}, 0};
    Passage *passage = &walker.passage;
    const int strides = strides_over(vec_level_length(way), STRIDE, STRIDES_MAX);
    const Vec stride = vec_scale(way, 1.0 / strides);
    for (int i = 0; i < strides && !passage->blocked; i++) {
        const Surface ground = terrain_ground(terrain, passage->position, hull->radius);
        const bool stands = passage->position.y - ground.height <= SLACK;
        walker.gradient = stands ? vec_level_length(ground.gradient) : 0;
        passage->grounded = true; /* Only then does it go up a step. */
        double share = 1;
        const bool walled = first_wall(&walker, stride, &share);
        passage->blocked = !arrive(&walker, vec_add(passage->position, vec_scale(stride, share)),
                                   &passage->normal) ||
                           walled;
        if (descends && stands)
            go_down(&walker, 0);
    }
    if (!passage->blocked)
        passage->position = (Vec){end.x, passage->position.y, end.z};
    return *passage;
}
