#include "service/jobs/pool.h"

#include "service/base/memory.h"
#include "service/base/threads.h"

#include <stdbool.h>
#include <stdlib.h>

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *first, **end;
    bool stopping;
    Threads threads;
};

static void *work(void *context)
{
    Pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (pool->first || !pool->stopping) {
        Job *job = pool->first;
        if (!job) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        pool->first = job->next;
        if (!pool->first)
            pool->end = &pool->first;
        pthread_mutex_unlock(&pool->lock);
        job->run(job);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_start(int threads)
{
    Pool *pool = NEW(Pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->end = &pool->first;
    pool->threads = threads_start(threads, work, pool);
    return pool;
}

void pool_submit(Pool *pool, Job *job)
{
    job->next = NULL;
    pthread_mutex_lock(&pool->lock);
    *pool->end = job;
    pool->end = &job->next;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->changed);
}

void pool_stop(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    threads_join(&pool->threads);
    free(pool);
}
