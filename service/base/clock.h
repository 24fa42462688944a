/* Time, for deadlines and for records. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Seconds on a clock that never goes back. */
double clock_now(void);

/* The processor time that this thread has used, in seconds. */
double clock_worked(void);

/* As pthread_cond_wait, but false once clock_now has reached `deadline`. */
bool clock_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline);

typedef struct Timestamp {
    char text[32]; /* RFC 3339, in UTC, to the millisecond. */
} Timestamp;

Timestamp clock_timestamp(void);
