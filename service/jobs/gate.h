/* Lets a few requests work at once, and the others wait in the order in which they came. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <sys/queue.h>

typedef struct Gate {
    pthread_mutex_t lock;
    int room; /* For so many more to work. */
    int waiting;
    STAILQ_HEAD(, Waiter) waiters;
} Gate;

void gate_init(Gate *gate, int width);

/* False at once if the queue is full. */
bool gate_enter(Gate *gate);
void gate_leave(Gate *gate);
