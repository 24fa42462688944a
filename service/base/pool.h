/* A pool of threads that run short tasks, first come first served. */
#pragma once

#include <sys/queue.h>

typedef struct ThreadPool ThreadPool;

/* A task is embedded in the struct that it works on, so submitting one allocates nothing. */
typedef struct PoolTask {
    void (*run)(struct PoolTask *task);
    STAILQ_ENTRY(PoolTask) link;
} PoolTask;

ThreadPool *pool_start(int threads);
void pool_submit(ThreadPool *pool, PoolTask *task);

/* Finishes the queued tasks, then frees the pool. */
void pool_stop(ThreadPool *pool);
