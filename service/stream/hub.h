/* The hub serves every WebSocket on one libwebsockets thread. It asks a channel for a message only
 * after the previous one has gone out, so a stalled client grows no buffer. */
#pragma once

#include "service/base/buffer.h"

#include <stdbool.h>

enum { HUB_COMMAND_BYTES_MAX = 4096 };

typedef struct Hub Hub;

/* A channel produces and consumes the messages of one WebSocket. The hub's thread calls its
 * functions, so they must not block. */
typedef struct Channel {
    /* Adds the next message to `out`, or gives false. It may then set `due` to the time, by
     * clock_now, at which to ask again. The hub also asks after each command and each hub_wake. */
    bool (*next)(struct Channel *channel, Buffer *out, double *due);
    void (*receive)(struct Channel *channel, const char *bytes, size_t size); /* May be null. */
    void (*close)(struct Channel *channel); /* The last call, from any thread. */

    /* The hub sends `heartbeat` after this long a silence, since a web page cannot see pings. 0
     * turns heartbeats off. */
    double heartbeat_seconds;
} Channel;

/* Gives null if libwebsockets cannot start. */
Hub *hub_start(void);

/* Closes every WebSocket with status 1001, and refuses new ones. */
void hub_stop(Hub *hub);
void hub_free(Hub *hub);

/* Takes over the channel, and serves it on a socket whose handshake is done. It returns when the
 * WebSocket has closed. The caller still owns the socket. */
void hub_carry(Hub *hub, Channel *channel, int socket);

/* Tells the hub that a channel may have a message. Any thread may call it. */
void hub_wake(Hub *hub);

int hub_count(Hub *hub);
