/* A leg is a straight walk, seen from above. It follows the rules of locomotion: up steps and
 * slopes, over ledges, up climbable solids, down drops and through water. */
#pragma once

#include "core/path/map.h"

/* All of a body that decides where it can walk. */
typedef struct Mobility {
    Hull hull;
    double vault_height;
    double draught; /* How deep its feet float, or INFINITY if it cannot swim. */
    bool vaults, climbs;
} Mobility;

typedef struct Leg {
    Vec end; /* Where it arrives, or the last place before what stops it. */
    bool arrived;
    double length; /* Seen from above, and more for a slide or a risk of falling. */
    double swum, climbed;
    int32_t effort; /* In looks at the terrain. */
} Leg;

/* Over a void, a walk keeps ground within a share of the body's radius from its centre: where it
 * may end, while it crosses a gap, and where a walker that has strayed from its leg stops. */
#define FOOTING 0.5
#define GAP_FOOTING 0.7013
#define LAST_FOOTING 0.8013

/* No ledge that is higher than this can be stepped or vaulted onto. From a slope, a hull reaches a
 * higher one than from level ground. */
static inline double mobility_mount(const PathAtlas *atlas, const Mobility *mobility)
{
    const double step =
        mobility->hull.step_height + (mobility->hull.radius + 12 * WALL_GAP) * atlas->steepest;
    return (step > mobility->vault_height ? step : mobility->vault_height) + WALL_GAP / 7;
}

/* Where a body comes to rest from `place`: on the ground below, or afloat. Over a void, y is
 * -INFINITY. */
Vec leg_settle(const Terrain *terrain, const Mobility *mobility, Vec place);

/* Walks from a settled place toward the x and z of `to`. */
Leg leg_walk(const PathAtlas *atlas, const Mobility *mobility, Vec from, Vec to);

/* Gives the share of the way between two places after which a hull meets a post, or INFINITY. */
static inline double post_entry(const Post *post, const Hull *hull, Vec from, Vec to)
{
    const double low = from.y < to.y ? from.y : to.y, high = from.y < to.y ? to.y : from.y;
    if (low >= post->position.y + post->height - WALL_GAP ||
        high + hull->height <= post->position.y + WALL_GAP)
        return INFINITY;
    const double entry =
        circle_entry(from, vec_sub(to, from), post->position, post->radius + hull->radius);
    return entry < 1 ? entry : INFINITY;
}
