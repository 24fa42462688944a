/* A walk leaps over the stretches on which nothing can happen, and takes the rest in strides of
 * terrain_pass, as a body does. */
#include "core/path/leg.h"

#include "core/geometry/solid_index.h"

/* In metres. None is round, so that no stride ends exactly on an edge. */
#define STRIDE 0.0971
#define SHORT_OF 0.0013
#define FIRST_LEAP 11.7
#define SLACK 1e-6

/* The cosines of the angles within which a walk vaults a wall, climbs one, follows a slide, and is
 * sure to. A climber drifts along a wall that it does not meet squarely. */
#define VAULT_ANGLE 0.7
#define CLIMB_ANGLE 0.999
#define SLIDE_ANGLE 0.8
#define FALL_LINE_ANGLE 0.9913

/* In metres: the detour that is better than a leg which a body may well fall or slide off, since
 * there may be no way back. */
#define RISK_COST 7.13

enum { SLIDE_WEIGHT = 3, TEETER_WEIGHT = 5, LEG_EFFORT_MAX = 20000 };

typedef struct Hike {
    const PathAtlas *atlas;
    const Terrain *terrain;
    const Mobility *mobility;
    Heading heading;
    double left;
    bool afloat;
    Vec start;
    bool safe; /* It has had a sure footing. One that starts without may go on until it has. */
    double teetered; /* For how far only the outer half of its radius has kept it from a drop. */
    bool risky;
    bool in_gap; /* If the walk gets no farther, it ends as `before_gap`. */
    Leg before_gap;
    Leg leg;
} Hike;

/* What carries a body for a stretch, and the heights that its feet can have on it. */
typedef struct Support {
    double reach, low, high;
    const Solid *slope;
    const Water *water;
} Support;

static bool over(Vec min, Vec max, Vec place, double grow)
{
    return place.x >= min.x - grow && place.x <= max.x + grow && place.z >= min.z - grow &&
           place.z <= max.z + grow;
}

/* The highest level at which the body floats, in water that it is in or above. */
static double float_level(const Terrain *terrain, const Mobility *mobility, Vec place)
{
    double level = -INFINITY;
    for (int32_t i = 0; i < terrain->water_count; i++) {
        const Water *water = &terrain->water[i];
        const double own = water->max.y - mobility->draught;
        if (own > level && over(water->min, water->max, place, 0) &&
            place.y >= water->min.y - SLACK &&
            terrain_water(terrain, (Vec){place.x, own, place.z}) >= water->max.y)
            level = own;
    }
    return level;
}

static Vec settle(const Terrain *terrain, const Mobility *mobility, Vec place, bool *afloat)
{
    const double ground = terrain_ground(terrain, place, mobility->hull.radius).height;
    const double level = float_level(terrain, mobility, place);
    *afloat = level > ground;
    if (*afloat && level > place.y + SLACK)
        return terrain_pass(terrain, &mobility->hull, place, (Vec){0, level - place.y, 0}, false)
            .position;
    place.y = *afloat ? level : ground;
    return place;
}

Vec leg_settle(const Terrain *terrain, const Mobility *mobility, Vec place)
{
    bool afloat;
    return settle(terrain, mobility, place, &afloat);
}

static double way_out(const Hike *hike, Vec min, Vec max, double grow)
{
    const Vec here = hike->leg.end;
    const Heading way = hike->heading;
    if (!over(min, max, here, grow))
        return 0;
    const double x = way.x > 0 ? max.x + grow - here.x : here.x - min.x + grow;
    const double z = way.z > 0 ? max.z + grow - here.z : here.z - min.z + grow;
    return fmin(way.x != 0 ? x / fabs(way.x) : INFINITY, way.z != 0 ? z / fabs(way.z) : INFINITY);
}

static Support find_support(const Hike *hike)
{
    const Terrain *terrain = hike->terrain;
    const Vec here = hike->leg.end;
    Support best = {.low = here.y, .high = here.y};
    for (int32_t i = 0; hike->afloat && i < terrain->water_count; i++) {
        const Water *water = &terrain->water[i];
        const double reach = way_out(hike, water->min, water->max, 0);
        if (fabs(water->max.y - hike->mobility->draught - here.y) < SLACK && reach > best.reach)
            best = (Support){reach, here.y, here.y, NULL, water};
    }
    if (hike->afloat)
        return best;
    if (terrain->ground && here.y == 0)
        return (Support){.reach = INFINITY};
    const double overhang = hike->mobility->hull.radius * FOOTING * 0.7;
    FOR_SOLIDS_NEAR (terrain, here, here, overhang, solid) {
        const bool level = solid->kind == SOLID_BOX;
        if (fabs(solid_top(solid, here).height - here.y) > SLACK)
            continue;
        const double reach = way_out(hike, solid->min, solid->max, level ? overhang : 0);
        if (reach > best.reach)
            best = level ? (Support){reach, here.y, here.y, NULL, NULL}
                         : (Support){reach, solid->min.y, solid->max.y, solid, NULL};
    }
    return best;
}

/* Gives how far the walk goes before its hull comes within `radius` of a solid, or `most`. */
static double way_to(const Hike *hike, const Solid *solid, double radius, double most)
{
    const Vec here = hike->leg.end;
    const Heading way = hike->heading;
    const double x = solid->min.x + solid->max.x - 2 * here.x, wide = solid->max.x - solid->min.x;
    const double z = solid->min.z + solid->max.z - 2 * here.z, deep = solid->max.z - solid->min.z;
    if (fabs(x * way.z - z * way.x) > wide * fabs(way.z) + deep * fabs(way.x) + 2 * radius)
        return most;
    if (solid_covers(solid, here, radius)) {
        const bool leaves = !solid_covers(solid, here, hike->mobility->hull.radius) &&
                            vec_dot(solid_offset(solid, here), vec_along(way, 1)) >= -1e-12;
        return leaves ? most : 0;
    }
    double share;
    return solid_entered(solid, here, vec_along(way, most), radius, &share) ? share * most : most;
}

static double way_to_water(const Hike *hike, const Support *support, double most)
{
    for (int32_t i = 0; i < hike->terrain->water_count; i++) {
        const Water *water = &hike->terrain->water[i];
        if (water->max.y - hike->mobility->draught <= support->low + (support->water ? SLACK : 0) ||
            water->min.y > support->high + SLACK)
            continue;
        const Solid outline = {.min = water->min, .max = water->max};
        most = solid_covers(&outline, hike->leg.end, SHORT_OF)
                   ? 0
                   : way_to(hike, &outline, SHORT_OF, most);
    }
    return most;
}

/* Gives how far a slope stays gentle enough, and above the floor. */
static double way_on_slope(Hike *hike, const Solid *slope, double most)
{
    const double max_slope = hike->mobility->hull.max_slope;
    const Surface steepest = {.gradient.x = hike->atlas->gradients[slope - hike->terrain->solids]};
    if (!surface_too_steep(steepest, max_slope))
        return most;
    const Heading limit = heading_from_yaw(max_slope);
    for (int32_t strides = 0; (strides - 1) * STRIDE < most; strides++) {
        const double gone = fmin(strides * STRIDE, most);
        const Vec place = vec_add(hike->leg.end, vec_along(hike->heading, gone));
        hike->leg.effort += strides % 8 == 0;
        if (vec_level_length(solid_top(slope, place).gradient) * limit.z > limit.x + 1e-7)
            return fmax(0, (strides - 1) * STRIDE);
    }
    return most;
}

static void advance(Hike *hike, Vec to, double distance)
{
    hike->leg.end = to;
    hike->leg.length += distance;
    hike->leg.swum += hike->afloat ? distance : 0;
    hike->left -= distance;
}

static bool is_sheer(const Hike *hike, const Solid *wall)
{
    const Mobility *mobility = hike->mobility;
    return wall->kind == SOLID_BOX && !(wall->climbable && mobility->climbs) && !hike->afloat &&
           wall->max.y - hike->leg.end.y > mobility_mount(hike->atlas, mobility) &&
           !solid_covers(wall, hike->leg.end, mobility->hull.radius);
}

typedef enum LeapEnd { LEAP_CLEAR, LEAP_AT_CHANGE, LEAP_AT_WALL } LeapEnd;

/* Goes up to `most` metres, for as long as nothing changes. */
static LeapEnd leap(Hike *hike, double most)
{
    const Hull *hull = &hike->mobility->hull;
    const Support support = find_support(hike);
    const Vec here = hike->leg.end;
    double free = support.reach < most ? support.reach : most;
    if (free <= SHORT_OF && free < most)
        return LEAP_AT_CHANGE;
    if (hike->terrain->water_count)
        free = way_to_water(hike, &support, free);
    const double radius = hull->radius + WALL_GAP - SLACK;
    const Solid *first = NULL;
    FOR_SOLIDS_NEAR (hike->terrain, here, vec_add(here, vec_along(hike->heading, free)), radius,
                     solid) {
        if (solid->max.y <= support.low + SLACK || solid == support.slope ||
            solid->min.y >= support.high + hull->height - SLACK / 100)
            continue;
        const double entry = way_to(hike, solid, radius, free);
        if (entry < free) {
            free = entry;
            first = solid;
        }
    }
    if (support.slope)
        free = way_on_slope(hike, support.slope, free);
    const double distance = free == most ? most : free > SHORT_OF ? free - SHORT_OF : 0;
    Vec to = vec_add(here, vec_along(hike->heading, distance));
    if (support.slope && distance > 0)
        to.y = fmax(solid_top(support.slope, to).height, hike->terrain->ground ? 0 : -INFINITY);
    advance(hike, to, distance);
    hike->safe |= distance > 0;
    if (free == most)
        return LEAP_CLEAR;
    return first && !support.slope && is_sheer(hike, first) ? LEAP_AT_WALL : LEAP_AT_CHANGE;
}

/* Vaults or climbs onto the wall that has stopped a stride, as locomotion does. */
static bool mount(Hike *hike, const Passage *passage)
{
    const Mobility *mobility = hike->mobility;
    const Hull *hull = &mobility->hull;
    const Terrain *terrain = hike->terrain;
    const double square =
        -(hike->heading.x * passage->normal.x + hike->heading.z * passage->normal.z);
    const Vec foot = passage->blocked_at;
    if (!passage->wall || square < VAULT_ANGLE)
        return false;
    Vec top = vec_sub(foot, vec_along(passage->normal, hull->radius + 2 * WALL_GAP));
    top.y = solid_top(passage->wall, top).height;
    const double bank = hike->afloat ? mobility->draught + hull->step_height : 0;
    const bool vaults = mobility->vaults &&
                        fmax(top.y, solid_top(passage->wall, foot).height) - foot.y <=
                            fmax(mobility->vault_height, bank) + TOUCH &&
                        terrain_fits(terrain, top, hull->radius, hull->height);
    if (!vaults && !(passage->wall->climbable && mobility->climbs && square > CLIMB_ANGLE))
        return false;
    Vec onto = vec_add(foot, vec_along(hike->heading, 4 * WALL_GAP));
    onto.y = solid_top(passage->wall, onto).height;
    for (bool rises = !vaults; rises && hike->leg.effort++ < LEG_EFFORT_MAX;) {
        rises = false;
        FOR_SOLIDS_NEAR (terrain, onto, onto, hull->radius, above) {
            if (above->climbable && solid_overlaps(above, onto, hull->radius, hull->height)) {
                onto.y = solid_top(above, onto).height;
                rises = true;
            }
        }
    }
    const double rise = onto.y - foot.y;
    if (!terrain_fits(terrain, onto, hull->radius, hull->height) ||
        !terrain_fits(terrain, foot, hull->radius, hull->height + rise + 2 * WALL_GAP))
        return false;
    hike->leg.climbed += fmax(rise, 0);
    hike->afloat = hike->in_gap = false;
    advance(hike, onto, vec_level_length(vec_sub(onto, hike->leg.end)));
    return true;
}

/* A body goes on while it falls, and so may meet a solid that it would pass under on the ground. */
static bool fall_is_clear(const Hike *hike, Vec from, double landing)
{
    const Hull *hull = &hike->mobility->hull;
    const Vec way = vec_along(hike->heading, fmin(hike->left, 4 * sqrt(from.y - landing)));
    double share;
    FOR_SOLIDS_NEAR (hike->terrain, from, vec_add(from, way), hull->radius, solid)
        if (solid->min.y >= landing + hull->height - SLACK &&
            solid->min.y < from.y + hull->height &&
            solid_entered(solid, from, way, hull->radius + WALL_GAP, &share))
            return false;
    return true;
}

static bool has_ground(const Terrain *terrain, const Mobility *mobility, Vec place, double share)
{
    return terrain->ground ||
           terrain_ground(terrain, place, mobility->hull.radius * share).height > -INFINITY ||
           float_level(terrain, mobility, place) > -INFINITY;
}

static bool starts_safe(const Hike *hike)
{
    const Hull *hull = &hike->mobility->hull;
    return has_ground(hike->terrain, hike->mobility, hike->start, GAP_FOOTING) &&
           !surface_too_steep(terrain_ground(hike->terrain, hike->start, hull->radius),
                              hull->max_slope);
}

/* Whether a walk that has no sure footing at `to` may go there, on its way to one. */
static bool may_scramble(const Hike *hike, Vec to)
{
    return !hike->safe && hike->leg.length <= 2 * SLIDE_WEIGHT * hike->mobility->hull.radius &&
           !starts_safe(hike) &&
           (has_ground(hike->terrain, hike->mobility, to, LAST_FOOTING) ||
            !has_ground(hike->terrain, hike->mobility, hike->leg.end, LAST_FOOTING));
}

static bool is_over_drop(const Hike *hike, Vec place)
{
    const Hull *hull = &hike->mobility->hull;
    const double most = hull->step_height + WALL_GAP / 7;
    return (place.y > most || !hike->terrain->ground) &&
           place.y - terrain_ground(hike->terrain, place, hull->radius * FOOTING).height > most;
}

/* Walking off a ledge is no risk, and nor is getting onto one. Passing over a drop is, and the
 * more so the longer it lasts. */
static void mind_drop(Hike *hike, Vec to, double distance)
{
    const Vec from = hike->leg.end;
    const double rise = to.y - from.y, step = hike->mobility->hull.step_height + WALL_GAP / 7;
    if (hike->afloat || rise < -step) {
        hike->teetered = 0;
    } else if (is_over_drop(hike, to)) {
        if (hike->teetered > 0 || (rise <= step && !is_over_drop(hike, from)))
            hike->teetered += distance;
    } else if (hike->teetered > 0) {
        hike->risky = true;
        hike->leg.length += (TEETER_WEIGHT - 1) * hike->teetered;
        hike->teetered = 0;
    }
}

static bool stride(Hike *hike)
{
    const Terrain *terrain = hike->terrain;
    const Hull *hull = &hike->mobility->hull;
    const double distance = fmin(hike->left, STRIDE);
    const Passage passage = terrain_pass(terrain, hull, hike->leg.end,
                                         vec_along(hike->heading, distance), !hike->afloat);
    if (passage.blocked)
        return mount(hike, &passage);
    bool afloat;
    const Vec to = settle(terrain, hike->mobility, passage.position, &afloat);
    if (to.y == -INFINITY ||
        (to.y < passage.position.y - SLACK && !fall_is_clear(hike, passage.position, to.y)))
        return false;
    const bool grounded = afloat || has_ground(terrain, hike->mobility, to, FOOTING);
    const bool in_gap = !grounded && has_ground(terrain, hike->mobility, to, GAP_FOOTING);
    bool sure = grounded || in_gap;
    const Surface ground = terrain_ground(terrain, to, hull->radius);
    const bool slides = !afloat && surface_too_steep(ground, hull->max_slope);
    if (slides) {
        const double downhill = -vec_dot(ground.gradient, vec_along(hike->heading, 1)) /
                                vec_level_length(ground.gradient);
        sure &= downhill > SLIDE_ANGLE;
        hike->risky |= downhill < FALL_LINE_ANGLE;
        hike->leg.length += (SLIDE_WEIGHT - 1) * distance;
    }
    if (!sure && !may_scramble(hike, to))
        return false;
    if (in_gap && !hike->in_gap)
        hike->before_gap = hike->leg;
    hike->in_gap = in_gap;
    hike->safe |= sure;
    hike->afloat = afloat;
    mind_drop(hike, to, distance);
    advance(hike, to, distance);
    return true;
}

static bool go_all_the_way(Hike *hike)
{
    double most = FIRST_LEAP;
    while (hike->left > SLACK) {
        if (++hike->leg.effort > LEG_EFFORT_MAX)
            return false;
        const LeapEnd end = leap(hike, hike->left < most ? hike->left : most);
        if (end == LEAP_AT_WALL || (end == LEAP_AT_CHANGE && !stride(hike)))
            return false;
        most = end == LEAP_CLEAR ? 2 * most : FIRST_LEAP;
    }
    return true;
}

Leg leg_walk(const PathAtlas *atlas, const Mobility *mobility, Vec from, Vec to)
{
    const Vec way = vec_sub(to, from);
    Hike hike = {.atlas = atlas,
                 .terrain = &atlas->terrain,
                 .mobility = mobility,
                 .heading = heading_of(way, (Heading){0, 1}),
                 .left = vec_level_length(way),
                 .start = from,
                 .leg.end = from};
    if (atlas->terrain.water_count)
        settle(hike.terrain, mobility, from, &hike.afloat);
    hike.leg.arrived = go_all_the_way(&hike);
    if (hike.in_gap) {
        hike.before_gap.effort = hike.leg.effort;
        hike.leg = hike.before_gap;
    }
    if (hike.risky || (hike.leg.arrived && !hike.afloat && is_over_drop(&hike, hike.leg.end)))
        hike.leg.length += RISK_COST;
    return hike.leg;
}
