/* A chunk's work, and the way back to one of its runs. */
#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/study/state.h"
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
    json_t *request = json_pack("{so}", "overrides", overrides);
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
    json_t *request = point_request(plan, setup, values, &library);
    json_t *document = pack_resolve(request, &library, pack, problems);
    json_decref(request);
    return document;
}

Pack *point_compile(const json_t *plan, int32_t point, const json_t *values, Problems *problems)
{
    Pack *pack = NULL;
    json_decref(point_resolve(plan, point, values, &pack, problems));
    return pack;
}

static bool is_set(const void *flag)
{
    return flag && atomic_load_explicit((atomic_bool *)flag, memory_order_relaxed);
}

/* One point of a chunk. */
typedef struct Arm {
    Pack *pack;
    Batch batch;
    int64_t sole_wins[PACK_ACTORS_MAX]; /* By team: runs that it won here, and not on the other. */
} Arm;

typedef struct Changes {
    int64_t count, first;
} Changes;

static const char *winner_of(const Arm *arm, Result result)
{
    return result.winner == NONE ? "" : arm->pack->match->teams.items[result.winner];
}

static void compare_runs(Arm *arms, const Result *results, int32_t run, Changes *changes)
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

/* As keys, the skills that anyone has cast in either arm. */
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

static json_t *run_arms(Arm *arms, int count, uint64_t seed, const json_t *chunk, Stop stop)
{
    const int32_t first = (int32_t)member_whole(chunk, "first");
    const int32_t end = first + (int32_t)member_whole(chunk, "runs");
    Changes changes = {0};
    for (int32_t run = first; run < end; run++) {
        Result results[2];
        for (int i = 0; i < count; i++)
            if (!batch_run(&arms[i].batch, seed, run, stop, &results[i]))
                return NULL;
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

static json_t *run_points(const json_t *plan, const json_t *chunk, Stop stop, Problems *problems)
{
    const int count = json_is_true(json_object_get(chunk, "paired")) ? 2 : 1;
    const int32_t point = (int32_t)member_whole(chunk, "point");
    const uint64_t seed = point_seed(plan, json_array_get(json_object_get(plan, "points"), point));
    Arm *arms = calloc((size_t)count, sizeof *arms);
    bool ready = arms != NULL;
    for (int i = 0; ready && i < count; i++) {
        arms[i].pack = point_compile(plan, point + i, json_object_get(chunk, "values"), problems);
        ready = arms[i].pack && batch_begin(&arms[i].batch, arms[i].pack->match);
    }
    json_t *report = ready ? run_arms(arms, count, seed, chunk, stop) : NULL;
    for (int i = 0; arms && i < count && arms[i].pack; i++) {
        batch_free(&arms[i].batch);
        pack_free(arms[i].pack);
    }
    free(arms);
    return report;
}

static json_t *run_task(const json_t *plan, const json_t *task, Stop stop, Problems *problems)
{
    const StudyKind *kind = study_kind_named(member_text(json_object_get(plan, "request"), "kind"));
    if (kind && kind->do_task)
        return json_pack("{so}", "finding", kind->do_task(plan, task, stop, problems));
    problems_add(problems, SEVERITY_ERROR, "/task", "the chunk is not one of this plan's");
    return NULL;
}

json_t *study_run_chunk(const json_t *plan, const json_t *chunk, const atomic_bool *cancel)
{
    const Stop stop = {is_set, (const void *)cancel};
    const json_t *task = json_object_get(chunk, "task");
    Problems problems = {.errors_only = true};
    json_t *report =
        task ? run_task(plan, task, stop, &problems) : run_points(plan, chunk, stop, &problems);
    if (!report && !stop_wanted(stop))
        report = json_pack("{so}", "error", problems_first_error(&problems));
    member_copy(report, chunk, "id");
    problems_free(&problems);
    return report;
}

/* The values that a `tune` tried or settled on at that point, or null. */
static const json_t *tuned_values(const json_t *result, int64_t point)
{
    const json_t *parts = json_object_get(result, "reaction_times");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *values =
            tuned_values(json_object_get(json_array_get(parts, i), "result"), point);
        if (values)
            return values;
    }
    size_t i;
    json_t *probe;
    json_array_foreach (json_object_get(result, "probes"), i, probe)
        if (json_object_get(probe, "point") && member_whole(probe, "point") == point)
            return json_object_get(probe, "values");
    const json_t *batch = json_object_get(result, "result");
    const bool there = json_is_object(batch) && member_whole(batch, "point") == point;
    return there ? json_object_get(result, "values") : NULL;
}

bool study_replay_needs_result(const json_t *plan)
{
    return study_kind_named(member_text(json_object_get(plan, "request"), "kind")) == &study_tune;
}

json_t *study_replay(const json_t *plan, const json_t *result, int64_t point, int64_t run,
                     Problems *problems)
{
    const json_t *request = json_object_get(plan, "request");
    const bool tuned = study_replay_needs_result(plan);
    const json_t *values = tuned ? tuned_values(result, point) : NULL;
    const bool probed = tuned && point % (TUNING_PROBES_MAX + 1) != 0;
    const int64_t runs = probed                                     ? INT32_MAX
                         : json_object_get(request, "target_error") ? STUDY_RUNS_MAX
                                                                    : request_runs(request);
    if (point < 0 || point >= (int64_t)json_array_size(json_object_get(plan, "points")) ||
        (tuned && !values)) {
        problems_add(problems, SEVERITY_ERROR, "/point", "the study has no point %" PRId64, point);
        return NULL;
    }
    if (run < 0 || run >= runs) {
        problems_add(problems, SEVERITY_ERROR, "/run", "the study's runs are 0 to %" PRId64,
                     runs - 1);
        return NULL;
    }
    json_t *document = point_resolve(plan, (int32_t)point, values, NULL, problems);
    if (!document)
        return NULL;
    const char *scenario =
        json_object_iter_key(json_object_iter(json_object_get(document, "scenarios")));
    const uint64_t seed =
        point_run_seed(plan, json_array_get(json_object_get(plan, "points"), (size_t)point), run);
    return json_pack("{ss so sI}", "scenario", scenario, "pack", document, "seed",
                     (json_int_t)seed);
}
