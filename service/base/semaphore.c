#include "service/base/semaphore.h"

#include "service/base/clock.h"
#include "service/base/threads.h"

#include <assert.h>

/* Each waiter has its own condition, so that a release wakes one thread and not the whole queue. */
typedef struct Waiter {
    pthread_cond_t turn;
    bool admitted;
    STAILQ_ENTRY(Waiter) link;
} Waiter;

void semaphore_init(Semaphore *semaphore, int permits, int64_t waiting_max)
{
    *semaphore = (Semaphore){
        .lock = PTHREAD_MUTEX_INITIALIZER, .permits = permits, .waiting_max = waiting_max};
    STAILQ_INIT(&semaphore->waiters);
}

bool semaphore_acquire(Semaphore *semaphore)
{
    Waiter waiter = {.turn = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&semaphore->lock);
    if (semaphore->permits > 0) {
        semaphore->permits--;
        semaphore->last_admitted = clock_now();
        waiter.admitted = true;
    } else if (semaphore->waiting < semaphore->waiting_max) {
        semaphore->waiting++;
        STAILQ_INSERT_TAIL(&semaphore->waiters, &waiter, link);
        while (!waiter.admitted)
            pthread_cond_wait(&waiter.turn, &semaphore->lock);
    }
    pthread_mutex_unlock(&semaphore->lock);
    pthread_cond_destroy(&waiter.turn);
    return waiter.admitted;
}

void semaphore_release(Semaphore *semaphore)
{
    LOCK_SCOPE(&semaphore->lock);
    Waiter *next = STAILQ_FIRST(&semaphore->waiters);
    if (next) {
        assert(semaphore->permits == 0 && semaphore->waiting > 0);
        STAILQ_REMOVE_HEAD(&semaphore->waiters, link);
        semaphore->waiting--;
        semaphore->last_admitted = clock_now();
        next->admitted = true;
        pthread_cond_signal(&next->turn);
    } else {
        semaphore->permits++;
    }
}

bool semaphore_is_full_since(Semaphore *semaphore, double time)
{
    LOCK_SCOPE(&semaphore->lock);
    return semaphore->permits == 0 && semaphore->last_admitted <= time;
}
