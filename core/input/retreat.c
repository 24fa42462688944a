/* A retreat goes straight back while it can. At a wall it runs for the place within a short dash
 * that is farthest from the threat. */
#include "core/input/navigation.h"

/* In metres: the room that a straight retreat wants, the dash, what a dash has to gain, and how
 * wide a berth it gives the threat. */
#define ROOM 1.713
#define DASH 6.13
#define LEAST_GAIN 0.313
#define BERTH 0.313

#define TIE 1e-4

enum { TURNS = 16 };

typedef struct Escape {
    Vec end;
    double distance; /* From the threat. */
    double lean;     /* To the side that the seed prefers. */
    bool tied;
} Escape;

static void try_dash(const PathQuery *query, Heading away, Heading heading, Escape *best)
{
    const Vec way = vec_along(heading, DASH);
    const double share = circle_entry(query->from, way, query->goal, query->reach + BERTH);
    const Leg leg =
        path_leg(query, query->from, vec_add(query->from, vec_scale(way, share < 1 ? share : 1)));
    Escape escape = {
        leg.end, vec_level_length(vec_sub(leg.end, query->goal)),
        vec_to_local(vec_sub(leg.end, query->from), away).x * (query->leftward ? -1 : 1), false};
    if (fabs(escape.distance - best->distance) <= TIE && fabs(escape.lean - best->lean) > TIE) {
        best->tied = escape.tied = true;
        *best = escape.lean > best->lean ? escape : *best;
    } else if (escape.distance > best->distance + TIE) {
        *best = escape;
    }
}

static bool dash_serves(const Navigation *navigation, const PathQuery *query, double distance)
{
    if (navigation->way != WAY_ESCAPE || !navigation->waypoints.count)
        return false;
    const Vec end = navigation->waypoints.points[0];
    return vec_level_length(vec_sub(end, query->goal)) > distance &&
           circle_entry(query->from, vec_sub(end, query->from), query->goal, query->reach) > 1 &&
           path_leg(query, query->from, end).arrived;
}

void retreat_review(World *world, Actor *actor, const PathQuery *query)
{
    static const Heading axes[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}; /* Walls run along these. */
    Navigation *navigation = &actor->controller.navigation;
    const Vec from = query->from;
    const double distance = vec_level_length(vec_sub(from, query->goal));
    const Heading away = heading_of(vec_sub(from, query->goal), heading_reversed(query->facing));
    if (dash_serves(navigation, query, distance))
        return;
    if (path_leg(query, from, vec_add(from, vec_along(away, ROOM))).arrived) {
        navigation->way = WAY_STRAIGHT;
        return;
    }
    Escape best = {from, distance + LEAST_GAIN, 0, false};
    for (int turn = 1 - TURNS / 2; turn <= TURNS / 2; turn++)
        try_dash(query, away, heading_turned(away, heading_from_yaw(turn * 360.0 / TURNS)), &best);
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++)
        try_dash(query, away, axes[i], &best);
    world->fight.broke_tie |= best.tied;
    navigation->way = WAY_ESCAPE;
    navigation->leg_start = from;
    navigation->waypoints =
        (Waypoints){.points = {best.end}, .count = !level_within(best.end, from, TIE)};
}
