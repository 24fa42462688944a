#include "service/base/semaphore.h"

/* Each has a condition of its own, so that a long queue is not woken whole for every turn. */
typedef struct Waiter {
    pthread_cond_t turn;
    bool called;
    STAILQ_ENTRY(Waiter) link;
} Waiter;

void semaphore_init(Semaphore *semaphore, int width, int64_t waiting_max)
{
    *semaphore =
        (Semaphore){.lock = PTHREAD_MUTEX_INITIALIZER, .room = width, .waiting_max = waiting_max};
    STAILQ_INIT(&semaphore->waiters);
}

bool semaphore_acquire(Semaphore *semaphore)
{
    Waiter waiter = {.turn = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&semaphore->lock);
    if (semaphore->room > 0) {
        semaphore->room--;
        waiter.called = true;
    } else if (semaphore->waiting < semaphore->waiting_max) {
        semaphore->waiting++;
        STAILQ_INSERT_TAIL(&semaphore->waiters, &waiter, link);
        while (!waiter.called)
            pthread_cond_wait(&waiter.turn, &semaphore->lock);
    }
    pthread_mutex_unlock(&semaphore->lock);
    pthread_cond_destroy(&waiter.turn);
    return waiter.called;
}

void semaphore_release(Semaphore *semaphore)
{
    pthread_mutex_lock(&semaphore->lock);
    Waiter *next = STAILQ_FIRST(&semaphore->waiters);
    if (next) {
        STAILQ_REMOVE_HEAD(&semaphore->waiters, link);
        semaphore->waiting--;
        next->called = true;
        pthread_cond_signal(&next->turn);
    } else {
        semaphore->room++;
    }
    pthread_mutex_unlock(&semaphore->lock);
}
