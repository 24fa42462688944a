#include "service/base/budget.h"

#include "service/base/clock.h"

#include <poll.h>

static const double CHECK_EVERY_SECONDS = 0.1;

Budget budget_start(const atomic_bool *cancel, int client)
{
    return (Budget){.cancel = cancel,
                    .client = client,
                    .cpu_deadline = clock_thread_cpu() + (double)limit_value(LIMIT_WORK_SECONDS),
                    .next_check = clock_now() + CHECK_EVERY_SECONDS};
}

bool budget_spent(Budget *budget)
{
    if (!budget)
        return false;
    if (budget->spent || clock_now() < budget->next_check)
        return budget->spent;

    budget->next_check = clock_now() + CHECK_EVERY_SECONDS;
    if (clock_thread_cpu() > budget->cpu_deadline)
        budget->met = LIMIT_WORK_SECONDS;
    struct pollfd client = {.fd = budget->client, .events = POLLRDHUP};
    budget->spent = budget->met || atomic_load(budget->cancel) || poll(&client, 1, 0) > 0;
    return budget->spent;
}

void budget_charge(Budget *budget, Limit limit, int64_t used)
{
    if (budget && used > limit_value(limit)) {
        budget->spent = true;
        budget->met = limit;
    }
}
