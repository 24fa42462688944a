/* A shape's core seen from above. Only x and z of its points count. */
#pragma once

#include "core/geometry/shape.h"

typedef struct Outline {
    Vec centre;
    Heading facing;
    bool round;                    /* A sector or a ring; otherwise a rectangle. */
    double half_width, half_depth; /* Either or both may be 0. */
    double inner, radius;
    Heading edge; /* A sector's right edge; straight back for a full circle. */
} Outline;

Vec outline_nearest(const Outline *outline, Vec point);

/* Gives the distance between two outlines. For two round outlines, only whether the distance is 0
 * is exact. */
double outline_gap(const Outline *a, const Outline *b);
