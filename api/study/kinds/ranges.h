/* What a tune varies: by pointer, {"low", "step", "steps"} and for a duration its "unit". */
#pragma once

#include "api/study/planner.h"

/* A new range from the request's {"low", "high", "step"}, which is at `at`; null if refused. */
json_t *range_read(Planner *planner, const char *pointer, const json_t *given, const char *at);

/* The number of steps in the longest range. */
int64_t ranges_last_step(json_t *ranges);

/* New values by pointer, each as far along its range as `step` is along the longest. */
json_t *ranges_values(json_t *ranges, int64_t step);
