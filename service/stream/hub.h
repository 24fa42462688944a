/* Every WebSocket, served by libwebsockets on one thread. The hub asks a channel for a message
 * only when its last one has gone out, so a client that stalls grows no buffer. */
#pragma once

#include "service/base/buffer.h"

#include <stdbool.h>

enum { HUB_COMMAND_BYTES_MAX = 4096 };

typedef struct Hub Hub;

/* What one WebSocket says and hears. The hub's thread calls these, so they never wait. */
typedef struct Channel {
    /* Adds the next message to `out`. With none, it may set `due` to when, by clock_now, it should
     * be asked again; it is also asked after each command and each hub_wake. */
    bool (*next)(struct Channel *channel, Buffer *out, double *due);
    void (*receive)(struct Channel *channel, const char *bytes, size_t size); /* May be null. */
    void (*close)(struct Channel *channel); /* The last call, from any thread. */

    /* After so long with no message the hub sends `heartbeat`, since a page cannot see pings. With
     * 0 it sends none. */
    double heartbeat_seconds;
} Channel;

/* Null if libwebsockets cannot start. */
Hub *hub_start(void);

/* Says goodbye on every socket and closes it, as it does any that come later. */
void hub_stop(Hub *hub);
void hub_free(Hub *hub);

/* Takes over the channel, and carries it on a socket that has had its handshake. It returns when
 * the WebSocket has closed; the socket is still the caller's. */
void hub_carry(Hub *hub, Channel *channel, int socket);

/* From any thread: some channel may have a message. */
void hub_wake(Hub *hub);

int hub_count(Hub *hub);
