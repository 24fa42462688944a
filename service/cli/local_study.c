#include "service/cli/local_study.h"

#include "api/pack/compile.h"
#include "api/study/study.h"
#include "service/base/clock.h"
#include "service/base/threads.h"
#include "service/cli/cli.h"
#include "service/cli/options.h"

#include <pthread.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

#define SECONDS_BETWEEN_BARS 0.2

typedef struct Crew {
    const json_t *plan;
    atomic_bool over;
    pthread_mutex_t lock; /* For all below. */
    pthread_cond_t merged;
    Study *study;
    bool shows_bar;
    double started, drawn;
} Crew;

static void draw_bar(Crew *crew)
{
    const double now = clock_now();
    const double done = study_progress(crew->study);
    if (!crew->shows_bar || done <= 0 || now - crew->drawn < SECONDS_BETWEEN_BARS)
        return;
    crew->drawn = now;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < done * BAR_WIDTH ? '#' : '.';
    const long left = (long)((now - crew->started) * (1 - done) / done) + 1;
    fprintf(stderr, "\r[%s] %3d%%  %ld:%02ld left\033[K", bar, (int)(done * 100), left / 60,
            left % 60);
}

static void *work(void *context)
{
    Crew *crew = context;
    json_t *plan = json_deep_copy(crew->plan);
    pthread_mutex_lock(&crew->lock);
    while (!study_over(crew->study)) {
        json_t *chunk = study_next(crew->study);
        if (!chunk) {
            pthread_cond_wait(&crew->merged, &crew->lock);
            continue;
        }
        pthread_mutex_unlock(&crew->lock);
        json_t *report = study_run_chunk(plan, chunk, &crew->over);
        pthread_mutex_lock(&crew->lock);
        study_merge(crew->study, report);
        json_decref(report);
        json_decref(chunk);
        draw_bar(crew);
        pthread_cond_broadcast(&crew->merged);
    }
    atomic_store(&crew->over, true);
    pthread_mutex_unlock(&crew->lock);
    json_decref(plan);
    return NULL;
}

static void work_together(Crew *crew, int count)
{
    Threads threads = threads_start(count, work, crew);
    threads_join(&threads);
    if (crew->drawn > 0)
        fputs("\r\033[K", stderr);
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
    Crew crew = {.plan = plan,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .merged = PTHREAD_COND_INITIALIZER,
                 .study = study_open(plan),
                 .shows_bar = isatty(STDERR_FILENO)};
    crew.started = clock_now();
    json_t *result = NULL;
    if (crew.study)
        work_together(&crew, threads);
    if (crew.study && !study_failure(crew.study))
        result = study_result(crew.study);
    else
        cli_fail("the study failed: %s",
                 crew.study ? study_failure(crew.study) : "memory has run out");
    study_free(crew.study);
    return result;
}

json_t *local_study_run(const json_t *request, const Packs *packs, const SourceFile *file,
                        int threads)
{
    json_t *plan = make_plan(request, packs, file);
    json_t *result = plan ? run_plan(plan, threads) : NULL;
    json_decref(plan);
    return result;
}

json_t *local_study_replay(const json_t *request, const Packs *packs, const SourceFile *file,
                           int threads, int64_t point, int64_t run)
{
    json_t *plan = make_plan(request, packs, file);
    json_t *result = plan && study_replay_needs_result(plan) ? run_plan(plan, threads) : NULL;
    Problems problems = {0};
    json_t *replay = plan ? study_replay(plan, result, point, run, &problems) : NULL;
    json_t *pack = replay ? pack_resolve(replay, NULL, NULL, &problems) : NULL;
    for (int i = 0; i < problems.count; i++)
        if (problems.items[i].severity == SEVERITY_ERROR)
            cli_fail("--replay: %s", problems.items[i].detail);
    problems_free(&problems);
    json_decref(replay);
    json_decref(result);
    json_decref(plan);
    return pack;
}
