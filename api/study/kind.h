/* What a kind of study is made of, and what the study's engine gives it.
 *
 * A plan is {"request", "library", "points"} and whatever its kind adds. The request's `pack` and
 * `overrides` are already applied to the plan's library, and the plan's "scenario" is the id of the
 * scenario to run.
 *
 * A point is one setting that is run many times. Its setup has "teams", "tick_rate" and "cost". The
 * setup differs from the others in its "overrides", or in its own "scenario" and "old", which takes
 * the definitions from the plan's member of that name. It may also have its own "seed", a "label"
 * for messages, "warnings" as indexes into the plan's list of warnings, and "aside" if it is only
 * shown beside the answer.
 *
 * Work is done in rounds. A kind chooses each round from the complete results of the earlier
 * rounds, so nothing depends on which chunk finishes first. */
#pragma once

#include "api/study/request.h"
#include "api/study/study.h"
#include "core/analysis/batch.h"
#include "core/analysis/statistics.h"

typedef struct StudyPoint {
    const json_t *setup; /* In the plan. */
    Outcomes outcomes;
    json_t *actors;           /* Null, or the sum of its tallies' "actors". */
    json_t *players;          /* Null until it has runs. As players_of_match gives them. */
    json_t *label;            /* Words that tell this point from the others, or null. */
    json_t *warnings;         /* Its pack's warnings, as {"code", "detail", "pointer"}. */
    json_t *division_by_zero; /* Null, or the pointer to the first division by zero. */
    json_t *lost;             /* Null, or who first had no path to where, in words. */
    bool searching;           /* The point is a probe of a search, and no part of the answer. */

    /* The second point of a pair has {"changed", "gained", "lost", "cast"}: the runs that differ,
     * each team's gained and lost wins, and the skills that were cast. */
    json_t *pairs;
    int64_t first_changed;
} StudyPoint;

static inline bool point_is_aside(const StudyPoint *point)
{
    return json_object_get(point->setup, "aside") != NULL;
}

/* The study at one reaction time. A study without reaction times has one part. */
typedef struct StudyPart {
    int32_t first_point, point_count;
    const json_t *reaction_time;
    int32_t rounds; /* How many times it has been scheduled. */
    void *state;    /* The kind's own, zeroed at first. */
} StudyPart;

typedef struct StudyJob {
    /* A job is some runs of `point`. If it is `paired`, the next point gets the same runs. */
    int32_t point;
    bool paired;
    int64_t first, runs;
    /* Null, or overrides that the plan could not know, with any new definitions that those need as
     * its member "pack". The job owns it. */
    json_t *values;
    json_t *next_values; /* Likewise, for the second point of a pair. */
    bool brief;          /* The report leaves out what each actor did. */

    /* Or the job is a task for the kind's do_task. The job owns the task, and `finding` is the
     * index that the outcome gets in the study's findings. */
    json_t *task;
    size_t finding;

    int64_t first_chunk, runs_per_chunk;
} StudyJob;

typedef struct Planner Planner;

/* One run of a study that somebody wants to see again. */
typedef struct StudyReplay {
    const json_t *plan;
    int64_t point, run;
    int64_t runs;   /* How many runs that point may have. */
    json_t *values; /* Null, or a new reference to what the plan could not know, as in a job. */
} StudyReplay;

/* A kind must have the members up to `tables`, and may leave the others out. */
typedef struct StudyKind {
    const char *name;
    /* Its `help` is the question that the kind answers. */
    Record request;
    /* Checks what the request's rows cannot, and adds the points of one part. */
    void (*plan)(Planner *planner);
    /* Adds the jobs of a part's next round: none once it is done. */
    void (*schedule)(Study *study, StudyPart *part);
    json_t *(*result)(const Study *study, const StudyPart *part);
    /* Describes a part's result, which may be partial, or stored by an earlier release. */
    void (*tables)(const json_t *result, TableWriter *writer);

    size_t state_size;
    void (*free_state)(void *state);
    bool paired;      /* Its `target_error` is for the differences between pairs of points. */
    bool gives_level; /* Its `plan` chooses who gets the request's `player_level`. */
    /* A new list of actors that stand in the scenario while the request's overrides are applied.
     * An override may then change a definition that only some points use. */
    json_t *(*guests)(Planner *planner);
    /* Does a task and gives its finding: null with problems, or if it was stopped. */
    json_t *(*do_task)(const json_t *plan, const StudyRequest *request, const json_t *task,
                       Problems *problems);
    /* Adds to a result's "warnings" what only a whole part shows. */
    void (*add_warnings)(const Study *study, const StudyPart *part, json_t *warnings);
    /* For a kind that chooses its points as it goes: completes the replay from a part's result.
     * False if that part has no such point. */
    bool (*replay)(const json_t *result, StudyReplay *replay);
} StudyKind;

/* In kinds/list.c. It ends with null. */
extern const StudyKind *const study_kinds[];

/* The "kind" of a plan's request or of a result. Null if there is no such kind. */
const StudyKind *study_kind_of(const json_t *object);
bool study_kind_takes(const StudyKind *kind, const char *field);

struct Study {
    json_t *plan;
    Region memory; /* For the request, the points and the parts. */
    const StudyRequest *request;
    const StudyKind *kind;
    StudyPoint *points;
    StudyPart *parts;
    int32_t point_count, part_count;
    json_t *findings; /* One for each task, in the order of adding. Null until it is done. */
    json_t *failure;
    json_t *last_players; /* Borrowed from the point that got its players last. */

    /* The current round has the chunks from `first_chunk` up to `end_chunk`. */
    StudyJob *jobs;
    size_t job_count, job_capacity;
    int64_t first_chunk, end_chunk, next_chunk, unmerged;
    uint8_t *merged; /* A bit for each chunk of the round. */

    /* Progress is counted in runs. `work_later` is what the kind expects after this round. */
    double work_done, work_scheduled, work_later;
    double progress;
};

void study_add_job(Study *study, StudyJob job);
/* Takes over `task`. Progress counts the task as so many runs. */
void study_add_task(Study *study, json_t *task, int64_t runs);

/* Adds the runs that a point, or with `paired` it and the next, still needs for the request's
 * `runs` or `target_error`. False if it needs none. */
bool study_add_needed_runs(Study *study, int32_t point, bool paired);

/* The `schedule` of a kind whose points have nothing to do with each other. */
void study_schedule_points(Study *study, StudyPart *part);

/* The run request for a point of a plan, and the definitions to resolve it with. */
json_t *point_request(const json_t *plan, const json_t *setup, const json_t *values,
                      Library *library);

/* The seed that a point's runs are drawn from, and that of one of them. */
uint64_t point_seed(const json_t *plan, const json_t *setup);
static inline uint64_t point_run_seed(const json_t *plan, const json_t *setup, int64_t run)
{
    return run_seed(point_seed(plan, setup), run);
}

/* Gives null, with problems, if the point does not compile. */
Pack *point_compile(const json_t *plan, int32_t point, const json_t *values, Problems *problems);
