/* Ends the live simulations that a crash cut off, as they were last stored. */
#pragma once

#include "service/store/store.h"
#include "service/stream/feed.h"

typedef struct Recovery Recovery;

/* Call it before any live simulation starts. Each fight must be played again, so this waits only a
 * little, and the rest goes on beside the service. */
Recovery *recovery_start(Store *store, Feed *feed);

/* Call it after budgets_end_after. What is unfinished is left to the next start. */
void recovery_stop(Recovery *recovery);
