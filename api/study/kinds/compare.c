/* `compare`: two points, run in pairs. */
#include "api/document/members.h"
#include "api/study/planner.h"
#include "api/study/summary.h"
#include "api/study/warnings.h"

static void plan(Planner *planner)
{
    json_t *variant = json_object_get(planner->request, "variant");
    if (json_object_size(variant) == 0) {
        planner_refuse(planner, "/variant",
                       "variant must give pointers and their values, such as "
                       "{\"/skills/slash/startup\": 4}");
        return;
    }
    if (!planner_has_room(planner, "", 2))
        return;
    json_t *origins = json_object();
    const char *pointer;
    json_t *value;
    json_object_foreach (variant, pointer, value)
        json_object_set_new(origins, pointer, pointer_to_member("/variant", pointer));
    planner_add_point(planner, planner_setup(planner, NULL, NULL), json_string("the base"));
    planner_add_point(planner, planner_setup(planner, variant, origins),
                      json_string("the variant"));
    planner_note_replaced(planner, variant);
    json_decref(origins);
}

static void schedule(Study *study, Part *part)
{
    study_add_needed_runs(study, part->first_point, true);
}

static json_t *result(const Study *study, const Part *part)
{
    json_t *both = json_pack("{so so}", "base", summary_batch(study, part->first_point), "variant",
                             summary_batch(study, part->first_point + 1));
    summary_add_difference(both, &study->points[part->first_point]);
    return both;
}

static void add_doubts(const Study *study, const Part *part, json_t *warnings)
{
    const Point *variant = &study->points[part->first_point + 1];
    if (study_over(study) && member_whole(variant->pairs, "changed") == 0)
        doubts_add_to_part(study, part, "no_effect",
                           json_string("The variant changed no run. What it changes may never be "
                                       "used in these fights."),
                           warnings);
}

static const char *const fields[] = {SCENARIO_STUDY_FIELDS, "variant", NULL};

const StudyKind study_compare = {"compare", fields, plan,
                                 schedule,  result, .add_doubts = add_doubts};
