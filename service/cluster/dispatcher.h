/* The service's side of link.h: it gives the scheduler's chunks to workers. */
#pragma once

#include "service/cluster/link.h"
#include "service/jobs/scheduler.h"

typedef struct Dispatcher Dispatcher;

Dispatcher *dispatcher_start(Scheduler *scheduler, NatsLink *link);

/* Call it after scheduler_stop. */
void dispatcher_stop(Dispatcher *dispatcher);
