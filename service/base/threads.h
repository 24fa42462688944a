/* Several threads that run one function. */
#pragma once

#include <pthread.h>

enum { THREADS_MAX = 1024 };

typedef struct Threads {
    pthread_t *items;
    int count;
} Threads;

/* Gives how many processors this process may use. */
int threads_available(void);

Threads threads_start(int count, void *(*run)(void *context), void *context);
void threads_join(Threads *threads);
