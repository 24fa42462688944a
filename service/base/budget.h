/* A budget limits how much one request may simulate. Long work checks it often. */
#pragma once

#include "service/base/limits.h"

#include <stdatomic.h>

typedef struct Budget {
    const atomic_bool *cancel;
    int client;          /* The work is cancelled once this socket has closed. */
    double cpu_deadline; /* The deadline by clock_thread_cpu. */
    double next_check;
    bool spent;
    Limit met; /* The limit that was exceeded, or LIMIT_NONE if the work was cancelled. */
} Budget;

/* Starts a budget for work on the calling thread. */
Budget budget_start(const atomic_bool *cancel, int client);

/* This check is cheap enough for every tick. A null budget is never spent. */
bool budget_spent(Budget *budget);

/* Spends the budget if `used` is past the limit. */
void budget_charge(Budget *budget, Limit limit, int64_t used);
