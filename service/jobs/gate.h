/* Lets a few requests work at once, and the others wait in the order in which they came. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct Gate {
    pthread_mutex_t lock;
    int room; /* For so many more to work. */
    int64_t waiting, waiting_max;
    STAILQ_HEAD(, Waiter) waiters;
} Gate;

void gate_init(Gate *gate, int width, int64_t waiting_max);

/* False at once if the queue is full. */
bool gate_enter(Gate *gate);
void gate_leave(Gate *gate);
