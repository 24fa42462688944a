/* One number over time, as Unity's AnimationCurve gives it. */
#pragma once

#include <jansson.h>

typedef struct Curve {
    const json_t *keys;    /* Null for no curve. */
    const char *component; /* "x" and so on where the keys hold vectors; else null. */
} Curve;

/* `binding` is an item of a list such as m_FloatCurves, or null. */
Curve curve_of(const json_t *binding, const char *component);

/* The time of the last key, or 0. */
double curve_end(Curve curve);

/* `absent` where there are no keys, and NaN where a key is broken. */
double curve_at(Curve curve, double time, double absent);
