/* A counting semaphore that admits its waiters in order of arrival, and limits their number. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct Semaphore {
    pthread_mutex_t lock;
    int permits; /* How many more may be admitted without waiting. */
    int64_t waiting, waiting_max;
    double last_admitted;
    STAILQ_HEAD(, Waiter) waiters;
} Semaphore;

void semaphore_init(Semaphore *semaphore, int permits, int64_t waiting_max);

/* Waits for a permit, or gives false at once if the queue is full. */
bool semaphore_acquire(Semaphore *semaphore);
void semaphore_release(Semaphore *semaphore);

/* Tells whether every permit has been out, with none coming back, since that time of clock_now. */
bool semaphore_is_full_since(Semaphore *semaphore, double time);
