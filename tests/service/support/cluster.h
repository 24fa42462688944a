/* A real NATS server, and workers. */
#pragma once

#include "tests/service/support/instance.h"

typedef struct Broker {
    Process process;
    const char *port, *url; /* A restart keeps them. */
} Broker;

/* Each start is with an empty store. `settings` are lines of its configuration file. */
void broker_start(Broker *broker, const char *settings);

/* With one thread. */
Process broker_add_worker(const Broker *broker);
