#include "service/base/pool.h"

#include "service/base/memory.h"
#include "service/base/threads.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

struct ThreadPool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    STAILQ_HEAD(, PoolTask) tasks;
    bool stopping;
    Threads threads;
};

static void *work(void *context)
{
    ThreadPool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (!STAILQ_EMPTY(&pool->tasks) || !pool->stopping) {
        PoolTask *task = STAILQ_FIRST(&pool->tasks);
        if (!task) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        STAILQ_REMOVE_HEAD(&pool->tasks, link);
        pthread_mutex_unlock(&pool->lock);
        task->run(task);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

ThreadPool *pool_start(int threads)
{
    ThreadPool *pool = ALLOCATE(ThreadPool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    STAILQ_INIT(&pool->tasks);
    pool->threads = threads_start(threads, work, pool);
    return pool;
}

void pool_submit(ThreadPool *pool, PoolTask *task)
{
    pthread_mutex_lock(&pool->lock);
    assert(!pool->stopping);
    STAILQ_INSERT_TAIL(&pool->tasks, task, link);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->changed);
}

void pool_stop(ThreadPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    threads_join(&pool->threads);
    free(pool);
}
