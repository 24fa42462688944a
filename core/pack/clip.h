/* What a fight needs of an animation. */
#pragma once

#include "core/base/list.h"
#include "core/geometry/vec.h"

#include <stdint.h>

typedef struct Marker {
    const char *name;
    int32_t frame;
} Marker;
typedef LIST(Marker) Markers;

typedef struct Clip {
    const char *id; /* Null when it is inline. */
    double fps;
    int32_t frames;
    Markers events;
    const Vec *root;        /* Null, or frames + 1 of them. */
    const double *root_yaw; /* Likewise. */
} Clip;
