/* Threads that do short jobs in the order in which they come. */
#pragma once

typedef struct ThreadPool ThreadPool;

/* It stands inside whatever it works on. */
typedef struct PoolTask {
    void (*run)(struct PoolTask *task);
    struct PoolTask *next;
} PoolTask;

ThreadPool *pool_start(int threads);
void pool_submit(ThreadPool *pool, PoolTask *task);

/* Finishes the jobs that wait, then frees the pool. */
void pool_stop(ThreadPool *pool);
