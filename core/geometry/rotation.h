/* Rotations about any axis, which only bones have. */
#pragma once

#include "core/geometry/vec.h"

/* A quaternion of length 1. */
typedef struct Rotation {
    double x, y, z, w;
} Rotation;

#define NO_ROTATION ((Rotation){0, 0, 0, 1})

/* An even turn about one axis. */
typedef struct Swing {
    Vec axis; /* Of length 1, unless the angle is 0. */
    double degrees;
} Swing;

/* A point and three axes, within other axes. */
typedef struct Placement {
    Vec position;
    Rotation rotation;
} Placement;

static inline Rotation rotation_inverse(Rotation rotation)
{
    return (Rotation){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

static inline Vec vec_rotated(Vec vec, Rotation by)
{
    const Vec twice = {2 * (by.y * vec.z - by.z * vec.y), 2 * (by.z * vec.x - by.x * vec.z),
                       2 * (by.x * vec.y - by.y * vec.x)};
    return (Vec){vec.x + by.w * twice.x + (by.y * twice.z - by.z * twice.y),
                 vec.y + by.w * twice.y + (by.z * twice.x - by.x * twice.z),
                 vec.z + by.w * twice.z + (by.x * twice.y - by.y * twice.x)};
}

static inline Vec placement_point(const Placement *placement, Vec local)
{
    return vec_add(placement->position, vec_rotated(local, placement->rotation));
}

/* `first`, and then `second`, both about fixed axes. */
Rotation rotation_then(Rotation first, Rotation second);
Rotation rotation_about(Vec axis, double degrees);
Rotation rotation_of_heading(Heading heading);
/* Roll about z, then pitch about x, then yaw about y. `angles` has them by their axes. */
Rotation rotation_of_angles(Vec angles);
/* The short way from one to the other. */
Swing rotation_swing(Rotation from, Rotation to);
