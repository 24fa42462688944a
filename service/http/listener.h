/* The socket that the service listens on. */
#pragma once

#include <stdbool.h>

typedef struct Listener {
    int socket; /* Below 0 if there is none. */
    int port;
    bool loopback;
} Listener;

/* Bound, and not yet listening. It says on standard error why it cannot. */
Listener listener_bind(const char *host, int port);
