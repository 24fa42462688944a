#include "service/http/run_request.h"

#include "api/frames/frames.h"
#include "api/pack/compile.h"
#include "api/study/replan.h"
#include "api/study/study.h"
#include "service/simulation/warnings.h"
#include "service/store/simulations.h"
#include "service/store/studies.h"

static void forbid(Request *request, const char *fields, const char *detail)
{
    const char *field;
    const json_t *value;
    json_object_foreach (request->document, field, value) {
        if (names_have(fields, field))
            request_complain(request, field, detail);
    }
}

/* Resolves a run request, which it takes over and which may be null. */
static void resolve(Request *request, json_t *wanted, const Library *library, ResolvedRun *run)
{
    if (wanted)
        run->document = pack_resolve(wanted, library, &run->pack, &request->problems);
    run->warnings = warnings_of_pack(&request->problems);
    json_decref(wanted);
}

/* Likewise with a stored pack, or null, as the library. `original` names the stored fight. */
static void resolve_stored(Request *request, json_t *wanted, const json_t *pack,
                           const char *original, ResolvedRun *run)
{
    const Library library = library_of(pack);
    resolve(request, pack ? json_incref(wanted) : NULL, &library, run);
    if (run_has_other_rules(run))
        warnings_add_other_rules(run->warnings, original, run->original_rules);
}

/* A plan from other rules may have another form, so the study is planned again. */
static json_t *current_plan(Request *request, Transaction *transaction, int64_t id, int rules)
{
    json_t *stored = studies_plan(transaction, id);
    if (!stored || rules == RULES_VERSION)
        return stored;
    Problems problems = {0};
    json_t *plan = study_replan(stored, &problems);
    for (int i = 0; i < problems.count; i++) {
        if (problems.items[i].severity == SEVERITY_ERROR)
            problems_add(&request->problems, SEVERITY_ERROR, "/study",
                         "the study followed version %d of the rules, and version %d refuses "
                         "it: %s: %s",
                         rules, RULES_VERSION, problems.items[i].pointer, problems.items[i].detail);
    }
    problems_free(&problems);
    json_decref(stored);
    return plan;
}

static void resolve_study_run(Request *request, Transaction *transaction, ResolvedRun *run)
{
    forbid(request, "scenario seed pack library overrides skill simulation",
           "cannot stand beside `study`");
    const char *name = json_string_value(json_object_get(request->document, "study"));
    const int64_t id = name ? row_named(name) : 0;
    const int64_t index = request_index(request, "run", true);
    const int64_t point = request_index(request, "point", false);
    json_t *summary = studies_summary(transaction, id);
    if (!summary)
        request_complain(request, "study",
                         name ? "names no study" : "takes a study's id, as a text");
    run->original_rules = stored_rules(summary);
    json_decref(summary);
    if (request_failed(request))
        return;

    json_t *plan = current_plan(request, transaction, id, run->original_rules);
    json_t *result = studies_result(transaction, id);
    json_t *replay = plan ? study_replay(plan, result, point, index, &request->problems) : NULL;
    json_t *pack = json_incref(json_object_get(replay, "pack"));
    json_object_del(replay, "pack");
    char original[64];
    snprintf(original, sizeof original, "the run that study %s counted", name);
    resolve_stored(request, replay, pack, original, run);
    json_decref(pack);
    json_decref(replay);
    json_decref(result);
    json_decref(plan);
}

static void resolve_simulation(Request *request, Transaction *transaction, ResolvedRun *run)
{
    forbid(request, "scenario library skill", "cannot stand beside `simulation`");
    const char *name = json_string_value(json_object_get(request->document, "simulation"));
    const int64_t id = name ? row_named(name) : 0;
    json_t *record = simulations_record(transaction, id);
    if (!record)
        request_complain(request, "simulation",
                         name ? "names no simulation" : "takes a simulation's id, as a text");
    else if (simulation_is_running(record))
        request_refuse(request, reply_problem(409, "the simulation is still running"));
    run->original_rules = stored_rules(record);
    json_decref(record);
    if (request_failed(request))
        return;

    json_t *pack = simulations_pack(transaction, id);
    char original[64];
    snprintf(original, sizeof original, "simulation %s", name);
    resolve_stored(request, request->document, pack, original, run);
    json_decref(pack);
}

static void resolve_skill(Request *request, Transaction *transaction, ResolvedRun *run)
{
    forbid(request, "scenario", "cannot stand beside `skill`");
    const Library library = request_library(request, transaction);
    json_t *trial = frames_scenario(request->document, &library, &request->problems);
    if (trial)
        run->frame_data = frames_measure(request->document, &library, &request->problems);
    json_t *seed = json_object_get(request->document, "seed");
    if (seed)
        json_object_set(trial, "seed", seed);
    resolve(request, trial, NULL, run);
}

ResolvedRun run_resolve(Request *request)
{
    ResolvedRun run = {0};
    const json_t *body = request->document;
    if (!json_object_get(body, "study"))
        forbid(request, "run point", "needs `study`");
    if (!json_object_get(body, "skill"))
        forbid(request, "dummy character distance", "needs `skill`");

    Transaction *transaction = store_read(request->service->store);
    if (json_object_get(body, "study")) {
        resolve_study_run(request, transaction, &run);
    } else if (json_object_get(body, "simulation")) {
        resolve_simulation(request, transaction, &run);
    } else if (json_object_get(body, "skill")) {
        resolve_skill(request, transaction, &run);
    } else {
        const Library library = request_library(request, transaction);
        resolve(request, json_incref(request->document), &library, &run);
    }
    request_commit(request, transaction);
    return run;
}

void run_free(ResolvedRun *run)
{
    json_decref(run->document);
    json_decref(run->warnings);
    json_decref(run->frame_data);
    if (run->pack)
        pack_free(run->pack);
}

bool run_has_other_rules(const ResolvedRun *run)
{
    return run->original_rules && run->original_rules != RULES_VERSION;
}
