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

/* libnats now and then keeps a connection that has lost its server, though that is destroyed. So a
 * test that stops a server overlooks libnats's leaks in the programs that it starts. */
void broker_overlook_leaks(bool overlooks);
