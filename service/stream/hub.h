/* The hub serves every WebSocket on one libwebsockets thread. It asks a channel for a message only
 * after the previous one has gone out, so a stalled client grows no buffer. */
#pragma once

#include "service/stream/channel.h"

typedef struct Hub Hub;

/* Gives null if libwebsockets cannot start. */
Hub *hub_start(void);

/* Closes every WebSocket with status 1001, and refuses new ones. */
void hub_stop(Hub *hub);
void hub_free(Hub *hub);

/* Takes over the channel, and serves it on a socket whose handshake is done. The calling thread
 * does the channel's work until the WebSocket has closed. The caller still owns the socket. */
void hub_carry(Hub *hub, Channel *channel, int socket);

/* Tells the hub that a channel may have a message. Any thread may call it. */
void hub_wake(Hub *hub);

int hub_count(Hub *hub);
