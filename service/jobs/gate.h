/* Lets a few requests work at once, and the others wait in the order in which they came. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Gate {
    pthread_mutex_t lock;
    pthread_cond_t moved;
    int64_t tickets; /* How many have come. */
    int64_t called;  /* Tickets below this may work. */
} Gate;

void gate_init(Gate *gate, int width);

/* False at once if the queue is full. */
bool gate_enter(Gate *gate);
void gate_leave(Gate *gate);
