#include "api/study/kinds/ranges.h"

#include "api/document/members.h"
#include "api/report/report.h"

#include <stdlib.h>
#include <string.h>

#define STEP_MIN 0.001

typedef struct Quantity {
    double number;    /* NAN where it is neither a number nor a duration. */
    const char *unit; /* "s", "ms" or null. */
} Quantity;

static Quantity quantity_of(const json_t *value)
{
    if (!json_is_string(value))
        return (Quantity){json_is_number(value) ? json_number_value(value) : NAN, NULL};
    char *unit = NULL;
    const double number = strtod(json_string_value(value), &unit);
    const bool timed =
        unit != json_string_value(value) && (strcmp(unit, "s") == 0 || strcmp(unit, "ms") == 0);
    return (Quantity){timed ? number : NAN, timed ? unit : NULL};
}

/* Gives NAN if the value has a unit and `unit` is null, or the other way round. */
static double in_unit(const json_t *value, const char *unit)
{
    const Quantity quantity = quantity_of(value);
    if (!quantity.unit != !unit)
        return NAN;
    if (!unit || strcmp(unit, quantity.unit) == 0)
        return quantity.number;
    return strcmp(unit, "ms") == 0 ? quantity.number * 1000 : quantity.number / 1000;
}

/* The finest step that the field takes. */
static double default_step(Planner *planner, const char *pointer, Quantity low)
{
    if (low.unit)
        return strcmp(low.unit, "ms") == 0 ? 1 : STEP_MIN;
    json_auto_t *values = json_pack("{sf}", pointer, low.number + STEP_MIN);
    const bool fractions = planner_accepts(planner, values);
    return fractions ? STEP_MIN : 1;
}

json_t *range_read(Planner *planner, const char *pointer, const json_t *given, const char *at)
{
    const Quantity low = quantity_of(json_object_get(given, "low"));
    const double high = in_unit(json_object_get(given, "high"), low.unit);
    if (!(low.number < high && low.number >= -NUMBER_MAX && high <= NUMBER_MAX)) {
        planner_refuse(
            planner, at,
            "a range needs low and high, with low below high: two numbers within ±10^9, or "
            "two durations such as \"1.5s\"");
        return NULL;
    }
    const double span = high - low.number;
    const double step = json_object_get(given, "step")
                            ? in_unit(json_object_get(given, "step"), low.unit)
                            : fmin(default_step(planner, pointer, low), span);
    if (!(step >= STEP_MIN - number_noise(high) && step <= span + number_noise(high))) {
        planner_refuse(planner, at, "a range's step must be from %g%s to high - low", STEP_MIN,
                       low.unit ? low.unit : "");
        return NULL;
    }
    const json_t *now = planner_value_at(planner, pointer);
    if (!low.unit && quantity_of(now).unit) {
        json_auto_t *warning = json_pack(
            "{ss so ss}", "code", "study", "detail",
            json_sprintf(
                "This field is now %s, but a range of plain numbers counts frames or ticks. "
                "For seconds, write a range such as \"1s\" to \"10s\".",
                json_string_value(now)),
            "pointer", pointer);
        planner_warn(planner, warning);
    }
    return json_pack("{sf sf sI ss*}", "low", low.number, "step", step, "steps",
                     (json_int_t)number_floor((span + number_noise(high)) / step), "unit",
                     low.unit);
}

int64_t ranges_last_step(json_t *ranges)
{
    int64_t last = 0;
    FOR_EACH_MEMBER (pointer, range, ranges)
        if (member_whole(range, "steps") > last)
            last = member_whole(range, "steps");
    return last;
}

json_t *ranges_values(json_t *ranges, int64_t step)
{
    const double along = (double)step / (double)ranges_last_step(ranges);
    json_t *values = json_object();
    FOR_EACH_MEMBER (pointer, range, ranges) {
        const double steps = round(along * member_number(range, "steps"));
        json_auto_t *number =
            report_number(member_number(range, "low") + steps * member_number(range, "step"));
        const char *unit = member_text(range, "unit");
        json_object_set_new(values, pointer,
                            unit ? json_sprintf("%.15g%s", json_number_value(number), unit)
                                 : json_incref(number));
    }
    return values;
}
