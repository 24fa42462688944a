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

/* The distance between two outlines. Between two round ones it is exact only in being 0 or not. */
double outline_gap(const Outline *a, const Outline *b);
