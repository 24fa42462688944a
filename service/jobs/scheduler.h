/* The studies that are under way. It hands out their chunks in turn, to this process's threads or
 * to workers, and stores each report, so that a study goes on after a restart. */
#pragma once

#include "service/store/store.h"
#include "service/stream/feed.h"

#include <stdatomic.h>

typedef struct Scheduler Scheduler;

/* Takes up the studies that the store has unfinished. One from other rules starts again. */
Scheduler *scheduler_open(Store *store, Feed *feed);

/* Ends every wait and calls off the chunks that are out. The studies stay unfinished. */
void scheduler_stop(Scheduler *scheduler);
void scheduler_free(Scheduler *scheduler);

int scheduler_count(Scheduler *scheduler);

/* Takes over the plan, and gives the API's StudySummary. It is null with STORE_OK when too many
 * studies are under way. `request` is stored to be shown. */
StoreStatus scheduler_add(Scheduler *scheduler, const json_t *request, json_t *plan,
                          json_t **summary);

/* The StudySummary of one that is under way, or null. `partial` adds the result so far. */
json_t *scheduler_describe(Scheduler *scheduler, int64_t id, bool partial);

/* Until the study has ended or clock_now reaches the deadline. False if it is still under way, and
 * the scheduler too. */
bool scheduler_wait(Scheduler *scheduler, int64_t id, double deadline);

/* The study keeps the result of its runs so far. */
StoreStatus scheduler_cancel(Scheduler *scheduler, int64_t id);

typedef struct Assignment {
    int64_t study;
    const json_t *plan; /* To copy or to send. */
    json_t *chunk;
    const atomic_bool *cancel; /* Set once nobody wants the report. */
    struct ActiveStudy *owner;
} Assignment;

/* Waits for a chunk. False at the deadline, and once the scheduler has stopped. */
bool scheduler_take(Scheduler *scheduler, Assignment *assignment, double deadline);

/* Ends the work. A null report is for work that was called off. */
void scheduler_finish(Scheduler *scheduler, Assignment *assignment, const json_t *report);

bool scheduler_stopped(Scheduler *scheduler);

/* Whether studies should say that they wait for a worker. */
void scheduler_set_unattended(Scheduler *scheduler, bool unattended);

/* A thread's function: it does chunks until the scheduler stops. */
void *scheduler_work(void *scheduler);
