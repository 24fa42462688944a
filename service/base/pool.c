#include "service/base/pool.h"

#include "service/base/memory.h"
#include "service/base/threads.h"

#include <stdbool.h>
#include <stdlib.h>

struct ThreadPool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    PoolTask *first, **end;
    bool stopping;
    Threads threads;
};

static void *work(void *context)
{
    ThreadPool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (pool->first || !pool->stopping) {
        PoolTask *task = pool->first;
        if (!task) {
            pthread_cond_wait(&pool->changed, &pool->lock);
            continue;
        }
        pool->first = task->next;
        if (!pool->first)
            pool->end = &pool->first;
        pthread_mutex_unlock(&pool->lock);
        task->run(task);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

ThreadPool *pool_start(int threads)
{
    ThreadPool *pool = NEW(ThreadPool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->end = &pool->first;
    pool->threads = threads_start(threads, work, pool);
    return pool;
}

void pool_submit(ThreadPool *pool, PoolTask *task)
{
    task->next = NULL;
    pthread_mutex_lock(&pool->lock);
    *pool->end = task;
    pool->end = &task->next;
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
