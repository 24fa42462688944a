#include "api/study/replan.h"

#include "api/study/study.h"

json_t *study_replan(const json_t *old_plan, Problems *problems)
{
    json_t *copy = json_deep_copy(old_plan);
    const json_t *request = json_object_get(copy, "request");
    /* A diff keeps two versions. The old one is the library's, unless the request gave it. */
    const bool from_old = json_object_get(copy, "old") && !json_object_get(request, "old");
    const Library library = library_of(json_object_get(copy, from_old ? "old" : "library"));
    json_t *plan = study_plan(request, &library, problems);
    json_decref(copy);
    return plan;
}
