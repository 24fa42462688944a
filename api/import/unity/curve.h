/* Evaluates one number over time, as Unity's AnimationCurve does. */
#pragma once

#include "core/base/region.h"

#include <jansson.h>

/* A zeroed Curve has no keys. */
typedef struct Curve {
    const struct CurveKey *keys;
    size_t count;
} Curve;

/* `binding` is an item of a list such as m_FloatCurves, or null. `component` is "x" and so on where
 * its keys hold vectors, and otherwise null. */
Curve curve_read(Region *region, const json_t *binding, const char *component);

/* Returns the time of a binding's last key, or 0. */
double curve_end(const json_t *binding);

/* Returns `absent` where there are no keys, and NaN where a key is broken. */
double curve_at(Curve curve, double time, double absent);
