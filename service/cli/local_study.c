#include "service/cli/local_study.h"

#include "api/pack/compile.h"
#include "api/study/study.h"
#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/base/threads.h"
#include "service/cli/cli.h"
#include "service/cli/options.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

#define SECONDS_BETWEEN_BARS 0.2

typedef struct LocalStudy {
    const json_t *plan;
    atomic_bool over;
    pthread_mutex_t lock; /* Guards the members below. */
    pthread_cond_t merged;
    Study *study;
    bool shows_bar;
    double started, drawn;
} LocalStudy;

static void draw_bar(LocalStudy *local)
{
    const double now = clock_now();
    const double done = study_progress(local->study);
    if (!local->shows_bar || done <= 0 || now - local->drawn < SECONDS_BETWEEN_BARS)
        return;
    local->drawn = now;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < done * BAR_WIDTH ? '#' : '.';
    const long left = (long)((now - local->started) * (1 - done) / done) + 1;
    dprintf(STDERR_FILENO, "\r[%s] %3d%%  %ld:%02ld left\033[K", bar, (int)(done * 100), left / 60,
            left % 60);
}

static bool is_wanted(void *local)
{
    return !atomic_load(&((LocalStudy *)local)->over);
}

static void *work(void *context)
{
    LocalStudy *local = context;
    json_t *plan = json_deep_copy(local->plan);
    Budget budget = {.scope = BUDGET_NOTHING, .wanted = is_wanted, .context = local};
    pthread_mutex_lock(&local->lock);
    while (!study_over(local->study)) {
        json_t *chunk = study_next(local->study);
        if (!chunk) {
            pthread_cond_wait(&local->merged, &local->lock);
            continue;
        }
        pthread_mutex_unlock(&local->lock);
        budget_enter(&budget);
        json_auto_t *report = study_run_chunk(plan, chunk);
        if (!budget_leave(&budget)) {
            json_decref(report);
            report = json_pack("{sO ss}", "id", json_object_get(chunk, "id"), "error",
                               "memory has run out");
        }
        pthread_mutex_lock(&local->lock);
        study_merge(local->study, report);
        json_decref(chunk);
        draw_bar(local);
        pthread_cond_broadcast(&local->merged);
    }
    atomic_store(&local->over, true);
    pthread_mutex_unlock(&local->lock);
    json_decref(plan);
    return NULL;
}

static void work_together(LocalStudy *local, int count)
{
    Threads threads = threads_start(count, work, local);
    threads_join(&threads);
    if (local->drawn > 0)
        dprintf(STDERR_FILENO, "\r\033[K");
}

static json_t *make_plan(const json_t *request, const Packs *packs, const SourceFile *file)
{
    Problems problems = {0};
    json_t *plan = study_plan(request, &packs->library, &problems);
    if (!plan)
        options_refuse(&problems, packs, file);
    problems_free(&problems);
    return plan;
}

static json_t *run_plan(const json_t *plan, int threads)
{
    LocalStudy local = {.plan = plan,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .merged = PTHREAD_COND_INITIALIZER,
                        .study = study_open(plan),
                        .shows_bar = isatty(STDERR_FILENO)};
    local.started = clock_now();
    json_t *result = NULL;
    if (local.study)
        work_together(&local, threads);
    if (local.study && !study_failure(local.study))
        result = study_result(local.study);
    else
        cli_fail("the study failed: %s",
                 local.study ? study_failure(local.study) : "memory has run out");
    study_free(local.study);
    return result;
}

json_t *local_study_run(const json_t *request, const Packs *packs, const SourceFile *file,
                        int threads)
{
    json_auto_t *plan = make_plan(request, packs, file);
    return plan ? run_plan(plan, threads) : NULL;
}

json_t *local_study_replay(const json_t *request, const Packs *packs, const SourceFile *file,
                           int threads, int64_t point, int64_t run)
{
    json_auto_t *plan = make_plan(request, packs, file);
    json_auto_t *result = plan && study_replay_needs_result(plan) ? run_plan(plan, threads) : NULL;
    Problems problems = {0};
    json_auto_t *replay = plan ? study_replay(plan, result, point, run, &problems) : NULL;
    json_t *pack = replay ? pack_resolve(replay, NULL, NULL, &problems) : NULL;
    for (int i = 0; i < problems.count; i++)
        if (problems.items[i].severity == SEVERITY_ERROR)
            cli_fail("--replay: %s", problems.items[i].detail);
    problems_free(&problems);
    return pack;
}
