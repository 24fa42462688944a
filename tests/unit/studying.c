#include "tests/unit/studying.h"

#include "api/pack/compile.h"
#include "tests/support/fight.h"

json_t *flow(const char *text)
{
    return json_array_get(kept(fight_parse(text_printf("- %s", text))), 0);
}

json_t *found_at(const json_t *root, const char *path)
{
    if (!value_at(root, path))
        fail_msg("no %s in %.2000s", path, root ? dumped(root) : "nothing");
    return value_at(root, path);
}

static const char *errors_of(Problems *problems)
{
    const char *lines = "";
    for (int i = 0; i < problems->count; i++)
        if (problems->items[i].severity == SEVERITY_ERROR)
            lines = text_printf("%s%s: %s\n", lines, problems->items[i].pointer,
                                problems->items[i].detail);
    problems_free(problems);
    return lines;
}

static json_t *try_plan(const char *pack, const char *request, const char **errors)
{
    json_t *document = fight_parse(pack);
    const Library library = library_of(document);
    Problems problems = {0};
    json_t *plan = study_plan(flow(request), &library, &problems);
    *errors = errors_of(&problems);
    json_decref(document);
    return plan;
}

json_t *plan_of(const char *pack, const char *request)
{
    const char *errors = NULL;
    json_t *plan = try_plan(pack, request, &errors);
    assert_string_equal(errors, "");
    return kept(plan);
}

const char *refusal_of(const char *pack, const char *request)
{
    const char *errors = NULL;
    if (try_plan(pack, request, &errors))
        fail_msg("%s was accepted", request);
    return errors;
}

json_t *result_of_plan(const json_t *plan)
{
    Study *study = study_open(plan);
    for (json_t *chunk; (chunk = study_next(study));) {
        json_t *report = study_run_chunk(plan, chunk);
        assert_int_equal(study_merge(study, report), MERGE_COUNTED);
        json_decref(report);
        json_decref(chunk);
    }
    if (study_failure(study))
        fail_msg("%s", study_failure(study));
    assert_true(study_over(study) && study_progress(study) == 1);
    json_t *result = kept(study_result(study));
    study_free(study);
    return result;
}

json_t *result_of(const char *pack, const char *request)
{
    return result_of_plan(plan_of(pack, request));
}

json_t *replay_of(const json_t *request)
{
    Problems problems = {0};
    Pack *pack = NULL;
    json_decref(pack_resolve(request, NULL, &pack, &problems));
    assert_string_equal(errors_of(&problems), "");
    json_t *replay = kept(fight_skipping(pack));
    pack_free(pack);
    return replay;
}

json_t *events_like(const json_t *replay, const char *like)
{
    json_t *found = kept(json_array());
    json_t *wanted = flow(like);
    size_t i;
    json_t *event;
    json_array_foreach (found_at(replay, "events"), i, event) {
        json_t *made_alike = kept(json_copy(event));
        json_object_update(made_alike, wanted);
        if (json_equal(made_alike, event))
            json_array_append(found, event);
    }
    return found;
}
