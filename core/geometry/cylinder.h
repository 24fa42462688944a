/* An upright cylinder around the origin, and a point that goes through it. */
#pragma once

#include "core/geometry/vec.h"

typedef struct Cylinder {
    double radius, bottom, top;
} Cylinder;

/* Narrows [first, last] to the shares of `way` on which the point is inside. False if none is left.
 */
bool cylinder_clip(const Cylinder *cylinder, Vec from, Vec way, double *first, double *last);
