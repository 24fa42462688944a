/* How a host stops long work. The core has no clock, so it asks. */
#pragma once

#include <stdbool.h>

/* Long work asks this now and then, and stops once the answer is true. A zeroed Stop never does. */
typedef struct Stop {
    bool (*wanted)(void *context);
    void *context;
} Stop;

static inline bool stop_wanted(Stop stop)
{
    return stop.wanted && stop.wanted(stop.context);
}
