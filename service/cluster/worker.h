/* The worker's side of link.h. */
#pragma once

#include "service/cluster/link.h"

typedef struct Worker Worker;

/* If a service or NATS refuses it, it sends its own process SIGTERM. */
Worker *worker_start(NatsLink *link, int threads);

/* Hands back the chunks under way. False if it was refused. */
bool worker_stop(Worker *worker);
