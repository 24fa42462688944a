/* Whether solids hide a shape. */
#pragma once

#include "core/geometry/arena.h"
#include "core/geometry/shape.h"

/* An upright line to look from. A solid that its foot is buried in hides nothing. */
typedef struct Viewpoint {
    Vec foot;
    double height;
} Viewpoint;

/* Reaches from `point` up to `height` above the ground under it, or up to a roof. */
Viewpoint viewpoint_standing(const Terrain *terrain, Vec point, double height);

bool shape_in_view(const Terrain *terrain, const Viewpoint *from, const Shape *shape,
                   const Pose *pose);

/* A quick test from above. True means that no solid hides anything within `reach` of `place`. */
bool view_is_clear(const Terrain *terrain, Vec eye, Vec place, double reach);
