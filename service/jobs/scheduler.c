#include "service/jobs/scheduler.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/report/report.h"
#include "api/study/study.h"
#include "core/world/world.h"
#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/jobs/resume.h"
#include "service/store/studies.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

static const double ANNOUNCE_EVERY_SECONDS = 0.25;
static const double TAKE_SECONDS = 1, END_AGAIN_SECONDS = 2;

enum { MEMORY_PER_PLAN_BYTE = 4 };

typedef struct ActiveStudy {
    int64_t id;
    json_t *plan;
    json_t *summary; /* The summary as it is stored. */
    Study *study;
    int64_t bytes;  /* The memory that its plan and its counts take. */
    int references; /* One for the scheduler, and one for each Assignment. */
    atomic_bool cancel;
    double started, progress_at_start; /* When the first chunk was assigned. */
    double announced;
    double end_again_at; /* 0 unless its end has found memory crowded. */
    TAILQ_ENTRY(ActiveStudy) link;
} ActiveStudy;

struct Scheduler {
    Store *store;
    Feed *feed;
    pthread_mutex_t lock;
    pthread_cond_t has_work, ended;
    TAILQ_HEAD(, ActiveStudy) actives; /* The next to be served is first. */
    int count;
    int assigned, threads;
    int64_t bytes; /* Of the active studies together. */
    bool stopped, unattended;
    char broker_error[320];
};

static void release(ActiveStudy *active)
{
    assert(active->references > 0);
    if (--active->references > 0)
        return;
    study_free(active->study);
    json_decref(active->plan);
    json_decref(active->summary);
    free(active);
}

static ActiveStudy *find(Scheduler *scheduler, int64_t id)
{
    ActiveStudy *active = TAILQ_FIRST(&scheduler->actives);
    while (active && active->id != id)
        active = TAILQ_NEXT(active, link);
    return active;
}

static json_t *summary_now(const Scheduler *scheduler, const ActiveStudy *active)
{
    json_t *summary = json_deep_copy(active->summary);
    const double progress = study_progress(active->study);
    const bool running = progress > 0 || (active->started > 0 && !scheduler->unattended);
    json_object_set_new(summary, "state", json_string(running ? "running" : "queued"));
    json_object_set_new(summary, "progress", report_number(progress));
    if (*scheduler->broker_error)
        json_object_set_new(summary, "broker_error", json_string(scheduler->broker_error));
    if (scheduler->unattended) {
        json_object_set_new(summary, "waiting_for_worker", json_true());
    } else if (active->started > 0 && progress > active->progress_at_start) {
        const double pace =
            (clock_now() - active->started) / (progress - active->progress_at_start);
        json_object_set_new(summary, "seconds_left", report_number(pace * (1 - progress)));
    }
    return summary;
}

static void announce(Scheduler *scheduler, ActiveStudy *active)
{
    active->announced = clock_now();
    feed_publish(scheduler->feed, "study", summary_now(scheduler, active));
}

static void retire(Scheduler *scheduler, ActiveStudy *active)
{
    TAILQ_REMOVE(&scheduler->actives, active, link);
    scheduler->count--;
    scheduler->bytes -= active->bytes;
    atomic_store(&active->cancel, true);
    pthread_cond_broadcast(&scheduler->ended);
    release(active);
}

/* Gives the result of the runs so far, or null if there are none or the study has failed. */
static json_t *result_so_far(const Study *study)
{
    return study_progress(study) > 0 && !study_failure(study) ? study_result(study) : NULL;
}

static StoreStatus store_end(Scheduler *scheduler, ActiveStudy *active, bool with_result)
{
    const char *failure = study_failure(active->study);
    const bool done = study_over(active->study) && !failure;
    json_auto_t *result = with_result ? result_so_far(active->study) : NULL;
    json_auto_t *summary = json_deep_copy(active->summary);
    const char *state = done ? "done" : failure ? "failed" : "cancelled";
    json_object_update_new(summary, json_pack("{ss so ss*}", "state", state, "progress",
                                              report_number(study_progress(active->study)), "error",
                                              failure));

    Transaction *transaction = done ? store_write(scheduler->store, SURVIVES_CRASH)
                                    : store_write_on_reserve(scheduler->store);
    studies_end(transaction, active->id, summary, result);
    const StoreStatus status = store_commit(transaction);
    if (status == STORE_OK) {
        feed_publish(scheduler->feed, "study", json_incref(summary));
        retire(scheduler, active);
    }
    return status;
}

static void fail_for_size(ActiveStudy *active, Limit limit)
{
    const LimitWords words = limit_words(limit);
    json_auto_t *cause = json_sprintf("its result is too large: %s", words.text);
    study_fail(active->study, json_string_value(cause));
}

/* Stores the study's end. If the store fails or memory is crowded, the study stays active for a
 * later try. */
static StoreStatus end(Scheduler *scheduler, ActiveStudy *active)
{
    Budget budget = {.scope = BUDGET_LONG};
    budget_enter(&budget);
    const StoreStatus status = store_end(scheduler, active, true);
    /* A study that has been stored is gone, even if the budget ran out just afterwards. */
    if (budget_leave(&budget) || status == STORE_OK)
        return status;
    if (!budget.met || limit_passes(budget.met)) {
        active->end_again_at = clock_now() + END_AGAIN_SECONDS;
        return STORE_STOPPED;
    }
    UNBUDGETED_SCOPE();
    if (study_over(active->study))
        fail_for_size(active, budget.met);
    return store_end(scheduler, active, false);
}

static ActiveStudy *activate(Scheduler *scheduler, int64_t id, OpenStudy open)
{
    ActiveStudy *active = ALLOCATE(ActiveStudy);
    *active = (ActiveStudy){.id = id,
                            .plan = open.plan,
                            .summary = open.summary,
                            .study = open.study,
                            .bytes = open.bytes,
                            .references = 1};
    TAILQ_INSERT_HEAD(&scheduler->actives, active, link);
    scheduler->count++;
    scheduler->bytes += open.bytes;
    pthread_cond_broadcast(&scheduler->has_work);
    return active;
}

static void resume(Scheduler *scheduler, int64_t id)
{
    const OpenStudy resumed = resume_study(scheduler->store, id);
    if (!resumed.study)
        return;
    ActiveStudy *active = activate(scheduler, id, resumed);
    if (study_over(resumed.study))
        end(scheduler, active);
}

Scheduler *scheduler_open(Store *store, Feed *feed)
{
    Scheduler *scheduler = ALLOCATE(Scheduler);
    scheduler->store = store;
    scheduler->feed = feed;
    pthread_mutex_init(&scheduler->lock, NULL);
    pthread_cond_init(&scheduler->has_work, NULL);
    pthread_cond_init(&scheduler->ended, NULL);
    TAILQ_INIT(&scheduler->actives);

    Transaction *transaction = store_read(store);
    for (int64_t id = 0; (id = studies_next_running(transaction, id));)
        resume(scheduler, id);
    store_commit(transaction);
    return scheduler;
}

void scheduler_stop(Scheduler *scheduler)
{
    LOCK_SCOPE(&scheduler->lock);
    scheduler->stopped = true;
    for (ActiveStudy *active = TAILQ_FIRST(&scheduler->actives); active;
         active = TAILQ_NEXT(active, link))
        atomic_store(&active->cancel, true);
    pthread_cond_broadcast(&scheduler->has_work);
    pthread_cond_broadcast(&scheduler->ended);
}

void scheduler_free(Scheduler *scheduler)
{
    for (ActiveStudy *active = TAILQ_FIRST(&scheduler->actives), *next; active; active = next) {
        next = TAILQ_NEXT(active, link);
        assert(active->references == 1); /* Every assignment has been finished. */
        release(active);
    }
    free(scheduler);
}

int scheduler_count(Scheduler *scheduler)
{
    LOCK_SCOPE(&scheduler->lock);
    return scheduler->count;
}

static StoreStatus admit(Scheduler *scheduler, const json_t *request, OpenStudy open,
                         json_t **summary)
{
    const Timestamp now = clock_timestamp();
    json_t *stored = json_pack("{ss ss? ss ss si si}", "kind", member_text(request, "kind"),
                               "scenario", member_text(request, "scenario"), "created_at", now.text,
                               "state", "queued", "progress", 0, "rules_version", RULES_VERSION);
    json_object_update_new(stored, study_outline(request));
    Transaction *transaction = store_write(scheduler->store, SURVIVES_POWER_CUT);
    const int64_t id = studies_add(transaction, stored, request, open.plan);
    const StoreStatus status = store_commit(transaction);
    if (status != STORE_OK) {
        json_decref(stored);
        return status;
    }
    open.summary = stored_record(id, stored);
    ActiveStudy *active = activate(scheduler, id, open);
    *summary = summary_now(scheduler, active);
    announce(scheduler, active);
    if (study_over(open.study))
        end(scheduler, active);
    return STORE_OK;
}

/* Plans stay in memory until their studies end, so they must leave room for the chunks. */
static bool has_room(const Scheduler *scheduler, int64_t bytes)
{
    if (scheduler->count > 0)
        budget_charge(LIMIT_MEMORY_BYTES, (scheduler->bytes + bytes) * MEMORY_PER_PLAN_BYTE);
    return scheduler->count < limit_value(LIMIT_STUDIES) && !budget_is_spent();
}

StoreStatus scheduler_add(Scheduler *scheduler, const json_t *plan, json_t **summary)
{
    const int64_t before = heap_account().balance;
    OpenStudy open = {.plan = work_copy(plan)};
    open.study = study_open(open.plan);
    open.bytes = heap_account().balance - before;
    StoreStatus status = STORE_OK;
    *summary = NULL;
    pthread_mutex_lock(&scheduler->lock);
    if (open.study && has_room(scheduler, open.bytes))
        status = admit(scheduler, json_object_get(plan, "request"), open, summary);
    pthread_mutex_unlock(&scheduler->lock);
    if (!*summary) {
        study_free(open.study);
        json_decref(open.plan);
    }
    return status;
}

json_t *scheduler_describe(Scheduler *scheduler, int64_t id, bool partial)
{
    LOCK_SCOPE(&scheduler->lock);
    const ActiveStudy *active = find(scheduler, id);
    json_t *summary = active ? summary_now(scheduler, active) : NULL;
    json_t *result = active && partial ? result_so_far(active->study) : NULL;
    if (result) /* The result shares JSON values with the study. */
        json_object_set_new(summary, "partial", work_copy(result));
    json_decref(result);
    return summary;
}

bool scheduler_wait(Scheduler *scheduler, int64_t id, double deadline)
{
    LOCK_SCOPE(&scheduler->lock);
    ActiveStudy *active = find(scheduler, id);
    if (active && study_over(active->study))
        end(scheduler, active); /* The store failed at the study's end, so try again. */
    while (!scheduler->stopped && find(scheduler, id) && clock_now() < deadline)
        clock_wait(&scheduler->ended, &scheduler->lock, deadline);
    return scheduler->stopped || !find(scheduler, id);
}

StoreStatus scheduler_cancel(Scheduler *scheduler, int64_t id)
{
    LOCK_SCOPE(&scheduler->lock);
    ActiveStudy *active = find(scheduler, id);
    const StoreStatus status = active ? end(scheduler, active) : STORE_OK;
    if (status == STORE_STOPPED)
        budget_spend(LIMIT_MEMORY_BYTES);
    return status;
}

static bool take_next(Scheduler *scheduler, int width, Assignment *assignment)
{
    for (ActiveStudy *active = TAILQ_FIRST(&scheduler->actives); active;
         active = TAILQ_NEXT(active, link)) {
        const bool has_turn = scheduler->assigned < width || active->references == 1;
        json_t *chunk = has_turn ? study_next(active->study) : NULL;
        if (!chunk)
            continue;
        if (active->started == 0) {
            active->started = clock_now();
            active->progress_at_start = study_progress(active->study);
        }
        active->references++;
        scheduler->assigned++;
        *assignment = (Assignment){active->id, active->plan, chunk, &active->cancel, active};
        TAILQ_REMOVE(&scheduler->actives, active, link);
        TAILQ_INSERT_TAIL(&scheduler->actives, active, link);
        return true;
    }
    return false;
}

static void end_one_that_was_put_off(Scheduler *scheduler)
{
    for (ActiveStudy *active = TAILQ_FIRST(&scheduler->actives); active;
         active = TAILQ_NEXT(active, link)) {
        if (active->end_again_at > 0 && clock_now() > active->end_again_at &&
            study_over(active->study)) {
            active->end_again_at = 0;
            end(scheduler, active);
            return;
        }
    }
}

bool scheduler_take(Scheduler *scheduler, int width, Assignment *assignment, double deadline)
{
    bool taken = false;
    LOCK_SCOPE(&scheduler->lock);
    end_one_that_was_put_off(scheduler);
    while (!scheduler->stopped && !(taken = take_next(scheduler, width, assignment)) &&
           clock_now() < deadline)
        clock_wait(&scheduler->has_work, &scheduler->lock, deadline);
    return taken;
}

/* A chunk that cannot be stored is done again if the service restarts. */
static void keep(Scheduler *scheduler, const Assignment *assignment, const json_t *report)
{
    Buffer packed = compress_json(report);
    Transaction *transaction = store_write(scheduler->store, SURVIVES_CRASH);
    studies_add_chunk(transaction, assignment->study, member_whole(assignment->chunk, "id"),
                      &packed);
    store_commit(transaction);
    buffer_free(&packed);
}

/* A study's counts grow with its points and its actors, and stay until it ends. Where all the
 * studies together would leave their chunks no room, one that has more than its share fails. */
static bool merge(Scheduler *scheduler, ActiveStudy *active, const json_t *report)
{
    const int64_t before = heap_account().balance;
    const bool counted = study_merge(active->study, report) == MERGE_COUNTED;
    const int64_t growth = heap_account().balance - before;
    active->bytes += growth;
    scheduler->bytes += growth;
    if (growth > 0 && active->bytes > limit_value(LIMIT_WORK_BYTES))
        fail_for_size(active, LIMIT_WORK_BYTES);
    else if (growth > 0 && scheduler->bytes > limit_value(LIMIT_MEMORY_BYTES) / 2 &&
             active->bytes * scheduler->count >= scheduler->bytes)
        fail_for_size(active, LIMIT_MEMORY_BYTES);
    return counted;
}

void scheduler_finish(Scheduler *scheduler, Assignment *assignment, const json_t *report)
{
    if (report)
        keep(scheduler, assignment, report);
    pthread_mutex_lock(&scheduler->lock);
    release(assignment->owner);
    scheduler->assigned--;
    pthread_cond_broadcast(&scheduler->has_work);
    ActiveStudy *active = report ? find(scheduler, assignment->study) : NULL;
    if (active && merge(scheduler, active, report)) {
        if (study_over(active->study))
            end(scheduler, active);
        else if (clock_now() > active->announced + ANNOUNCE_EVERY_SECONDS)
            announce(scheduler, active);
    }
    pthread_mutex_unlock(&scheduler->lock);
    json_decref(assignment->chunk);
}

bool scheduler_stopped(Scheduler *scheduler)
{
    LOCK_SCOPE(&scheduler->lock);
    return scheduler->stopped;
}

void scheduler_set_broker_error(Scheduler *scheduler, const char *text)
{
    LOCK_SCOPE(&scheduler->lock);
    if (strcmp(scheduler->broker_error, text) == 0)
        return;
    snprintf(scheduler->broker_error, sizeof scheduler->broker_error, "%s", text);
    for (ActiveStudy *active = TAILQ_FIRST(&scheduler->actives); active;
         active = TAILQ_NEXT(active, link))
        announce(scheduler, active);
}

void scheduler_set_unattended(Scheduler *scheduler, bool unattended)
{
    LOCK_SCOPE(&scheduler->lock);
    if (scheduler->unattended != unattended) {
        scheduler->unattended = unattended;
        for (ActiveStudy *active = TAILQ_FIRST(&scheduler->actives); active;
             active = TAILQ_NEXT(active, link)) {
            /* Time without a worker must not count toward the estimate of `seconds_left`. */
            active->started = active->started > 0 ? clock_now() : 0;
            active->progress_at_start = study_progress(active->study);
            announce(scheduler, active);
        }
    }
}

static json_t *copy_plan(void *assignment)
{
    return work_copy(((const Assignment *)assignment)->plan);
}

static bool is_wanted(void *assignment)
{
    return !atomic_load(((const Assignment *)assignment)->cancel);
}

static void serve(Runner *runner, void *context)
{
    Scheduler *scheduler = context;
    while (!scheduler_stopped(scheduler) && runner_await_duty(runner)) {
        Assignment assignment;
        if (!scheduler_take(scheduler, scheduler->threads, &assignment, clock_now() + TAKE_SECONDS))
            continue;
        char study[32];
        snprintf(study, sizeof study, "%lld", (long long)assignment.study);
        json_auto_t *report = runner_run(
            runner, &(ChunkOrder){study, assignment.chunk, copy_plan, is_wanted, &assignment});
        scheduler_finish(scheduler, &assignment, report);
    }
}

Crew *scheduler_start_crew(Scheduler *scheduler, int threads)
{
    scheduler->threads = threads;
    return crew_start(threads, "the service", serve, scheduler);
}
