#include "api/import/unity/curve.h"

#include "api/import/base/clip.h"
#include "api/import/unity/file.h"

enum { WEIGHTED_IN = 1, WEIGHTED_OUT = 2, WEIGHTED_BOTH = 3, BISECTIONS = 40 };

static const double EVEN_WEIGHT = 1.0 / 3;

typedef struct CurveKey {
    double time, value;
    double in_slope, out_slope, in_weight, out_weight;
} CurveKey;

static const json_t *keys_of(const json_t *binding)
{
    return json_object_get(json_object_get(binding, "curve"), "m_Curve");
}

static double member_of(const json_t *key, const char *name, const char *component, double absent)
{
    return component ? unity_number(json_object_get(key, name), component, absent)
                     : unity_number(key, name, absent);
}

static CurveKey read_key(const json_t *key, const char *component)
{
    const double mode = member_of(key, "weightedMode", NULL, 0);
    const bool in = mode == WEIGHTED_IN || mode == WEIGHTED_BOTH;
    const bool out = mode == WEIGHTED_OUT || mode == WEIGHTED_BOTH;
    return (CurveKey){
        .time = member_of(key, "time", NULL, NAN),
        .value = member_of(key, "value", component, NAN),
        .in_slope = member_of(key, "inSlope", component, 0),
        .out_slope = member_of(key, "outSlope", component, 0),
        .in_weight = in ? member_of(key, "inWeight", component, EVEN_WEIGHT) : EVEN_WEIGHT,
        .out_weight = out ? member_of(key, "outWeight", component, EVEN_WEIGHT) : EVEN_WEIGHT,
    };
}

Curve curve_read(Region *region, const json_t *binding, const char *component)
{
    const size_t count = json_array_size(keys_of(binding));
    CurveKey *keys = count ? REGION_NEW(region, CurveKey, count) : NULL;
    for (size_t i = 0; keys && i < count; i++)
        keys[i] = read_key(json_array_get(keys_of(binding), i), component);
    return (Curve){keys, keys ? count : 0};
}

double curve_end(const json_t *binding)
{
    const size_t count = json_array_size(keys_of(binding));
    return count ? member_of(json_array_get(keys_of(binding), count - 1), "time", NULL, NAN) : 0;
}

static double bezier(double a, double b, double c, double d, double t)
{
    const double s = 1 - t;
    return s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d;
}

/* Finds the Bézier parameter at which that share of the time between two keys has passed. */
static double parameter_at(double share, double out, double in)
{
    if (out == EVEN_WEIGHT && in == EVEN_WEIGHT)
        return share;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(bezier(0, out, 1 - in, 1, middle) < share ? &low : &high) = middle;
    }
    return low;
}

static double between_keys(const CurveKey *from, const CurveKey *to, double time)
{
    if (isinf(from->out_slope) || isinf(to->in_slope))
        return from->value; /* An infinite slope means a constant tangent. */
    const double span = to->time - from->time, out = from->out_weight, in = to->in_weight;
    return bezier(from->value, from->value + out * span * from->out_slope,
                  to->value - in * span * to->in_slope, to->value,
                  parameter_at((time - from->time) / span, out, in));
}

double curve_at(Curve curve, double time, double absent)
{
    if (curve.count == 0)
        return absent;
    const size_t index = clip_key_at(curve.keys, curve.count, sizeof *curve.keys, time);
    const CurveKey *key = &curve.keys[index];
    return index + 1 == curve.count || time <= key->time ? key->value
                                                         : between_keys(key, key + 1, time);
}
