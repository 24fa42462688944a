/* The scheduler holds the unfinished studies. It hands out their chunks in turn, to local threads
 * or to workers, and stores each report so that a study survives a restart. */
#pragma once

#include "service/jobs/crew.h"
#include "service/store/store.h"
#include "service/stream/feed.h"

#include <stdatomic.h>

typedef struct Scheduler Scheduler;

/* Resumes the store's unfinished studies. A study from other rules starts over. */
Scheduler *scheduler_open(Store *store, Feed *feed);

/* Ends every wait and cancels the assigned chunks. The studies stay unfinished. */
void scheduler_stop(Scheduler *scheduler);
void scheduler_free(Scheduler *scheduler);

int scheduler_count(Scheduler *scheduler);

/* Sets `summary` to the API's StudySummary. When too many studies are unfinished, or the work is
 * stopped, `summary` is null and the status may be STORE_OK. */
StoreStatus scheduler_add(Scheduler *scheduler, const json_t *plan, json_t **summary);

/* Gives the StudySummary of an unfinished study, or null. `partial` adds the result so far. */
json_t *scheduler_describe(Scheduler *scheduler, int64_t id, bool partial);

/* Waits for the study to end or the scheduler to stop. Gives false if clock_now reaches the
 * deadline first. */
bool scheduler_wait(Scheduler *scheduler, int64_t id, double deadline);

/* Ends a study early. The study keeps the result of its runs so far. */
StoreStatus scheduler_cancel(Scheduler *scheduler, int64_t id);

typedef struct Assignment {
    int64_t study;
    const json_t *plan; /* Shared between threads, so copy it before use. */
    json_t *chunk;
    const atomic_bool *cancel; /* Set once nobody wants the report. */
    struct ActiveStudy *owner;
} Assignment;

/* Waits for a chunk. Gives false at the deadline, or once the scheduler has stopped. Once `width`
 * chunks are out, only a study that has none out gets one, so no study waits for another's. */
bool scheduler_take(Scheduler *scheduler, int width, Assignment *assignment, double deadline);

/* Ends an assignment. The report is null if the work was cancelled. */
void scheduler_finish(Scheduler *scheduler, Assignment *assignment, const json_t *report);

bool scheduler_stopped(Scheduler *scheduler);

/* Sets whether studies report that they wait for a worker. */
void scheduler_set_unattended(Scheduler *scheduler, bool unattended);

/* Sets the `broker_error` that unfinished studies report. An empty text is none. */
void scheduler_set_broker_error(Scheduler *scheduler, const char *text);

/* Runs chunks in this process until the scheduler stops. */
Crew *scheduler_start_crew(Scheduler *scheduler, int threads);
