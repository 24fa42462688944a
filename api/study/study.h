/* The one path of every study, wherever it runs. docs/balancing.md has the requests and results.
 *
 *     plan = study_plan(request, &library, &problems);
 *     study = study_open(plan);
 *     while ((chunk = study_next(study)))
 *         study_merge(study, study_run_chunk(plan, chunk));
 *     result = study_result(study);
 *
 * Plans, chunks and their reports are plain JSON, to be stored and sent with exact numbers.
 * Every function that gives JSON gives a new reference, and none changes or takes over its input.
 * A Study belongs to one thread at a time; functions that take none may run on any. Two
 * threads never count references on one JSON value, so each runs chunks on its own copy of a plan.
 */
#pragma once

#include "api/pack/library.h"
#include "api/table/table.h"

#include <stdint.h>

enum {
    STUDY_POINTS_MAX = 10000,
    STUDY_RUNS_MAX = 1000000000,     /* Over all points. */
    STUDY_DETAILED_POINTS_MAX = 100, /* A study with more leaves `actors` out of its results. */
};

typedef struct Study Study;

/* Checks a request at every point, and gives all that is needed to run it without the library; or
 * null, with problems whose pointers are as pack_resolve's. Its member "request" is the request
 * with `kind` and, where that was the only one, `scenario` filled in. It compiles each point, which
 * takes seconds for the largest studies. */
json_t *study_plan(const json_t *request, const Library *library, Problems *problems);

/* Plans a study again from the request and the definitions in a plan that other rules made. */
json_t *study_replan(const json_t *old_plan, Problems *problems);

/* Gives null if the JSON is not a plan. To resume a study, merge its stored reports in the order of
 * their ids, and study_next then skips those chunks. */
Study *study_open(const json_t *plan);
void study_free(Study *study);

/* The next chunk of work: an object whose "id" is a whole number that no other chunk of the study
 * has, and the same whenever the plan is opened. Each is handed out once. Null when there is none
 * now: until the study is over, merging those that are out brings more. */
json_t *study_next(Study *study);

/* Does a chunk's work, and gives a report with the chunk's "id". Null only if the work was stopped.
 * A chunk that cannot run gives a report that fails the study. */
json_t *study_run_chunk(const json_t *plan, const json_t *chunk);

typedef enum Merge {
    MERGE_COUNTED,
    MERGE_REPEATED, /* That chunk is counted already, or the study is over. */
    MERGE_UNKNOWN,  /* It is not the report of a chunk that the study has reached. */
} Merge;

/* The result does not depend on the order in which reports come. */
Merge study_merge(Study *study, const json_t *report);

/* Ends the study for a cause of the caller's own, unless it has failed already. */
void study_fail(Study *study, const char *cause);

/* Whether the study is done or has failed. */
bool study_over(const Study *study);
/* Why the study failed, or null. */
const char *study_failure(const Study *study);
/* Progress goes from 0 to 1 and never goes back. It is an estimate where later chunks depend on
 * earlier ones. */
double study_progress(const Study *study);

/* The result, or before the end that of the chunks so far, in the same form. */
json_t *study_result(const Study *study);

/* The run request {"scenario", "pack", "seed"} that repeats one run of a point, whatever the
 * library holds; or null, with a problem at /point or /run. `result` is from study_result. It may
 * be null unless study_replay_needs_result: some kinds choose their points as they go. */
bool study_replay_needs_result(const json_t *plan);
json_t *study_replay(const json_t *plan, const json_t *result, int64_t point, int64_t run,
                     Problems *problems);

/* Describes a result, which may be partial, as tables and sentences, and gives what tables_end
 * gives. The writer needs its format, its stream, and whether the result is partial. */
json_t *study_write_tables(const json_t *result, TableWriter writer);

/* Whether a planned request is of a kind that takes a seed. */
bool study_has_seed(const json_t *request);

/* Adds the OpenAPI schemas that follow from the kinds' rows. */
void study_schemas_add(json_t *schemas);
