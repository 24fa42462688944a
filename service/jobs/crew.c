#include "service/jobs/crew.h"

#include "api/document/members.h"
#include "api/study/study.h"
#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/base/memory.h"
#include "service/base/semaphore.h"
#include "service/base/threads.h"

#include <stdlib.h>
#include <unistd.h>

static const double SLOW_SECONDS = 0.5, IDLE_SECONDS = 10;

enum {
    RELIEF_THREADS_MAX = 128,
    PLAN_BYTES_KEPT = 8 << 20,
    REST_MICROSECONDS = 20000,
    RESTS_MAX = 100,
};

struct Crew {
    void (*serve)(Runner *runner, void *context);
    void *context;
    const char *host;
    int width;
    Semaphore turns;

    pthread_mutex_t lock;
    pthread_cond_t vacancy, emptied;
    int threads, waiting;
    int on_duty; /* The threads that wait for a chunk, or run one that is not slow yet. */
    bool stopping;
    /* A thread that ends joins the one before it, and `crew_stop` joins the last. So what libraries
     * keep for each thread has been freed by the time that the crew has stopped. */
    bool has_ended;
    pthread_t last_ended;
};

struct Runner {
    Crew *crew;
    bool on_duty;
    const ChunkOrder *order;
    double slow_at;
    json_t *plans; /* By study. */
    int64_t plan_bytes;
    double plans_used_at;
};

static void drop_plans(Runner *runner)
{
    json_object_clear(runner->plans);
    runner->plan_bytes = 0;
}

static void *run_thread(void *context)
{
    Crew *crew = context;
    Runner runner = {.crew = crew, .plans = json_object()};
    crew->serve(&runner, crew->context);
    json_decref(runner.plans);
    LOCK_SCOPE(&crew->lock);
    crew->on_duty -= runner.on_duty;
    crew->threads--;
    if (crew->has_ended)
        pthread_join(crew->last_ended, NULL);
    crew->has_ended = true;
    crew->last_ended = pthread_self();
    pthread_cond_signal(&crew->emptied);
    return NULL;
}

/* Call it under the lock. */
static bool add_thread(Crew *crew)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_thread, crew) != 0)
        return false;
    crew->threads++;
    return true;
}

Crew *crew_start(int turns, const char *host, void (*serve)(Runner *runner, void *context),
                 void *context)
{
    Crew *crew = ALLOCATE(Crew);
    *crew = (Crew){.serve = serve,
                   .context = context,
                   .host = host,
                   .width = turns,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .vacancy = PTHREAD_COND_INITIALIZER,
                   .emptied = PTHREAD_COND_INITIALIZER};
    semaphore_init(&crew->turns, turns, INT64_MAX);
    LOCK_SCOPE(&crew->lock);
    for (int i = 0; i < turns; i++)
        memory_check(add_thread(crew) ? crew : NULL);
    return crew;
}

void crew_stop(Crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->vacancy);
    while (crew->threads > 0)
        pthread_cond_wait(&crew->emptied, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    if (crew->has_ended)
        pthread_join(crew->last_ended, NULL);
    free(crew);
}

bool runner_await_duty(Runner *runner)
{
    Crew *crew = runner->crew;
    const double now = clock_now();
    if (now > runner->plans_used_at + SLOW_SECONDS)
        drop_plans(runner);
    if (runner->on_duty)
        return true;
    LOCK_SCOPE(&crew->lock);
    crew->waiting++;
    while (crew->on_duty == crew->width && !crew->stopping &&
           clock_wait(&crew->vacancy, &crew->lock, now + IDLE_SECONDS))
        continue;
    crew->waiting--;
    runner->on_duty = crew->on_duty < crew->width && !crew->stopping;
    crew->on_duty += runner->on_duty;
    return runner->on_duty;
}

/* If no thread can be had now, this is tried again. */
static void relieve(Runner *runner)
{
    Crew *crew = runner->crew;
    LOCK_SCOPE(&crew->lock);
    const bool has_relief = crew->waiting > crew->width - crew->on_duty ||
                            (crew->threads < crew->width + RELIEF_THREADS_MAX && add_thread(crew));
    if (has_relief) {
        runner->on_duty = false;
        crew->on_duty--;
        pthread_cond_signal(&crew->vacancy);
    }
}

static bool goes_on(Runner *runner)
{
    if (runner->on_duty && clock_now() > runner->slow_at)
        relieve(runner);
    return runner->order->wanted(runner->order->context);
}

/* The turn goes to whichever thread has waited longest, which is this one if no other waits. */
static bool pass_turn(void *context)
{
    Runner *runner = context;
    semaphore_release(&runner->crew->turns);
    const bool wanted = goes_on(runner);
    semaphore_acquire(&runner->crew->turns);
    return wanted;
}

static const json_t *own_plan(Runner *runner)
{
    const ChunkOrder *order = runner->order;
    if (!json_object_get(runner->plans, order->study)) {
        if (runner->plan_bytes > PLAN_BYTES_KEPT)
            drop_plans(runner);
        const int64_t before = heap_account().balance;
        json_object_set_new(runner->plans, order->study, order->copy_plan(order->context));
        runner->plan_bytes += heap_account().balance - before;
    }
    return json_object_get(runner->plans, order->study);
}

static json_t *attempt(Runner *runner, Budget *budget)
{
    semaphore_acquire(&runner->crew->turns);
    budget_enter(budget);
    const json_t *plan = own_plan(runner);
    json_auto_t *report = plan ? study_run_chunk(plan, runner->order->chunk) : NULL;
    if (budget_is_spent())
        drop_plans(runner);
    const bool whole = budget_leave(budget);
    semaphore_release(&runner->crew->turns);
    runner->plans_used_at = clock_now();
    return whole ? json_incref(report) : NULL;
}

static bool rest(Runner *runner, int rests)
{
    for (int i = 0; i < rests; i++) {
        if (!goes_on(runner))
            return false;
        usleep(REST_MICROSECONDS);
    }
    return true;
}

json_t *runner_run(Runner *runner, const ChunkOrder *order)
{
    runner->order = order;
    runner->slow_at = clock_now() + SLOW_SECONDS;
    Budget budget = {.scope = BUDGET_LONG, .wanted = pass_turn, .context = runner};
    json_t *report = attempt(runner, &budget);
    for (int rests = 4; limit_passes(budget.met) && rest(runner, rests);) {
        report = attempt(runner, &budget);
        rests = 2 * rests < RESTS_MAX ? 2 * rests : RESTS_MAX;
    }
    if (!budget.met || limit_passes(budget.met))
        return report;
    const LimitWords words = limit_words(budget.met);
    const char *fault = budget.met == LIMIT_RUN_SECONDS ? "slow" : "large";
    report = json_pack(
        "{so}", "error",
        json_sprintf("a run is too %s for %s: %s", fault, runner->crew->host, words.text));
    member_copy(report, order->chunk, "id");
    return report;
}
