/* Threads that do short jobs in the order in which they come. */
#pragma once

typedef struct Pool Pool;

/* It stands inside whatever it works on. */
typedef struct Job {
    void (*run)(struct Job *job);
    struct Job *next;
} Job;

Pool *pool_start(int threads);
void pool_submit(Pool *pool, Job *job);

/* Finishes the jobs that wait, then frees the pool. */
void pool_stop(Pool *pool);
