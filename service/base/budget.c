#include "service/base/budget.h"

#include "service/base/clock.h"

#include <poll.h>

static const double LOOK_EVERY_SECONDS = 0.1;

Budget budget_start(const atomic_bool *cancel, int client)
{
    return (Budget){.cancel = cancel,
                    .client = client,
                    .worked_until = clock_worked() + (double)limit_value(LIMIT_WORK_SECONDS),
                    .next_look = clock_now() + LOOK_EVERY_SECONDS};
}

bool budget_spent(Budget *budget)
{
    if (!budget)
        return false;
    if (budget->spent || clock_now() < budget->next_look)
        return budget->spent;

    budget->next_look = clock_now() + LOOK_EVERY_SECONDS;
    if (clock_worked() > budget->worked_until)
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
