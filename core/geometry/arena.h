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
} Terrain;
