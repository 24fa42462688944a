/* Lets a few requests work at once, and the others wait in the order in which they came. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct Semaphore {
    pthread_mutex_t lock;
    int room; /* For so many more to work. */
    int64_t waiting, waiting_max;
    STAILQ_HEAD(, Waiter) waiters;
} Semaphore;

void semaphore_init(Semaphore *semaphore, int width, int64_t waiting_max);

/* False at once if the queue is full. */
bool semaphore_acquire(Semaphore *semaphore);
void semaphore_release(Semaphore *semaphore);
