/* How much a request may simulate. Long work asks often whether it should go on. */
#pragma once

#include "service/base/limits.h"

#include <stdatomic.h>

typedef struct Budget {
    const atomic_bool *cancel;
    int client;          /* A socket: nobody wants the work once that has closed. */
    double worked_until; /* By clock_worked. */
    double next_look;
    bool spent;
    Limit met; /* Why it is spent; LIMIT_NONE when the work was called off. */
} Budget;

/* For work on this thread. */
Budget budget_start(const atomic_bool *cancel, int client);

/* Cheap enough for every tick. A null budget is never spent. */
bool budget_spent(Budget *budget);

/* Spends the budget if `used` is past the limit. */
void budget_charge(Budget *budget, Limit limit, int64_t used);
