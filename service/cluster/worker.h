/* The worker's side of link.h. */
#pragma once

#include "service/cluster/link.h"

typedef struct Worker Worker;

/* If a service or NATS refuses the worker, the worker sends its own process SIGTERM. */
Worker *worker_start(NatsLink *link, int threads);

/* Returns unfinished chunks to the queue. Gives false if the worker was refused. */
bool worker_stop(Worker *worker);
