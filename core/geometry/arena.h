/* The fixed ground and walls of a fight. */
#pragma once

#include "core/geometry/vec.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum SolidKind {
    SOLID_BOX,
    SOLID_RAMP,        /* Its top goes from min.y to max.y, toward `rises`. */
    SOLID_HEIGHTFIELD, /* Its top is `heights`, spread over min to max in x and z. */
} SolidKind;

typedef enum Rise { RISE_PLUS_X, RISE_MINUS_X, RISE_PLUS_Z, RISE_MINUS_Z } Rise;

typedef struct Solid {
    SolidKind kind;
    Vec min, max; /* min is below max on every axis. */
    Rise rises;
    /* A heightfield's rows go from min.z to max.z, and each from min.x to max.x. There are at
     * least two of each, and every height lies within min.y and max.y. */
    const double *heights;
    int32_t rows, columns;
    bool climbable; /* Walking into its side climbs it. */
} Solid;

/* A box of water, whose surface is max.y. */
typedef struct Water {
    Vec min, max;
} Water;

typedef struct Terrain {
    bool ground; /* An endless floor at y = 0. */
    const Solid *solids;
    int32_t solid_count;
    const Water *water;
    int32_t water_count;
    const struct SolidIndex *index; /* Without it, a query looks at every solid. */
} Terrain;

/* How far short of a wall or a ceiling motion stops. */
#define WALL_GAP 0.01

/* What the terrain knows of an actor: an upright cylinder. It stands on a box while any of it is
 * above the box, and on a slope at the height under its centre. */
typedef struct Hull {
    double radius, height;
    double step_height;
    double max_slope; /* In degrees. */
} Hull;

typedef struct Surface {
    double height; /* -INFINITY where there is none. */
    Vec gradient;  /* Rise per metre along x and z. */
} Surface;

/* The top of a solid at the point of it that is nearest to `point`, seen from above. */
Surface solid_top(const Solid *solid, Vec point);
/* From that nearest point to `point`, level. */
Vec solid_offset(const Solid *solid, Vec point);
bool solid_covers(const Solid *solid, Vec point, double radius);
/* Whether an upright cylinder reaches into the solid. */
bool solid_overlaps(const Solid *solid, Vec feet, double radius, double height);
/* Whether a circle that starts outside a solid's outline meets it on its way, and when. */
bool solid_entered(const Solid *solid, Vec from, Vec way, double radius, double *share);
/* The share of `way` after which a projectile meets a solid. It is infinite for a miss. */
double solid_shot_entry(const Solid *solid, Vec from, Vec way, double radius);

/* Whether a line, seen from above, goes through a solid by more than a few millimetres. */
static inline bool solid_crossed(const Solid *solid, Vec from, Vec to)
{
    const double x = (solid->min.x + solid->max.x) / 2, wide = x - solid->min.x - 0.003;
    const double z = (solid->min.z + solid->max.z) / 2, deep = z - solid->min.z - 0.003;
    const Vec half = vec_scale(vec_sub(to, from), 0.5);
    const Vec off = {from.x + half.x - x, 0, from.z + half.z - z};
    const int astride =
        fabs(off.x * half.z - off.z * half.x) < wide * fabs(half.z) + deep * fabs(half.x);
    return astride & (fabs(off.x) < wide + fabs(half.x)) & (fabs(off.z) < deep + fabs(half.z)) &
           (wide > 0) & (deep > 0);
}

bool surface_too_steep(Surface surface, double max_slope);

/* The highest ground under a circle that is not above `point`. */
Surface terrain_ground(const Terrain *terrain, Vec point, double radius);
bool terrain_fits(const Terrain *terrain, Vec feet, double radius, double height);
/* Whether `point` is outside every solid and not under the floor. */
bool terrain_is_open(const Terrain *terrain, Vec point);
/* The lowest place at or straight above `feet` where the cylinder fits. */
Vec terrain_lift(const Terrain *terrain, Vec feet, double radius, double height);
/* How far above `point` the lowest underside over a circle is, or INFINITY. */
double terrain_headroom(const Terrain *terrain, Vec point, double radius);
/* How far `point` is from the nearest solid or water, seen from above. */
double terrain_clearance(const Terrain *terrain, Vec point);

/* The surface of the water that `point` is in, or -INFINITY. */
double terrain_water(const Terrain *terrain, Vec point);
/* Whether a projectile meets a solid or the floor, and after what share of its way. */
bool terrain_stops_shot(const Terrain *terrain, Vec from, Vec to, double radius, double *share);

typedef struct Passage {
    Vec position;
    bool grounded;
    bool blocked; /* By a wall or a steep slope, whose side faces `normal`. */
    bool bumped;  /* By a ceiling. */
    Heading normal;
    Vec blocked_at;       /* Where the hull was first blocked. */
    Heading first_normal; /* Of what blocked it there. */
    const Solid *wall;    /* Null for a slope. */
    double stepped_up;
} Passage;

/* Moves a hull by `step`, sliding along walls. A grounded one whose step is level follows the
 * ground, up and down steps and slopes. */
Passage terrain_pass(const Terrain *terrain, const Hull *hull, Vec from, Vec step, bool grounded);
/* Takes a hull along a level `way` until something blocks it. The hull goes up steps and slopes and
 * straight across gaps. With `descends`, it also goes down steps and slopes. */
Passage terrain_trace(const Terrain *terrain, const Hull *hull, Vec from, Vec way, bool descends);
