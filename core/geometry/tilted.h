/* What shape.c needs for a shape that a bone has tilted. */
#pragma once

#include "core/geometry/shape.h"

/* The nearest point of the shape's core, which is the shape without its rounding. */
Vec tilted_nearest(const Shape *tilted, const Pose *pose, Vec point);
/* As shapes_gap. It is exact but for a sector or a ring, where an overlap of less than a millimetre
 * may go unseen. */
double tilted_gap(const Shape *tilted, const Pose *pose, const Shape *other,
                  const Pose *other_pose);
