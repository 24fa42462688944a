#include "api/study/replan.h"

#include "api/document/members.h"
#include "api/study/study.h"

json_t *study_replan(const json_t *old_plan, Problems *problems)
{
    json_auto_t *copy = json_deep_copy(old_plan);
    json_t *request = json_object_get(copy, "request");
    /* These are worked into the plan's definitions already, and must not act twice. */
    if (json_object_get(copy, "scenario") || json_object_get(copy, "old")) {
        json_object_del(request, "pack");
        json_object_del(request, "overrides");
    }
    member_copy(request, copy, "scenario");
    member_copy(request, copy, "old");
    const Library library = library_of(json_object_get(copy, "library"));
    return study_plan(request, &library, problems);
}
