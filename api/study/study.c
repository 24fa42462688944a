/* Rounds, chunks and their merging. */
#include "api/document/members.h"
#include "api/report/players.h"
#include "api/study/kind.h"
#include "api/study/played.h"
#include "api/study/summary.h"
#include "api/study/tally.h"
#include "api/study/warnings.h"

#include <assert.h>
#include <stdlib.h>

/* A service stores an unfinished study's chunks by their numbers, so a release that cuts them
 * otherwise must raise RULES_VERSION. */
enum {
    CHUNK_COST = 20000000, /* Actors times ticks times runs: a fraction of a second. */
    CHUNK_RUNS_MAX = 10000,
    CHUNK_RUNS_LEAST = 16,     /* Each chunk compiles its pack, so tiny chunks are wasteful. */
    ROUND_CHUNKS_WANTED = 128, /* Enough for every core of a large machine. */
    ROUND_CHUNKS_MAX = 1 << 20,
    FIRST_LOOK_RUNS = 256, /* The runs before target_error is first checked. */
};

void study_fail(Study *study, const char *cause)
{
    if (!study->failure)
        study->failure = json_string(cause);
}

void study_add_job(Study *study, StudyJob job)
{
    assert(job.runs > 0);
    assert(job.task ? study->kind->do_task != NULL : job.point + job.paired < study->point_count);
    if (study->job_count == study->job_capacity) {
        const size_t capacity = 2 * study->job_capacity + 8;
        StudyJob *jobs = realloc(study->jobs, capacity * sizeof *jobs);
        if (!jobs) {
            study_fail(study, "memory has run out");
            return;
        }
        study->jobs = jobs;
        study->job_capacity = capacity;
    }
    study->jobs[study->job_count++] = job;
}

void study_add_task(Study *study, json_t *task, int64_t runs)
{
    study_add_job(
        study, (StudyJob){.task = task, .finding = json_array_size(study->findings), .runs = runs});
    json_array_append_new(study->findings, json_null());
}

/* How many runs in all a point seems to need, from those that it has. */
static int64_t runs_needed(const Study *study, const StudyPoint *point, bool paired)
{
    const double target = study->request->target_error;
    const int64_t runs = point->outcomes.runs;
    if (target <= 0 || runs == 0)
        return request_runs(study->request);
    /* Luck that has changed nothing so far may be a rare event, which more runs would show. */
    if (!paired && point->outcomes.drew_luck && outcomes_are_one_fight(&point->outcomes))
        return request_runs(study->request);
    const double excess =
        (paired ? summary_difference_error(point) : summary_error(point)) / target;
    return excess <= 1 ? runs : (int64_t)((double)runs * excess * excess) + FIRST_LOOK_RUNS / 4;
}

bool study_add_needed_runs(Study *study, int32_t point, bool paired)
{
    const int64_t done = study->points[point].outcomes.runs;
    const int64_t needed = runs_needed(study, &study->points[point], paired);
    if (needed <= done)
        return false;
    /* An early estimate is rough, so it is not trusted far. */
    const int64_t trusted = done == 0 ? FIRST_LOOK_RUNS : 8 * done;
    const bool estimated = study->request->target_error > 0;
    const int64_t total = estimated && trusted < needed ? trusted : needed;
    study->work_later += (double)((needed - total) * (1 + paired));
    study_add_job(study, (StudyJob){.point = point,
                                    .paired = paired,
                                    .first = done,
                                    .runs = total - done,
                                    .brief = study->point_count > STUDY_DETAILED_POINTS_MAX});
    return true;
}

void study_schedule_points(Study *study, StudyPart *part)
{
    for (int32_t i = 0; i < part->point_count; i++)
        study_add_needed_runs(study, part->first_point + i, false);
}

static int64_t divide_up(int64_t amount, int64_t size)
{
    return (amount + size - 1) / size;
}

/* Each chunk compiles its point, so a small round is cut finer only up to a limit. */
static int64_t runs_per_chunk(const Study *study, const StudyJob *job, int64_t round_runs)
{
    const double cost = member_number(study->points[job->point].setup, "cost") * (1 + job->paired);
    const double most = fmin(CHUNK_COST / cost, CHUNK_RUNS_MAX);
    const double least = fmax(most / 4, fmin(most, CHUNK_RUNS_LEAST));
    const double size = number_clamp((double)round_runs / ROUND_CHUNKS_WANTED, least, most);
    return (int64_t)ceil(fmax(size, (double)round_runs / ROUND_CHUNKS_MAX));
}

static void drop_jobs(Study *study)
{
    for (size_t i = 0; i < study->job_count; i++) {
        json_decref(study->jobs[i].values);
        json_decref(study->jobs[i].next_values);
        json_decref(study->jobs[i].task);
    }
    study->job_count = 0;
    free(study->merged);
    study->merged = NULL;
}

static void begin_round(Study *study)
{
    drop_jobs(study);
    study->work_later = 0;
    for (StudyPart *part = study->parts; part < study->parts + study->part_count; part++) {
        study->kind->schedule(study, part);
        part->rounds++;
    }

    int64_t round_runs = 0;
    for (size_t i = 0; i < study->job_count; i++)
        round_runs += study->jobs[i].runs;
    study->first_chunk = study->next_chunk = study->end_chunk;
    for (StudyJob *job = study->jobs; job && job < study->jobs + study->job_count; job++) {
        job->first_chunk = study->end_chunk;
        job->runs_per_chunk = job->task ? job->runs : runs_per_chunk(study, job, round_runs);
        study->end_chunk += divide_up(job->runs, job->runs_per_chunk);
        study->work_scheduled += (double)(job->runs * (1 + job->paired));
    }
    study->unmerged = study->end_chunk - study->first_chunk;
    study->merged = calloc((size_t)study->unmerged / 8 + 1, 1);
    if (!study->merged)
        study_fail(study, "memory has run out");
}

static StudyPoint open_point(const json_t *plan, const json_t *setup)
{
    StudyPoint point = {.setup = setup,
                        .label = json_incref(json_object_get(setup, "label")),
                        .warnings = json_array(),
                        .first_changed = NONE};
    FOR_EACH_ITEM (i, place, json_object_get(setup, "warnings"))
        json_array_append(point.warnings, json_array_get(json_object_get(plan, "warnings"),
                                                         (size_t)json_integer_value(place)));
    return point;
}

static bool open_parts(Study *study, const json_t *setups)
{
    const json_t *times = study->request->reaction_times;
    const int32_t count = times ? (int32_t)json_array_size(times) : 1;
    const int32_t each = (int32_t)json_array_size(setups) / count;
    study->points = REGION_NEW(&study->memory, StudyPoint, json_array_size(setups) + 1);
    study->parts = REGION_NEW(&study->memory, StudyPart, count);
    for (int32_t i = 0; study->parts && i < count; i++)
        study->parts[i] =
            (StudyPart){.first_point = i * each,
                        .point_count = each,
                        .reaction_time = json_array_get(times, (size_t)i),
                        .state = region_take(&study->memory, 1, study->kind->state_size + 1)};
    if (study->memory.exhausted)
        return false;
    study->part_count = count;
    FOR_EACH_ITEM (i, setup, setups)
        study->points[study->point_count++] = open_point(study->plan, setup);
    return true;
}

Study *study_open(const json_t *plan)
{
    const json_t *request = json_object_get(plan, "request"),
                 *setups = json_object_get(plan, "points");
    Study *study = study_kind_of(request) && setups ? calloc(1, sizeof *study) : NULL;
    if (!study)
        return NULL;
    *study = (Study){.plan = json_incref((json_t *)plan),
                     .kind = study_kind_of(request),
                     .findings = json_array()};
    study->request = study_request_read(request, &study->memory, NULL);
    if (!study->request || !open_parts(study, setups)) {
        study_free(study);
        return NULL;
    }
    begin_round(study);
    return study;
}

void study_free(Study *study)
{
    if (!study)
        return;
    drop_jobs(study);
    for (int32_t i = 0; i < study->point_count; i++) {
        outcomes_free(&study->points[i].outcomes);
        json_decref(study->points[i].actors);
        json_decref(study->points[i].players);
        json_decref(study->points[i].pairs);
        json_decref(study->points[i].label);
        json_decref(study->points[i].division_by_zero);
        json_decref(study->points[i].lost);
        json_decref(study->points[i].warnings);
    }
    for (int32_t i = 0; study->kind->free_state && i < study->part_count; i++)
        study->kind->free_state(study->parts[i].state);
    json_decref(study->plan);
    json_decref(study->findings);
    json_decref(study->failure);
    free(study->jobs);
    region_free(&study->memory);
    free(study);
}

static bool is_merged(const Study *study, int64_t id)
{
    const int64_t place = id - study->first_chunk;
    return place < 0 || (study->merged[place / 8] >> place % 8 & 1);
}

/* The part of a job that is one of the round's chunks. */
static StudyJob chunk_job(const Study *study, int64_t id)
{
    assert(id >= study->first_chunk && id < study->end_chunk);
    size_t low = 0;
    for (size_t high = study->job_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (study->jobs[middle].first_chunk <= id)
            low = middle;
        else
            high = middle;
    }
    StudyJob job = study->jobs[low];
    const int64_t before = (id - job.first_chunk) * job.runs_per_chunk;
    job.first += before;
    job.runs = job.runs - before < job.runs_per_chunk ? job.runs - before : job.runs_per_chunk;
    return job;
}

json_t *study_next(Study *study)
{
    if (study->failure)
        return NULL;
    while (study->next_chunk < study->end_chunk && is_merged(study, study->next_chunk))
        study->next_chunk++;
    if (study->next_chunk == study->end_chunk)
        return NULL;
    const json_int_t id = study->next_chunk++;
    const StudyJob job = chunk_job(study, id);
    if (job.task)
        return json_pack("{sI so}", "id", id, "task", json_deep_copy(job.task));
    return json_pack("{sI si sb sI sI so* so* sb}", "id", id, "point", job.point, "paired",
                     job.paired, "first", (json_int_t)job.first, "runs", (json_int_t)job.runs,
                     "values", json_deep_copy(job.values), "next_values",
                     json_deep_copy(job.next_values), "brief", job.brief);
}

static bool merge_finding(Study *study, const StudyJob *job, const json_t *report)
{
    json_t *finding = json_object_get(report, "finding");
    return finding &&
           json_array_set_new(study->findings, job->finding, json_deep_copy(finding)) == 0;
}

/* Keeps what the earliest run that met a doubt has to say of it. */
static void note_first(const StudyPoint *point, const Outcomes *more, Doubt doubt, json_t **kept,
                       const json_t *told)
{
    const RunGroup *known = &point->outcomes.doubts[doubt], *met = &more->doubts[doubt];
    if (met->count == 0 || (known->count > 0 && known->first.run < met->first.run))
        return;
    json_decref(*kept);
    *kept = json_deep_copy(told);
}

/* Most of a large study's points have the same players, and share one list of them. */
static void note_players(Study *study, StudyPoint *point, const json_t *players)
{
    if (!point->players)
        study->last_players = point->players = json_equal(players, study->last_players)
                                                   ? json_incref(study->last_players)
                                                   : json_deep_copy(players);
}

/* Reads the whole report before it adds anything, so a report that does not fit changes nothing. */
static bool merge_runs(Study *study, const StudyJob *job, const json_t *report)
{
    const json_t *tallies = json_object_get(report, "tallies");
    StudyPoint *points = &study->points[job->point];
    const int count = job->paired ? 2 : 1;
    Outcomes more[2] = {{0}};
    bool fits = true;
    for (int i = 0; i < count; i++) {
        const size_t teams = json_array_size(json_object_get(points[i].setup, "teams"));
        fits &= tally_read_outcomes(json_array_get(tallies, i), (int32_t)teams, &more[i]) &&
                more[i].runs == job->runs;
    }
    for (int i = 0; fits && i < count; i++) {
        const json_t *tally = json_array_get(tallies, i);
        note_first(&points[i], &more[i], DOUBT_DIVISION_BY_ZERO, &points[i].division_by_zero,
                   json_object_get(tally, "divider"));
        note_first(&points[i], &more[i], DOUBT_NO_PATH, &points[i].lost,
                   json_object_get(tally, "lost"));
        if (!outcomes_merge(&points[i].outcomes, &more[i]))
            study_fail(study, "memory has run out");
        tally_add(&points[i].actors, json_object_get(tally, "actors"));
        note_players(study, &points[i], json_object_get(tally, "players"));
    }
    const json_t *changed = json_object_get(report, "first_changed");
    if (fits && job->paired) {
        tally_add(&points[1].pairs, json_object_get(report, "pairs"));
        if (changed && (points[1].first_changed == NONE ||
                        json_integer_value(changed) < points[1].first_changed))
            points[1].first_changed = json_integer_value(changed);
    }
    outcomes_free(&more[0]);
    outcomes_free(&more[1]);
    return fits;
}

Merge study_merge(Study *study, const json_t *report)
{
    const json_t *named = json_object_get(report, "id");
    const int64_t id = json_integer_value(named);
    if (!json_is_integer(named) || id < 0 || id >= study->end_chunk)
        return MERGE_UNKNOWN;
    if (study_over(study) || is_merged(study, id))
        return MERGE_REPEATED;
    if (member_text(report, "error")) {
        study_fail(study, member_text(report, "error"));
        return MERGE_COUNTED;
    }
    const StudyJob job = chunk_job(study, id);
    if (!(job.task ? merge_finding(study, &job, report) : merge_runs(study, &job, report)))
        return MERGE_UNKNOWN;

    const int64_t place = id - study->first_chunk;
    study->merged[place / 8] |= (uint8_t)(1 << place % 8);
    study->work_done += (double)(job.runs * (1 + job.paired));
    if (--study->unmerged == 0)
        begin_round(study);
    study->progress =
        fmax(study->progress, study->work_done / (study->work_scheduled + study->work_later));
    return MERGE_COUNTED;
}

bool study_over(const Study *study)
{
    return study->failure || study->unmerged == 0;
}

const char *study_failure(const Study *study)
{
    return json_string_value(study->failure);
}

double study_progress(const Study *study)
{
    return study->unmerged == 0 ? 1 : study->progress;
}

static json_t *kind_result(const Study *study, const StudyPart *part)
{
    json_t *result = study->kind->result(study, part);
    member_copy(result, study->plan, "replaced");
    if (json_is_object(result) && !json_object_get(result, "players"))
        json_object_set_new(result, "players",
                            played_at(study->points + part->first_point, part->point_count));
    return result;
}

static json_t *results_by_reaction_time(const Study *study)
{
    json_t *parts = json_array();
    for (const StudyPart *part = study->parts; part < study->parts + study->part_count; part++)
        json_array_append_new(parts, json_pack("{sO so}", "reaction_time", part->reaction_time,
                                               "result", kind_result(study, part)));
    return json_pack("{so so*}", "reaction_times", parts, "players",
                     played_at(study->points, study->point_count));
}

json_t *study_result(const Study *study)
{
    json_t *result = json_pack("{ss}", "kind", study->kind->name);
    member_copy(result, study->plan, "tick_rate");
    member_copy(result, study->plan, "seed");
    json_object_update_new(result, study->parts->reaction_time ? results_by_reaction_time(study)
                                                               : kind_result(study, study->parts));
    json_object_set_new(result, "warnings", warnings_of_study(study));
    return result;
}

json_t *study_write_tables(const json_t *result, TableWriter writer)
{
    const StudyKind *kind = study_kind_of(result);
    const json_t *parts = json_object_get(result, "reaction_times");
    writer.tick_rate = member_number(result, "tick_rate");
    if (!kind)
        return tables_end(&writer);
    if (!parts)
        kind->tables(result, &writer);
    FOR_EACH_ITEM (i, part, parts) {
        json_auto_t *time = value_text(json_object_get(part, "reaction_time"));
        json_auto_t *start = writer.csv_start = json_object();
        member_copy(start, part, "reaction_time");
        tables_heading(&writer, "With a reaction time of %s", json_string_value(time));
        kind->tables(json_object_get(part, "result"), &writer);
    }
    json_auto_t *players = players_in_words(json_object_get(result, "players"));
    if (json_string_length(players) > 0)
        tables_say(&writer, "Played: %s.", json_string_value(players));
    return tables_end(&writer);
}
