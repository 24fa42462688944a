/* Points and headings. y is up; yaw 0 faces +z and yaw 90 faces +x. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct Vec {
    double x, y, z;
} Vec;

/* A level direction of length 1. */
typedef struct Heading {
    double x, z;
} Heading;

/* Closer than this counts as touching. */
#define TOUCH 1e-9

/* Two places this near are one spot, with no direction between them. Pushes and searches for a
 * place are exact only to a nanometre or two. */
#define SAME_SPOT 1e-6

/* The sine of the angle within which a target counts as straight behind. */
#define DEAD_BEHIND 1e-6

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec vec_scale(Vec a, double factor)
{
    return (Vec){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec vec_lerp(Vec from, Vec to, double share)
{
    return vec_add(from, vec_scale(vec_sub(to, from), share));
}

static inline double vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double vec_length(Vec a)
{
    return sqrt(vec_dot(a, a));
}

static inline double vec_level_length(Vec a)
{
    return sqrt(a.x * a.x + a.z * a.z);
}

static inline double vec_distance_squared(Vec a, Vec b)
{
    const Vec gap = vec_sub(a, b);
    return vec_dot(gap, gap);
}

/* Rounds a distance, or its square, to about SAME_SPOT. Two that are equal but for rounding then
 * tie, and the seed chooses between them. */
static inline double distance_rank(double distance)
{
    return (distance + 0x1p32) - 0x1p32;
}

static inline bool level_within(Vec a, Vec b, double reach)
{
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z) <= reach * reach;
}

static inline Vec vec_along(Heading heading, double distance)
{
    return (Vec){heading.x * distance, 0, heading.z * distance};
}

/* From [right, up, forward] to the world's axes. */
static inline Vec vec_to_world(Vec local, Heading facing)
{
    return (Vec){local.x * facing.z + local.z * facing.x, local.y,
                 local.z * facing.z - local.x * facing.x};
}

static inline Vec vec_to_local(Vec world, Heading facing)
{
    return (Vec){world.x * facing.z - world.z * facing.x, world.y,
                 world.x * facing.x + world.z * facing.z};
}

/* `fallback` stands in for a vector with no level part. */
static inline Heading heading_of(Vec vector, Heading fallback)
{
    const double length = vec_level_length(vector);
    return length > TOUCH ? (Heading){vector.x / length, vector.z / length} : fallback;
}

static inline Heading heading_between(Vec from, Vec to, Heading fallback)
{
    const Vec way = vec_sub(to, from);
    return vec_level_length(way) > SAME_SPOT ? heading_of(way, fallback) : fallback;
}

static inline Heading heading_reversed(Heading heading)
{
    return (Heading){-heading.x, -heading.z};
}

static inline Heading heading_turned(Heading heading, Heading turn)
{
    return (Heading){turn.x * heading.z + turn.z * heading.x,
                     turn.z * heading.z - turn.x * heading.x};
}

/* The share of `way` at which a point that starts at `from` enters a circle, seen from above: 0 if
 * it is inside and going deeper, and infinite if it misses, grazes or leaves. */
static inline double circle_entry(Vec from, Vec way, Vec centre, double radius)
{
    const double x = centre.x - from.x, z = centre.z - from.z;
    const double toward = x * way.x + z * way.z, length = way.x * way.x + way.z * way.z;
    const double room = toward * toward - length * (x * x + z * z - radius * radius);
    if (toward <= 0 || room <= length * TOUCH || x * x + z * z <= SAME_SPOT * SAME_SPOT)
        return INFINITY;
    const double entry = (toward - sqrt(room)) / length;
    return entry > 0 ? entry : 0;
}

/* Into how many strides a way is cut. A pack's round lengths are whole numbers of strides, so the
 * count must not hang on their rounding. */
static inline int strides_over(double length, double stride, int most)
{
    const double strides = (length + SAME_SPOT) / stride;
    return 1 + (strides < most ? (int)strides : most);
}

/* The core's own trigonometry, since libm's differs between platforms. Angles are in degrees. */
Heading heading_from_yaw(double yaw);
double heading_yaw(Heading heading);        /* Above -180, up to 180. */
bool heading_opposes(Heading a, Heading b); /* Exactly, but for rounding. */
Heading heading_toward(Heading from, Heading to, double max_angle);
