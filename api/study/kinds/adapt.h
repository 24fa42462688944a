/* `adapt`: before a pair of points is run, the bots of both go on learning for the same time.
 *
 * Several sets do so apart from each other, and each then plays its share of the pair's runs. The
 * setup of a point whose pair adapts has "adapting": its "pupils", and the amounts of training. */
#pragma once

#include "api/study/planner.h"

extern const Record adapt_record; /* adapt */

/* Makes two setups, which are not yet added, a pair that adapts. Gives false, and changes nothing,
 * if neither has a bot to train. */
bool adapt_plan(Planner *planner, json_t *const setups[2]);
/* Refuses a request whose runs cannot be shared among the sets. */
void adapt_check_runs(Planner *planner);

/* A part's state begins with this. */
typedef struct Adaptation {
    json_t *pairs; /* By its first point, the "tasks" and the "sums" of each pair. */
} Adaptation;

void adapt_free(void *state);

/* Adds the next round of `point` and the next, whether they adapt or not. False if they are done.
 */
bool adapt_schedule(Study *study, StudyPart *part, int32_t point);

static inline bool adapt_owns_task(const json_t *task)
{
    return json_object_get(task, "stage") != NULL;
}
json_t *adapt_do_task(const json_t *plan, const StudyRequest *request, const json_t *task,
                      Problems *problems);

/* New values with which one of a pair's runs is played in one version; null if it has none. */
json_t *adapt_run_values(const Study *study, const StudyPart *part, int32_t point, int side,
                         int64_t run);

/* Adds the batch results under those two names, "difference", "changed_runs" and "adapted". */
void adapt_add_result(const Study *study, const StudyPart *part, int32_t point,
                      const char *const versions[2], json_t *pair);

/* Completes a replay from such a result. False if the point is not one of that pair's. */
bool adapt_replay(const json_t *pair, StudyReplay *replay);

/* Warns if bots play in the second version of a pair, and have not adapted. */
void adapt_add_warnings(const Study *study, const StudyPart *part, json_t *warnings);

/* Says how the sets differ, if the pair has adapted. `name` may be null. */
void adapt_write(TableWriter *writer, const json_t *pair, const char *name);
