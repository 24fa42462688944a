#include "api/study/kinds/gates.h"

#include "api/document/members.h"
#include "api/study/warnings.h"

#include <string.h>

#define ROUNDING 1e-9

static json_t *unchecked(const json_t *result)
{
    json_t *reasons = json_array();
    FOR_EACH_ITEM (i, warning, json_object_get(result, "warnings"))
        if (strcmp(member_text(warning, "code"), CODE_UNCHECKED) == 0)
            json_array_append_new(reasons,
                                  json_sprintf("not checked: %s", member_text(warning, "detail")));
    return reasons;
}

static bool is_exact(const json_t *scenario)
{
    return json_is_false(json_object_get(json_object_get(scenario, "old"), "random")) &&
           json_is_false(json_object_get(json_object_get(scenario, "new"), "random"));
}

/* How far the true shift may reach. Runs that were all one fight show no interval, but where they
 * drew luck, more runs might yet differ. */
static double reach_of(const json_t *scenario, const json_t *shift)
{
    if (!json_is_null(json_object_get(shift, "low")))
        return fmax(-member_number(shift, "low"), member_number(shift, "high"));
    const int64_t runs = member_whole(json_object_get(scenario, "new"), "runs");
    return is_exact(scenario) ? 0 : rate_difference(0, 0, runs).high;
}

json_t *gate_shifts(const json_t *result, double limit)
{
    json_t *reasons = unchecked(result);
    FOR_EACH_ITEM (i, scenario, json_object_get(result, "scenarios")) {
        const char *id = member_text(scenario, "id");
        FOR_EACH_MEMBER (team, shift, json_object_get(scenario, "difference")) {
            const double mean = member_number(shift, "mean"), reach = reach_of(scenario, shift);
            if (fabs(mean) > limit + ROUNDING)
                json_array_append_new(
                    reasons,
                    json_sprintf("in %s, the win rate of %s moves by %+.1f%%, which is over %g%%",
                                 id, team, percent_of(mean), 100 * limit));
            else if (reach > limit + ROUNDING)
                json_array_append_new(
                    reasons,
                    json_sprintf("in %s, the win rate of %s moves by %+.1f%%, but these runs "
                                 "cannot rule out %.3g%%, which is over %g%%; give it more %s",
                                 id, team, percent_of(mean), 100 * reach, 100 * limit,
                                 json_object_get(scenario, "adapted") ? "runs, or more effort"
                                                                      : "runs"));
        }
    }
    return reasons;
}

json_t *gate_infinites(const json_t *result)
{
    json_t *reasons = unchecked(result);
    if (json_array_size(json_object_get(result, "infinites")) > 0) {
        json_array_clear(reasons);
        json_array_append_new(reasons,
                              json_sprintf("%s has an infinite", member_text(result, "character")));
    }
    return reasons;
}
