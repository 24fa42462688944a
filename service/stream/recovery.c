#include "service/stream/recovery.h"

#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/simulation/record.h"
#include "service/simulation/warnings.h"
#include "service/store/attempts.h"
#include "service/store/simulations.h"

#include <stdlib.h>

static const double WAIT_SECONDS = 2;

struct Recovery {
    Store *store;
    Feed *feed;
    int64_t last; /* The last simulation that was running at the start. */
    Threads thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool over;
};

static int64_t next_running(Store *store, int64_t id)
{
    Transaction *transaction = store_read(store);
    const int64_t next = simulations_next_running(transaction, id);
    store_commit(transaction);
    return next;
}

static bool end_simulation(Store *store, int64_t id, json_t *record)
{
    if (!attempts_begin(store, "simulation", id, 0))
        return simulation_save_failed(store, id, ATTEMPTS_USED_UP, record);
    Budget budget = {.scope = BUDGET_LONG};
    budget_enter(&budget);
    Transaction *transaction = store_read(store);
    json_auto_t *document = simulations_pack(transaction, id);
    store_commit(transaction);
    /* Crowded memory is no fault of the simulation's. */
    if (!budget_leave(&budget))
        return budget.met && !limit_passes(budget.met) &&
               simulation_save_stopped(store, id, budget.met, record);
    warnings_add_cut_off(json_object_get(record, "warnings"));
    return document ? simulation_save_ended(store, id, record, document, &budget.met)
                    : simulation_save_failed(store, id, "its stored pack cannot be read", record);
}

static bool is_over(Recovery *recovery)
{
    LOCK_SCOPE(&recovery->lock);
    return recovery->over;
}

static void set_over(Recovery *recovery)
{
    LOCK_SCOPE(&recovery->lock);
    recovery->over = true;
    pthread_cond_signal(&recovery->changed);
}

static void *recover_all(void *context)
{
    Recovery *recovery = context;
    for (int64_t id = 0;
         !is_over(recovery) && (id = next_running(recovery->store, id)) && id <= recovery->last;) {
        Transaction *transaction = store_read(recovery->store);
        json_auto_t *record = simulations_record(transaction, id);
        if (store_commit(transaction) == STORE_OK && record &&
            end_simulation(recovery->store, id, record))
            feed_publish(recovery->feed, "simulation", json_incref(record));
    }
    set_over(recovery);
    return NULL;
}

Recovery *recovery_start(Store *store, Feed *feed)
{
    Recovery *recovery = ALLOCATE(Recovery);
    *recovery = (Recovery){.store = store,
                           .feed = feed,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    for (int64_t id = 0; (id = next_running(store, id));)
        recovery->last = id;
    recovery->thread = threads_start(recovery->last > 0, recover_all, recovery);

    const double deadline = clock_now() + WAIT_SECONDS;
    LOCK_SCOPE(&recovery->lock);
    while (recovery->last && !recovery->over &&
           clock_wait(&recovery->changed, &recovery->lock, deadline))
        continue;
    return recovery;
}

void recovery_stop(Recovery *recovery)
{
    set_over(recovery);
    threads_join(&recovery->thread);
    free(recovery);
}
