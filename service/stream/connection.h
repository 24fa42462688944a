/* A connection carries one channel over one WebSocket. Only the hub's thread uses it. */
#pragma once

#include "service/stream/channel.h"
#include "service/stream/intake.h"

#include <libwebsockets.h>

typedef struct Connection {
    Channel *channel;
    struct lws *wsi;   /* Null once the WebSocket has closed. */
    int handshake_end; /* Our end of the socket pair, until the handshake is done. */
    bool established;
    bool stirred; /* Something has happened, so connection_advance is due at once. */
    double due;   /* When it is due otherwise, or 0. */
    double confirmed_at, sent_at;

    Buffer out;         /* LWS_PRE bytes for libwebsockets, then what waits to be sent. */
    ChannelOffer offer; /* What `out` holds. The hub resets OFFER_WORK once the work is done. */
    bool mid_message;   /* The last thing sent was an OFFER_PART. */

    Intake intake;
    Buffer command;
    bool hung_up;    /* The client sends no more. */
    bool passing;    /* libwebsockets is handling a frame from the intake. */
    bool held;       /* The channel has a command that it has yet to obey. */
    bool wants_turn; /* The next frame needs an answer, so it waits until one can be sent. */
    bool has_turn;

    bool closing; /* No further frame is passed on. */
    enum lws_close_status close_status;
    const char *close_reason; /* Null unless the service closes the WebSocket. */
} Connection;

/* The socket's handshake is done. `wsi` stays null if libwebsockets does not take it. */
void connection_open(Connection *connection, struct lws_context *context, int socket,
                     Channel *channel);
void connection_free(Connection *connection);

/* libwebsockets' callback, for a `wsi` that connection_open has made. */
int connection_on_event(struct lws *wsi, enum lws_callback_reasons reason, const void *bytes,
                        size_t size);

/* Tells whether the socket should be read. If not, TCP holds the client back. */
bool connection_wants_bytes(const Connection *connection);
void connection_read(Connection *connection);

/* Obeys the commands that have been read and need not wait. Call it for a socket that has broken,
 * before libwebsockets sees that and closes it. */
void connection_salvage(Connection *connection);

/* Gives the channel the commands that it can take, and asks it what to send. Call it outside
 * libwebsockets' callbacks. */
void connection_advance(Connection *connection);

void connection_close(Connection *connection, enum lws_close_status status, const char *reason);
