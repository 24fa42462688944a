/* Groups of threads that run one function, and a lock that is released by scope. */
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

static inline void unlock_at_scope_end(pthread_mutex_t *const *mutex)
{
    pthread_mutex_unlock(*mutex);
}

/* Holds a mutex from here to the end of the enclosing block. */
#define LOCK_SCOPE(mutex)                                                                          \
    pthread_mutex_t *const scope_lock __attribute__((cleanup(unlock_at_scope_end))) = (mutex);     \
    pthread_mutex_lock(scope_lock)
