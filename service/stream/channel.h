/* A channel produces and consumes the messages of one WebSocket. */
#pragma once

#include "service/base/buffer.h"

#include <stdbool.h>

/* A longer message goes out in parts of this size, so that other streams get turns between them. */
enum { CHANNEL_PART_BYTES = 64 << 10 };

typedef enum ChannelOffer {
    OFFER_NOTHING,
    OFFER_MESSAGE, /* A whole message, or its last part. */
    OFFER_PART,    /* The next offer is more of the same message. */
    OFFER_WORK,    /* Nothing until `work` has run. */
} ChannelOffer;

/* All streams share the thread that calls `next`, `receive` and `obey`, so those must be quick. */
typedef struct Channel {
    /* Adds what goes out next to `out`. With nothing to offer, it may set `due` to the time, by
     * clock_now, at which to ask again. The hub also asks after each command and each hub_wake. */
    ChannelOffer (*next)(struct Channel *channel, Buffer *out, double *due);

    /* Runs on the stream's own thread, where it may take long. `next` is not called meanwhile, nor
     * ever again if the work's budget is spent. */
    void (*work)(struct Channel *channel);

    /* `receive` takes a command. The hub then calls `obey`, whenever it would call `next`, until
     * that gives true. It reads no further until then. Both are null if commands are ignored. */
    void (*receive)(struct Channel *channel, const char *bytes, size_t size);
    bool (*obey)(struct Channel *channel);

    void (*close)(struct Channel *channel); /* The last call, from any thread. */

    /* The hub sends `heartbeat` after this long a silence, since a web page cannot see pings. 0
     * turns heartbeats off. */
    double heartbeat_seconds;
} Channel;
