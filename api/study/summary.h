/* Turns a point's counters into a batch result, and a pair's counters into their difference. */
#pragma once

#include "api/study/kind.h"

json_t *summary_rate(Rate rate, bool with_interval);

/* The rate of something that happened in `count` of some runs. */
json_t *summary_share_of_runs(const Outcomes *outcomes, int64_t count);

json_t *summary_timeout_rate(const Outcomes *outcomes);

/* Gives the batch result of a point, or JSON's null if the point has no runs. */
json_t *summary_batch(const Study *study, int32_t index);

/* Adds "difference" and "changed_runs", for `point` and the next. */
void summary_add_difference(json_t *result, const StudyPoint *point);

/* How often a team won at a point: never, if the point has no such team. */
int64_t summary_wins(const StudyPoint *point, const char *team);

/* The greatest error among a point's win rates, or among its differences from the next. */
double summary_error(const StudyPoint *point);
double summary_difference_error(const StudyPoint *point);
