/* Hitboxes and hurtboxes. */
#pragma once

#include "core/geometry/rotation.h"

#include <stdbool.h>

typedef enum ShapeKind {
    SHAPE_SPHERE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_SECTOR,
    SHAPE_RING
} ShapeKind;
extern const char *const shape_kind_names[];
typedef enum Axis { AXIS_X, AXIS_Y, AXIS_Z } Axis;

/* Centred on `offset`, in its owner's axes. Sizes are full, as packs give them. */
typedef struct Shape {
    ShapeKind kind;
    Axis axis;
    Vec offset, size;
    double radius, inner, height, angle;

    /* From shape_prepare. Every shape is an upright prism, swollen by `rounding`: a sphere is a
     * point and a capsule a line. So a distance splits into a level part and an upright one. */
    Vec half;
    double rounding;
    Heading edge; /* Where a sector's right edge points. */
    double reach; /* No part is farther from the owner's feet, measured level. */

    /* From shape_on_bone. `half` is then that of the upright box around the shape's core. */
    bool tilted;
    Rotation tilt;
    Vec own_half;
} Shape;

/* Where a shape's owner stands. */
typedef struct Pose {
    Vec position;
    Heading facing;
} Pose;

void shape_prepare(Shape *shape);

/* Brings a sphere, a box or a capsule from a bone's axes into its owner's. */
Shape shape_on_bone(const Shape *shape, const Placement *bone);
/* No part of such a shape is farther from its bone. */
double shape_extent(const Shape *shape);

static inline Vec shape_centre(const Shape *shape, const Pose *pose)
{
    return vec_add(pose->position, vec_to_world(shape->offset, pose->facing));
}

/* From the shape's own axes to the world's. */
Rotation shape_rotation(const Shape *shape, const Pose *pose);

/* The point of the shape that is nearest to `point`: itself, if it is inside. */
Vec shape_nearest(const Shape *shape, const Pose *pose, Vec point);

bool shapes_touch(const Shape *a, const Pose *a_pose, const Shape *b, const Pose *b_pose);
/* Neither shape can touch the other before it has moved this far. It is at most TOUCH where they
 * touch. */
double shapes_gap(const Shape *a, const Pose *a_pose, const Shape *b, const Pose *b_pose);
bool shape_is_convex(const Shape *shape);

/* Whether a ball that goes from `from` to `to` touches the shape, and after what share of the way
 * it first does. */
bool shape_sweep(const Shape *shape, const Pose *pose, Vec from, Vec to, double radius,
                 double *share);
