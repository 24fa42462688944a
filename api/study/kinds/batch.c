/* `batch`: one point. */
#include "api/study/planner.h"
#include "api/study/summary.h"

static void plan(Planner *planner)
{
    if (planner_has_room(planner, "", 1))
        planner_add_point(planner, planner_setup(planner, NULL, NULL), NULL);
}

static json_t *result(const Study *study, const Part *part)
{
    return summary_batch(study, part->first_point);
}

static const char *const fields[] = {SCENARIO_STUDY_FIELDS, NULL};

const StudyKind study_batch = {"batch", fields, plan, study_schedule_points, .result = result};
