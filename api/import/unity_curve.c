#include "api/import/unity_curve.h"

#include "api/import/unity_file.h"

#include <math.h>

enum { WEIGHTED_IN = 1, WEIGHTED_OUT = 2, WEIGHTED_BOTH = 3, BISECTIONS = 40 };

static const double EVEN_WEIGHT = 1.0 / 3;

Curve curve_of(const json_t *binding, const char *component)
{
    return (Curve){json_object_get(json_object_get(binding, "curve"), "m_Curve"), component};
}

static double time_of(Curve curve, size_t key)
{
    return unity_number(json_object_get(json_array_get(curve.keys, key), "time"), NAN);
}

static double member_of(Curve curve, size_t key, const char *name, double absent)
{
    const json_t *value = json_object_get(json_array_get(curve.keys, key), name);
    return unity_number(curve.component ? json_object_get(value, curve.component) : value, absent);
}

static double weight_of(Curve curve, size_t key, const char *name, int side)
{
    const json_t *mode = json_object_get(json_array_get(curve.keys, key), "weightedMode");
    const double sides = unity_number(mode, 0);
    return sides == side || sides == WEIGHTED_BOTH ? member_of(curve, key, name, EVEN_WEIGHT)
                                                   : EVEN_WEIGHT;
}

static double bezier(double a, double b, double c, double d, double t)
{
    const double s = 1 - t;
    return s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d;
}

static double between_keys(Curve curve, size_t key, double time)
{
    const double span = time_of(curve, key + 1) - time_of(curve, key);
    const double from = member_of(curve, key, "value", NAN);
    const double to = member_of(curve, key + 1, "value", NAN);
    const double out_slope = member_of(curve, key, "outSlope", 0);
    const double in_slope = member_of(curve, key + 1, "inSlope", 0);
    if (isinf(out_slope) || isinf(in_slope))
        return from; /* A constant tangent. */

    const double out = weight_of(curve, key, "outWeight", WEIGHTED_OUT);
    const double in = weight_of(curve, key + 1, "inWeight", WEIGHTED_IN);
    const double share = (time - time_of(curve, key)) / span;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(bezier(0, out, 1 - in, 1, middle) < share ? &low : &high) = middle;
    }
    return bezier(from, from + out * span * out_slope, to - in * span * in_slope, to, low);
}

double curve_end(Curve curve)
{
    const size_t count = json_array_size(curve.keys);
    return count ? time_of(curve, count - 1) : 0;
}

double curve_at(Curve curve, double time, double absent)
{
    const size_t count = json_array_size(curve.keys);
    if (count == 0)
        return absent;
    /* A key that is meant for this very frame may be saved a little late. */
    const double reached = time * (1 + 5e-7);
    size_t low = 0, high = count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(time_of(curve, middle) <= reached ? &low : &high) = middle;
    }
    if (low == count - 1 || time <= time_of(curve, low))
        return member_of(curve, low, "value", NAN);
    return between_keys(curve, low, time);
}
