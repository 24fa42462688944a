/* Runs a chunk, and builds the request that replays one run. */
#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/compile.h"
#include "api/study/kind.h"
#include "api/study/tally.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

json_t *point_request(const json_t *plan, const json_t *setup, const json_t *values,
                      Library *library)
{
    *library = library_of(json_object_get(plan, json_object_get(setup, "old") ? "old" : "library"));
    json_t *overrides = json_object();
    json_object_update(overrides, json_object_get(setup, "overrides"));
    json_object_update(overrides, (json_t *)values);
    json_object_del(overrides, "pack");
    json_t *request = json_pack("{so}", "overrides", overrides);
    member_copy(request, values, "pack");
    member_copy(request, plan, "scenario");
    member_copy(request, setup, "scenario");
    return request;
}

uint64_t point_seed(const json_t *plan, const json_t *setup)
{
    return (uint64_t)member_whole(json_object_get(setup, "seed") ? setup : plan, "seed");
}

static json_t *point_resolve(const json_t *plan, int32_t point, const json_t *values, Pack **pack,
                             Problems *problems)
{
    Library library;
    const json_t *setup = json_array_get(json_object_get(plan, "points"), point);
    if (!json_object_get(values, "pack")) {
        json_auto_t *request = point_request(plan, setup, values, &library);
        return pack_resolve(request, &library, pack, problems);
    }
    /* New definitions come after the point's own overrides, and may take the place of those. */
    json_auto_t *document = point_resolve(plan, point, NULL, NULL, problems);
    json_auto_t *settled = json_pack("{sO ss}", "library", document, "scenario",
                                     document ? resolved_scenario_id(document) : NULL);
    if (!settled)
        return NULL;
    json_auto_t *request = point_request(settled, NULL, values, &library);
    return pack_resolve(request, &library, pack, problems);
}

Pack *point_compile(const json_t *plan, int32_t point, const json_t *values, Problems *problems)
{
    Pack *pack = NULL;
    json_decref(point_resolve(plan, point, values, &pack, problems));
    return pack;
}

/* One point of a chunk. */
typedef struct Arm {
    Pack *pack;
    Batch batch;
    int64_t sole_wins[PACK_ACTORS_MAX]; /* By team: the runs that it won only in this arm. */
} Arm;

typedef struct ChangedRuns {
    int64_t count, first;
} ChangedRuns;

static const char *winner_of(const Arm *arm, Result result)
{
    return result.winner == NONE ? "" : arm->pack->match->teams.items[result.winner];
}

static void compare_runs(Arm *arms, const Result *results, int32_t run, ChangedRuns *changes)
{
    if (results[0].history != results[1].history && changes->count++ == 0)
        changes->first = run;
    if (strcmp(winner_of(&arms[0], results[0]), winner_of(&arms[1], results[1])) == 0)
        return;
    for (int i = 0; i < 2; i++)
        if (results[i].winner != NONE)
            arms[i].sole_wins[results[i].winner]++;
}

static json_t *write_sole_wins(const Arm *arm)
{
    json_t *wins = json_object();
    for (int32_t team = 0; team < arm->pack->match->teams.count; team++)
        json_object_set_new(wins, arm->pack->match->teams.items[team],
                            json_integer(arm->sole_wins[team]));
    return wins;
}

/* Gives an object whose keys are the skills that anyone cast in either arm. */
static json_t *write_cast_skills(const Arm *arms)
{
    json_t *cast = json_object();
    for (const Arm *arm = arms; arm < arms + 2; arm++)
        for (int32_t actor = 0; actor < arm->pack->match->actors.count; actor++)
            for (int32_t i = 0; i < arm->pack->skills.count; i++)
                if (world_tally(arm->batch.world, actor)->sources[i].casts > 0)
                    json_object_set(cast, arm->pack->skills.items[i]->id, json_true());
    return cast;
}

static json_t *run_arms(Arm *arms, int count, uint64_t seed, const json_t *chunk)
{
    const int32_t first = (int32_t)member_whole(chunk, "first");
    const int32_t end = first + (int32_t)member_whole(chunk, "runs");
    ChangedRuns changes = {0};
    for (int32_t run = first; run < end; run++) {
        Result results[2];
        for (int i = 0; i < count; i++) {
            work_begin_run();
            if (!batch_run(&arms[i].batch, seed, run, &results[i]))
                return NULL;
        }
        if (count == 2)
            compare_runs(arms, results, run, &changes);
    }

    json_t *tallies = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(
            tallies, tally_write(&arms[i].batch, json_is_true(json_object_get(chunk, "brief"))));
    json_t *report = json_pack("{so}", "tallies", tallies);
    if (count == 2)
        json_object_set_new(report, "pairs",
                            json_pack("{sI so so so}", "changed", (json_int_t)changes.count, "cast",
                                      write_cast_skills(arms), "lost", write_sole_wins(&arms[0]),
                                      "gained", write_sole_wins(&arms[1])));
    if (changes.count > 0)
        json_object_set_new(report, "first_changed", json_integer(changes.first));
    return report;
}

static json_t *run_points(const json_t *plan, const json_t *chunk, Problems *problems)
{
    const int count = json_is_true(json_object_get(chunk, "paired")) ? 2 : 1;
    const int32_t point = (int32_t)member_whole(chunk, "point");
    const uint64_t seed = point_seed(plan, json_array_get(json_object_get(plan, "points"), point));
    Arm *arms = calloc((size_t)count, sizeof *arms);
    bool ready = arms != NULL;
    for (int i = 0; ready && i < count; i++) {
        arms[i].pack = point_compile(
            plan, point + i, json_object_get(chunk, i ? "next_values" : "values"), problems);
        ready = arms[i].pack && batch_begin(&arms[i].batch, arms[i].pack->match);
    }
    json_t *report = ready ? run_arms(arms, count, seed, chunk) : NULL;
    for (int i = 0; arms && i < count && arms[i].pack; i++) {
        batch_free(&arms[i].batch);
        pack_free(arms[i].pack);
    }
    free(arms);
    return report;
}

static json_t *run_task(const json_t *plan, const json_t *task, Problems *problems)
{
    Region memory = {0};
    const StudyRequest *request =
        study_request_read(json_object_get(plan, "request"), &memory, problems);
    const StudyKind *kind = request ? study_kinds[request->kind] : NULL;
    json_t *finding = NULL;
    if (kind && kind->do_task)
        finding = kind->do_task(plan, request, task, problems);
    else
        problems_add(problems, SEVERITY_ERROR, "/task", "the chunk is not one of this plan's");
    region_free(&memory);
    return json_pack("{so}", "finding", finding);
}

json_t *study_run_chunk(const json_t *plan, const json_t *chunk)
{
    const json_t *task = json_object_get(chunk, "task");
    Problems problems = {.errors_only = true};
    json_t *report = task ? run_task(plan, task, &problems) : run_points(plan, chunk, &problems);
    if (work_stopped()) {
        json_decref(report);
        report = NULL;
    } else if (!report) {
        report = json_pack("{so}", "error", problems_first_error(&problems));
    }
    member_copy(report, chunk, "id");
    problems_free(&problems);
    return report;
}

static bool complete_replay(const StudyKind *kind, const json_t *result, StudyReplay *replay)
{
    FOR_EACH_ITEM (i, part, json_object_get(result, "reaction_times"))
        if (kind->replay(json_object_get(part, "result"), replay))
            return true;
    return kind->replay(result, replay);
}

bool study_replay_needs_result(const json_t *plan)
{
    const StudyKind *kind = study_kind_of(json_object_get(plan, "request"));
    return kind && kind->replay &&
           (!study_kind_takes(kind, "adapt") || member_at(plan, "request.adapt"));
}

/* How many runs a point of the plan may have. */
static int64_t runs_allowed(const json_t *plan)
{
    Region memory = {0};
    const StudyRequest *request =
        study_request_read(json_object_get(plan, "request"), &memory, NULL);
    const int64_t runs = request && request->target_error == 0 ? request->runs : STUDY_RUNS_MAX;
    region_free(&memory);
    return runs;
}

json_t *study_replay(const json_t *plan, const json_t *result, int64_t point, int64_t run,
                     Problems *problems)
{
    const StudyKind *kind = study_kind_of(json_object_get(plan, "request"));
    const json_t *setup = json_array_get(json_object_get(plan, "points"), (size_t)point);
    StudyReplay replay = {plan, point, run, .runs = runs_allowed(plan)};
    if (!setup || (kind && kind->replay && !complete_replay(kind, result, &replay))) {
        problems_add(problems, SEVERITY_ERROR, "/point", "the study has no point %" PRId64, point);
        return NULL;
    }
    json_auto_t *values = replay.values;
    if (run < 0 || run >= replay.runs) {
        problems_add(problems, SEVERITY_ERROR, "/run", "the study's runs are 0 to %" PRId64,
                     replay.runs - 1);
        return NULL;
    }
    json_t *document = point_resolve(plan, (int32_t)point, values, NULL, problems);
    if (!document)
        return NULL;
    return json_pack("{ss so sI}", "scenario", resolved_scenario_id(document), "pack", document,
                     "seed", (json_int_t)point_run_seed(plan, setup, run));
}
