#include "service/base/threads.h"

#include "service/base/memory.h"

#include <sched.h>
#include <stdlib.h>

int threads_available(void)
{
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
}

Threads threads_start(int count, void *(*run)(void *context), void *context)
{
    const Threads threads = {memory_take((size_t)count, sizeof(pthread_t)), count};
    for (int i = 0; i < count; i++)
        memory_check(pthread_create(&threads.items[i], NULL, run, context) ? NULL : threads.items);
    return threads;
}

void threads_join(Threads *threads)
{
    for (int i = 0; i < threads->count; i++)
        pthread_join(threads->items[i], NULL);
    free(threads->items);
    *threads = (Threads){0};
}
