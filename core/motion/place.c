/* Finds the place where a blink, a teleport or a summon puts a body. */
#include "core/geometry/ground_line.h"
#include "core/motion/motion.h"

/* A search for a place that fits goes in strides, and then closes in by halves. */
#define SEARCH_STRIDE 0.02
/* How far above or below its goal a teleport looks for ground. */
#define TELEPORT_SNAP 2
enum { SEARCH_STRIDES_MAX = 2048, SEARCH_HALVINGS = 24 };

/* A search along a level line. */
typedef struct PlaceSearch {
    const Terrain *terrain;
    Hull hull;
    Vec from;
    Heading heading;
    double above, below; /* How far the ground may be from the line. */
    double draught;
    /* Unless null, a place that the level line does not find is looked for over this ground. */
    const GroundLine *ground;
    bool only_higher; /* That is done only for a place that lies buried under the ground. */
} PlaceSearch;

/* Gives how far above `point` a search may look for ground. It never looks on top of a roof. */
static double reach_above(const Terrain *terrain, Vec point, double radius, double snap)
{
    const double headroom = terrain_headroom(terrain, point, radius) - 2 * TOUCH;
    return headroom < snap && terrain_is_open(terrain, point) ? headroom : snap;
}

/* Gives the height at which water within reach holds the body up, or -INFINITY. A place under water
 * keeps its depth. */
static double float_level(const PlaceSearch *search, Vec level, double ground)
{
    const Vec lowest = {level.x, fmax(ground, level.y - search->below - TOUCH), level.z};
    const double surface =
        fmax(terrain_water(search->terrain, level), terrain_water(search->terrain, lowest));
    return fmin(surface - search->draught, level.y);
}

/* Finds the nearer of the ground or water below the hull, and the top of what the hull is in. No
 * solid lies between the line and either. */
static PlaceFit fit_on_level(const PlaceSearch *search, double distance, double margin, Vec *place)
{
    const Terrain *terrain = search->terrain;
    const double radius = search->hull.radius, height = search->hull.height;
    const Vec level = vec_add(search->from, vec_along(search->heading, distance));
    const double ground = terrain_ground(terrain, level, radius).height;
    const double afloat = float_level(search, level, ground);
    const Vec low = {level.x, fmax(ground, afloat), level.z};
    const Vec high = terrain_lift(terrain, level, radius, height);
    const double drop = level.y - low.y, rise = high.y - level.y;
    const bool lands = (afloat > ground || drop <= search->below + TOUCH) &&
                       terrain_fits(terrain, low, radius + margin, drop + WALL_GAP) &&
                       terrain_fits(terrain, low, radius + margin, height);
    const bool mounts = rise > 0 && rise <= search->above + TOUCH &&
                        terrain_fits(terrain, high, radius + margin, height);
    *place = mounts && !(lands && drop <= rise) ? high : lands ? low : level;
    return lands || mounts                                         ? FIT_STANDS
           : terrain_fits(terrain, level, radius + margin, height) ? FIT_NO_GROUND
                                                                   : FIT_BLOCKED;
}

/* Gives the height that the line has over the ground at `distance`. It does not dive. */
static double height_over_ground(const PlaceSearch *search, double distance)
{
    const GroundLine *ground = search->ground;
    Vec point = vec_add(search->from, vec_along(search->heading, distance));
    point.y = ground_line_height(ground, distance);
    if (search->only_higher)
        return fmax(point.y, search->from.y);
    const double afloat = terrain_water(search->terrain, point) - search->draught;
    return fmax(point.y + (search->from.y - ground->from.y), fmin(afloat, search->from.y));
}

static PlaceFit fit_at(const PlaceSearch *search, double distance, double margin, Vec *place)
{
    const PlaceFit fit = fit_on_level(search, distance, margin, place);
    if (fit == FIT_STANDS || !search->ground)
        return fit;
    PlaceSearch sloped = *search;
    sloped.from.y = height_over_ground(search, distance);
    const double rise = sloped.from.y - search->from.y;
    if (fabs(rise) <= TOUCH)
        return fit;
    /* The line has come nearer to any roof that it began under. */
    sloped.above =
        fmin(search->above,
             reach_above(search->terrain, search->from, search->hull.radius, INFINITY) - rise);
    return fit_on_level(&sloped, distance, margin, place);
}

/* Lets the search follow the ground from `feet`, if the body is near that ground and not afloat. */
static void follow_ground(const World *world, PlaceSearch *search, Vec feet, double length,
                          GroundLine *line)
{
    const Terrain *terrain = search->terrain;
    const double ground = terrain_ground(terrain, feet, search->hull.radius).height;
    if (!terrain->solid_count || feet.y - ground > search->below + TOUCH ||
        feet.y <= terrain_water(terrain, feet) - search->draught + FLOAT_SLACK)
        return;
    feet.y = ground;
    ground_line_trace(line, terrain, &search->hull, feet, search->heading, length);
    world_spend(world, line->strides * terrain->solid_count);
    search->ground = line;
}

/* Finds the first place from `start` toward `end` that is not blocked. */
static PlaceFit first_fit(const PlaceSearch *search, double start, double end, double margin,
                          Vec *place)
{
    const int strides = strides_over(fabs(end - start), SEARCH_STRIDE, SEARCH_STRIDES_MAX);
    for (int i = 1; i <= strides; i++) {
        double blocked = start + (end - start) * (i - 1) / strides,
               free = start + (end - start) * i / strides;
        if (fit_at(search, free, margin, place) == FIT_BLOCKED)
            continue;
        for (int halvings = 0; halvings < SEARCH_HALVINGS; halvings++) {
            const double middle = (blocked + free) / 2;
            *(fit_at(search, middle, margin, place) == FIT_BLOCKED ? &blocked : &free) = middle;
        }
        return fit_at(search, free, margin, place);
    }
    return FIT_BLOCKED;
}

/* Finds the place at `distance`, or else the nearest one short of it. */
static PlaceFit fit_up_to(const PlaceSearch *search, double distance, Vec *place)
{
    const PlaceFit fit = fit_at(search, distance, 0, place);
    return fit == FIT_BLOCKED ? first_fit(search, distance, 0, WALL_GAP, place) : fit;
}

PlaceFit place_for_blink(const World *world, const Actor *actor, const BlinkReach *reach,
                         Vec *place)
{
    const Terrain *terrain = world_terrain(world);
    const Hull hull = body_hull(actor, &actor->body);
    const Vec from = actor->body.pose.position;
    const double draught = draught_of(actor->character, actor->attributes[ATTRIBUTE_SWIM_SPEED]);
    PlaceSearch search = {.terrain = terrain,
                          .hull = hull,
                          .from = from,
                          .heading = reach->heading,
                          .below = reach->snap,
                          .draught = draught};
    if (!reach->through_walls) {
        search.from =
            terrain_trace(terrain, &hull, from, vec_along(reach->heading, reach->distance), true)
                .position;
        return fit_at(&search, 0, 0, place);
    }
    search.above = reach_above(terrain, from, hull.radius, reach->snap);
    GroundLine ground;
    follow_ground(world, &search, from, reach->distance + reach->overshoot, &ground);
    if (reach->overshoot > 0 && fit_at(&search, reach->distance, 0, place) == FIT_BLOCKED &&
        first_fit(&search, reach->distance, reach->distance + reach->overshoot, 0, place) ==
            FIT_STANDS)
        return FIT_STANDS;
    return fit_up_to(&search, reach->distance, place);
}

/* Makes a search along the line from `from` to `goal`, at the goal's height. */
static PlaceSearch search_toward(const Terrain *terrain, const Hull *hull, Vec from, Vec goal,
                                 double above)
{
    from.y = goal.y;
    return (PlaceSearch){.terrain = terrain,
                         .hull = *hull,
                         .from = from,
                         .heading = heading_of(vec_sub(goal, from), (Heading){0, 1}),
                         .above = reach_above(terrain, goal, 0, above),
                         .below = TELEPORT_SNAP,
                         .draught = INFINITY,
                         .only_higher = true};
}

PlaceFit place_near(const World *world, const Hull *hull, double draught, Vec from, Vec goal,
                    Vec *place)
{
    PlaceSearch search = search_toward(world_terrain(world), hull, from, goal, TELEPORT_SNAP);
    search.draught = draught;
    const double distance = vec_level_length(vec_sub(goal, from));
    GroundLine ground;
    if (!terrain_is_open(search.terrain, goal))
        follow_ground(world, &search, from, distance, &ground);
    return fit_up_to(&search, distance, place);
}

/* Follows an offset up, along and down, as far as the solids let it. A line as tall as the body
 * stands in for the body, which need not fit at the anchor. */
static Vec follow_offset(const Terrain *terrain, const Hull *hull, Vec anchor, Vec goal)
{
    const double headroom = terrain_headroom(terrain, anchor, 0), rise = goal.y - anchor.y;
    Hull line = {0, headroom < hull->height ? headroom : hull->height, hull->step_height,
                 hull->max_slope};
    const double room = headroom - line.height - WALL_GAP;
    Vec from = anchor;
    from.y += number_clamp(rise, 0, room > 0 ? room : 0);
    const Vec way = {goal.x - from.x, 0, goal.z - from.z};
    Passage passage = terrain_trace(terrain, &line, from, way, true);
    if (passage.blocked) {
        /* The offset may end on a ledge, but it does not lead over a low wall. */
        line.step_height = reach_above(terrain, from, 0, TELEPORT_SNAP);
        const Passage upward = terrain_trace(terrain, &line, from, way, false);
        if (!upward.blocked && upward.position.y <= from.y + line.step_height + TOUCH &&
            terrain_ground(terrain, upward.position, 0).height >= upward.position.y - WALL_GAP)
            passage = upward;
    }
    Vec end = passage.position;
    const double ground = terrain_ground(terrain, end, 0).height;
    if (rise < 0)
        end.y = end.y + rise > ground ? end.y + rise : ground;
    return end;
}

/* Moves a place sideways out of the solids that the hull overlaps there. False if the hull still
 * does not fit, or the way leads through a wall. */
static bool step_aside(const Terrain *terrain, const Hull *hull, Vec *place)
{
    Vec aside = *place;
    for (const Solid *solid = terrain->solids; solid < terrain->solids + terrain->solid_count;
         solid++) {
        const Vec offset = solid_offset(solid, aside);
        if (solid_overlaps(solid, aside, hull->radius, hull->height))
            aside = vec_add(aside, vec_along(heading_of(offset, (Heading){0, 0}),
                                             hull->radius + WALL_GAP - vec_level_length(offset)));
    }
    const Hull line = {0, hull->height, 0, hull->max_slope};
    if (!terrain_fits(terrain, aside, hull->radius, hull->height) ||
        terrain_trace(terrain, &line, *place, vec_sub(aside, *place), false).blocked)
        return false;
    *place = aside;
    return true;
}

bool place_at_offset(const World *world, const Hull *hull, Pose anchor, Vec *goal)
{
    const Terrain *terrain = world_terrain(world);
    Vec from = anchor.position;
    /* A projectile may have ended on the very face of a wall. */
    if (!terrain_is_open(terrain, from))
        from = vec_sub(from, vec_along(anchor.facing, WALL_GAP));
    if (!terrain_is_open(terrain, from))
        return terrain_fits(terrain, *goal, hull->radius, hull->height);
    *goal = follow_offset(terrain, hull, from, *goal);
    if (terrain_fits(terrain, *goal, hull->radius, hull->height))
        return true;
    const PlaceSearch search = search_toward(terrain, hull, from, *goal, hull->step_height);
    Vec place;
    if (fit_up_to(&search, vec_level_length(vec_sub(*goal, from)), &place) == FIT_BLOCKED)
        return step_aside(terrain, hull, goal);
    *goal = place;
    return true;
}
