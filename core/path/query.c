/* What a single leg means for a query. */
#include "core/path/finder.h"

#include "core/geometry/solid_index.h"

/* A round body stays this share of its radius farther from the tip of a corner than from a wall. */
#define CORNER_SHARE 0.45

bool path_meets_post(const PathQuery *query, Vec from, Vec to, int32_t first_post)
{
    query->traveller.spend(query->traveller.context, (query->post_count - first_post) / 8);
    for (int32_t i = first_post; i < query->post_count; i++)
        if (post_entry(&query->posts[i], &query->traveller.mobility.hull, from, to) < 1)
            return true;
    return false;
}

bool path_is_walled_off(const PathQuery *query, Vec from, Vec to)
{
    const Terrain *terrain = &query->traveller.atlas->terrain;
    if (!terrain->ground)
        return false;
    const double highest = query->ceiling > query->goal.y ? query->ceiling : query->goal.y;
    const double too_high = highest + query->traveller.mobility.hull.height / 2;
    query->traveller.spend(query->traveller.context, 1 + terrain->solid_count / 16);
    FOR_SOLIDS_NEAR (terrain, from, to, 0, solid)
        if (solid_crossed(solid, from, to) && solid->kind == SOLID_BOX && solid->min.y <= 0 &&
            solid->max.y > too_high)
            return true;
    return false;
}

Leg path_leg(const PathQuery *query, Vec from, Vec to)
{
    Leg leg = traveller_walk(&query->traveller, from, to);
    double share = 1;
    for (int32_t i = 0; i < query->post_count; i++)
        share = fmin(share,
                     post_entry(&query->posts[i], &query->traveller.mobility.hull, from, leg.end));
    if (share < 1) {
        leg = traveller_walk(&query->traveller, from, vec_lerp(from, leg.end, share));
        leg.arrived = false;
    }
    if (query->stumbles->count)
        leg.length += stumbles_cost(query->stumbles, from, to);
    return leg;
}

bool path_leg_reaches_goal(const PathQuery *query, const Leg *leg)
{
    const Terrain *terrain = &query->traveller.atlas->terrain;
    const Hull *hull = &query->traveller.mobility.hull;
    const Vec end = leg->end, goal = query->goal;
    if (!level_within(end, goal, query->reach + CORNER_SHARE * hull->radius))
        return false;
    const double gap = fabs(end.y - goal.y);
    if (gap > hull->step_height + WALL_GAP / 7 && gap > hull->height * 0.4871 &&
        (terrain_water(terrain, end) == -INFINITY || terrain_water(terrain, goal) == -INFINITY))
        return false;
    if (leg->arrived && gap < WALL_GAP / 3)
        return true;
    const double up = hull->height / 3;
    double share;
    return !terrain_stops_shot(terrain, (Vec){end.x, end.y + up, end.z},
                               (Vec){goal.x, goal.y + up, goal.z}, 0, &share);
}

/* Whether both ends are on the floor, with nothing in or near the rectangle between them. */
static bool is_in_the_open(const PathQuery *query)
{
    const Terrain *terrain = &query->traveller.atlas->terrain;
    const Vec from = query->from, goal = query->goal;
    if (!terrain->ground || from.y != 0 || goal.y != 0 || terrain->water_count ||
        query->post_count || query->stumbles->count)
        return false;
    const double reach = query->traveller.mobility.hull.radius + 2 * WALL_GAP;
    const Vec middle = vec_lerp(from, goal, 0.5), half = vec_sub(goal, middle);
    FOR_SOLIDS_NEAR (terrain, from, goal, reach, solid) {
        const Vec offset = solid_offset(solid, middle);
        if (fabs(offset.x) < fabs(half.x) + reach && fabs(offset.z) < fabs(half.z) + reach)
            return false;
    }
    return true;
}

bool path_is_straight(const PathQuery *query)
{
    if (is_in_the_open(query))
        return true;
    if (path_is_walled_off(query, query->from, query->goal))
        return false;
    const Leg leg = path_leg(query, query->from, query->goal);
    return path_leg_reaches_goal(query, &leg) &&
           path_leg_cost(query, &leg) <
               vec_level_length(vec_sub(leg.end, query->from)) + WALL_GAP / 7;
}
