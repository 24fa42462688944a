/* Time, for deadlines and for records. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Gives seconds on the monotonic clock. */
double clock_now(void);

/* Gives the processor time that the calling thread has used, in seconds. */
double clock_thread_cpu(void);

/* Waits as pthread_cond_wait does, but gives false once clock_now reaches `deadline`. */
bool clock_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline);

typedef struct Timestamp {
    char text[32]; /* RFC 3339, in UTC, to the millisecond. */
} Timestamp;

Timestamp clock_timestamp(void);
