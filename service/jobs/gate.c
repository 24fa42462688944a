#include "service/jobs/gate.h"

/* Each has a condition of its own, so that a long queue is not woken whole for every turn. */
typedef struct Waiter {
    pthread_cond_t turn;
    bool called;
    STAILQ_ENTRY(Waiter) link;
} Waiter;

void gate_init(Gate *gate, int width, int64_t waiting_max)
{
    *gate = (Gate){.lock = PTHREAD_MUTEX_INITIALIZER, .room = width, .waiting_max = waiting_max};
    STAILQ_INIT(&gate->waiters);
}

bool gate_enter(Gate *gate)
{
    Waiter waiter = {.turn = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&gate->lock);
    if (gate->room > 0) {
        gate->room--;
        waiter.called = true;
    } else if (gate->waiting < gate->waiting_max) {
        gate->waiting++;
        STAILQ_INSERT_TAIL(&gate->waiters, &waiter, link);
        while (!waiter.called)
            pthread_cond_wait(&waiter.turn, &gate->lock);
    }
    pthread_mutex_unlock(&gate->lock);
    pthread_cond_destroy(&waiter.turn);
    return waiter.called;
}

void gate_leave(Gate *gate)
{
    pthread_mutex_lock(&gate->lock);
    Waiter *next = STAILQ_FIRST(&gate->waiters);
    if (next) {
        STAILQ_REMOVE_HEAD(&gate->waiters, link);
        gate->waiting--;
        next->called = true;
        pthread_cond_signal(&next->turn);
    } else {
        gate->room++;
    }
    pthread_mutex_unlock(&gate->lock);
}
