/* The socket that the service listens on. */
#pragma once

#include <stdbool.h>

typedef struct Listener {
    int socket; /* Negative if binding failed. */
    int port;
    bool loopback;
} Listener;

/* Binds a socket, which does not listen yet. A failure is reported on standard error. */
Listener listener_bind(const char *host, int port);
