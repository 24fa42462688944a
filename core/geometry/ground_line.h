/* The ground under a straight line, as a body would walk it if no wall were in its way. */
#pragma once

#include "core/geometry/arena.h"

enum { GROUND_STRIDES_MAX = 512 };

/* It goes up and down steps and walkable slopes, and keeps its height over a gap or in a wall. */
typedef struct GroundLine {
    const Terrain *terrain;
    Hull hull;
    Vec from;
    Heading heading;
    int32_t strides;
    double stride;
    Surface surfaces[GROUND_STRIDES_MAX + 1];
} GroundLine;

/* `from` is on the ground. */
void ground_line_trace(GroundLine *line, const Terrain *terrain, const Hull *hull, Vec from,
                       Heading heading, double length);
double ground_line_height(const GroundLine *line, double distance);
