#include "service/jobs/gate.h"

#include "service/base/limits.h"

void gate_init(Gate *gate, int width)
{
    *gate = (Gate){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, width};
}

bool gate_enter(Gate *gate)
{
    pthread_mutex_lock(&gate->lock);
    const bool room = gate->tickets - gate->called < limit_value(LIMIT_QUEUE);
    if (room) {
        const int64_t ticket = gate->tickets++;
        while (ticket >= gate->called)
            pthread_cond_wait(&gate->moved, &gate->lock);
    }
    pthread_mutex_unlock(&gate->lock);
    return room;
}

void gate_leave(Gate *gate)
{
    pthread_mutex_lock(&gate->lock);
    gate->called++;
    pthread_cond_broadcast(&gate->moved);
    pthread_mutex_unlock(&gate->lock);
}
