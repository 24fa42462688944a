#include "api/study/kinds/diff_warnings.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/study/changes.h"
#include "api/study/kinds/adapt.h"
#include "api/study/warnings.h"

#include <string.h>

/* A skill that a scenario has, but that nobody casts in it, is not put to the test there. */
static bool is_exercised(const StudyPoint *pair, const char *pointer)
{
    const char *path = pointer_below(pointer, "/skills");
    char id[POINTER_BYTES_MAX];
    return !path || !pointer_take_step(&path, id) ||
           json_object_get(json_object_get(pair[1].pairs, "cast"), id);
}

/* Gives an object whose keys are the changed definitions that some scenario with a winner uses. */
static json_t *measured_changes(const Study *study)
{
    json_t *measured = json_object();
    const StudyPoint *point = study->points;
    FOR_EACH_ITEM (i, scenario, json_object_get(study->plan, "scenarios")) {
        if (!json_is_true(json_object_get(scenario, "affected")))
            continue;
        if (point[0].outcomes.closest.count || point[1].outcomes.closest.count)
            FOR_EACH_ITEM (k, pointer, json_object_get(scenario, "changes"))
                if (is_exercised(point, json_string_value(pointer)))
                    json_object_set(measured, json_string_value(pointer), pointer);
        point += 2;
    }
    return measured;
}

static void warn_of_unmeasured_changes(const Study *study, json_t *warnings)
{
    json_auto_t *measured = measured_changes(study);
    json_auto_t *unmeasured = json_array();
    FOR_EACH_ITEM (i, change, json_object_get(study->plan, "definitions")) {
        json_auto_t *pointer = changes_pointer(change);
        if (kind_named(member_text(change, "kind")) != KIND_SCENARIOS && changes_is_edit(change) &&
            changes_may_matter(change) && !json_object_get(measured, json_string_value(pointer)))
            json_array_append(unmeasured, pointer);
    }
    json_auto_t *list = items_join(unmeasured, ", ");
    if (json_array_size(unmeasured) > 0)
        warnings_add_general(
            CODE_UNCHECKED,
            json_sprintf("No win rate shows what the change to %s does. Add a scenario to both "
                         "versions in which it is used and somebody wins.",
                         json_string_value(list)),
            warnings);
}

void diff_add_warnings(const Study *study, const StudyPart *part, json_t *warnings)
{
    FOR_EACH_ITEM (i, item, json_object_get(study->plan, "definitions")) {
        const bool added = strcmp(member_text(item, "change"), "added") == 0;
        if (kind_named(member_text(item, "kind")) != KIND_SCENARIOS || changes_is_edit(item))
            continue;
        warnings_add_general(
            added ? "study" : CODE_UNCHECKED,
            json_sprintf("Only the %s version has the scenario \"%s\", so it was not compared.",
                         added ? "new" : "old", member_text(item, "id")),
            warnings);
    }
    FOR_EACH_ITEM (i, item, json_object_get(study->plan, "scenarios"))
        if (json_object_get(item, "error"))
            warnings_add_general(
                CODE_UNCHECKED,
                json_sprintf("The scenario \"%s\" cannot run in the old version, so it "
                             "was not compared.",
                             member_text(item, "id")),
                warnings);
    adapt_add_warnings(study, part, warnings);
    if (!study_over(study))
        return;
    warn_of_unmeasured_changes(study, warnings);
    bool changed = part->point_count == 0;
    for (int32_t point = 1; point < part->point_count; point += 2)
        changed |= member_whole(study->points[point].pairs, "changed") > 0;
    if (!changed)
        warnings_add_to_part(
            study, part, "no_effect",
            json_string(
                "No run went differently. What has changed may never be used in these fights."),
            warnings);
}
