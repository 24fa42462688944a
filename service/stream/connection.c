#include "service/stream/connection.h"

#include "service/base/clock.h"

#include <fcntl.h>
#include <math.h>
#include <netinet/tcp.h>

enum { FRAMES_PER_TURN = 8 };

static const double CONFIRM_EVERY_SECONDS = 0.5;

/* This limits the unsent bytes that the kernel holds for a stream. By default it holds megabytes,
 * and the answer to a `pause` or a ping would wait behind them. */
static const int UNSENT_BYTES_MAX = 128 << 10;

/* libwebsockets cannot adopt a socket whose handshake is done. So it gets a handshake on a socket
 * pair, and the client's socket then replaces its end of the pair. */
void connection_open(Connection *connection, struct lws_context *context, int socket,
                     Channel *channel)
{
    static const char room[LWS_PRE];
    static const char handshake[] = "GET / HTTP/1.1\r\nHost: spar\r\nConnection: Upgrade\r\n"
                                    "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    *connection = (Connection){.channel = channel, .handshake_end = -1, .intake.socket = socket};
    buffer_add(&connection->out, room, sizeof room);
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) != 0)
        return;
    connection->handshake_end = pair[0];
    if (write(pair[0], handshake, sizeof handshake - 1) == sizeof handshake - 1)
        connection->wsi = lws_adopt_socket(context, pair[1]);
    else
        close(pair[1]);
    if (connection->wsi)
        lws_set_opaque_user_data(connection->wsi, connection);
}

void connection_free(Connection *connection)
{
    if (connection->handshake_end >= 0)
        close(connection->handshake_end);
    buffer_free(&connection->out);
    buffer_free(&connection->intake.bytes);
    buffer_free(&connection->command);
}

static int establish(Connection *connection)
{
    const int socket = connection->intake.socket;
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &UNSENT_BYTES_MAX, sizeof UNSENT_BYTES_MAX);
    if (fcntl(socket, F_SETFL, O_NONBLOCK) < 0 ||
        dup3(socket, lws_get_socket_fd(connection->wsi), O_CLOEXEC) < 0)
        return -1;
    close(connection->handshake_end);
    connection->handshake_end = -1;
    connection->established = true;
    return lws_rx_flow_control(connection->wsi, false); /* The intake does the reading. */
}

void connection_close(Connection *connection, enum lws_close_status status, const char *reason)
{
    if (connection->closing || !connection->established || !connection->wsi)
        return;
    connection->closing = true;
    connection->close_status = status;
    connection->close_reason = reason;
    lws_callback_on_writable(connection->wsi);
}

static void refuse_size(Connection *connection)
{
    connection_close(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE,
                     "the limit is 4096 bytes in a command");
}

/* libwebsockets sees the socket hang up, and closes its side. */
static void drop(Connection *connection)
{
    connection->closing = true;
    shutdown(connection->intake.socket, SHUT_RDWR);
}

/* Puts off libwebsockets' next ping, and its hanging up. Pongs come late from a slow reader or from
 * behind a held command, so they are not the only sign of life. */
static void confirm_alive(Connection *connection)
{
    const double now = clock_now();
    if (now >= connection->confirmed_at + CONFIRM_EVERY_SECONDS) {
        lws_validity_confirmed(connection->wsi);
        connection->confirmed_at = now;
    }
}

static bool has_text(const Connection *connection)
{
    return connection->out.size > LWS_PRE;
}

static int send_text(Connection *connection)
{
    Buffer *out = &connection->out;
    const bool last = connection->offer != OFFER_PART;
    const int flags = lws_write_ws_flags(LWS_WRITE_TEXT, !connection->mid_message, last);
    if (lws_write(connection->wsi, (unsigned char *)out->bytes + LWS_PRE, out->size - LWS_PRE,
                  (enum lws_write_protocol)flags) < 0)
        return -1;
    out->size = LWS_PRE;
    connection->mid_message = !last;
    connection->sent_at = clock_now();
    confirm_alive(connection);
    return 0;
}

static int on_writable(Connection *connection)
{
    const char *reason = connection->close_reason;
    if (reason) {
        lws_close_reason(connection->wsi, connection->close_status, (unsigned char *)reason,
                         strlen(reason));
        return -1;
    }
    connection->has_turn = connection->wants_turn;
    if (connection->closing || connection->has_turn || !has_text(connection))
        return 0;
    return send_text(connection);
}

static void receive(Connection *connection, const void *bytes, size_t size)
{
    Buffer *command = &connection->command;
    Channel *channel = connection->channel;
    if (command->size + size > COMMAND_BYTES_MAX) {
        refuse_size(connection);
        return;
    }
    buffer_add(command, bytes, size);
    if (!lws_is_final_fragment(connection->wsi))
        return;
    /* libwebsockets misses a character that an empty last fragment leaves unfinished. */
    json_auto_t *text = json_stringn(command->bytes, command->size);
    if (!text && !lws_frame_is_binary(connection->wsi)) {
        connection_close(connection, LWS_CLOSE_STATUS_INVALID_PAYLOAD, "the text is not UTF-8");
    } else if (channel->receive) {
        channel->receive(channel, command->bytes, command->size);
        connection->held = true;
    }
    command->size = 0;
}

int connection_on_event(struct lws *wsi, enum lws_callback_reasons reason, const void *bytes,
                        size_t size)
{
    Connection *connection = lws_get_opaque_user_data(wsi);
    if (!connection)
        return 0;
    connection->stirred = true;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
        return establish(connection);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return on_writable(connection);
    case LWS_CALLBACK_RECEIVE:
        /* While it closes, libwebsockets reads the socket by itself. */
        if (connection->passing)
            receive(connection, bytes, size);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(wsi, NULL);
        connection->wsi = NULL;
        return 0;
    default:
        return 0;
    }
}

bool connection_wants_bytes(const Connection *connection)
{
    return connection->established && !connection->closing && !connection->hung_up &&
           intake_next(&connection->intake).kind == FRAME_INCOMPLETE;
}

void connection_read(Connection *connection)
{
    connection->stirred = true;
    if (connection_wants_bytes(connection) && !intake_read(&connection->intake))
        connection->hung_up = true;
}

/* Gives true once the last command has been obeyed. */
static bool obey(Connection *connection)
{
    if (connection->held)
        connection->held = !connection->channel->obey(connection->channel);
    return !connection->held;
}

static void pass(Connection *connection, ClientFrame frame)
{
    connection->wants_turn = connection->has_turn = false;
    connection->passing = true;
    if (!intake_pass(&connection->intake, frame, &connection->wsi))
        drop(connection);
    connection->passing = false;
    connection->closing |=
        frame.kind == FRAME_CLOSE || !connection->wsi || lws_get_close_length(connection->wsi) > 0;
}

/* Gives false if the next frame cannot be passed on now. */
static bool take_frame(Connection *connection)
{
    if (!connection->wsi || connection->closing || !obey(connection))
        return false;
    const ClientFrame frame = intake_next(&connection->intake);
    switch (frame.kind) {
    case FRAME_INCOMPLETE:
        if (connection->hung_up)
            drop(connection);
        return false;
    case FRAME_UNMASKED:
        connection_close(connection, LWS_CLOSE_STATUS_PROTOCOL_ERR, "a frame is not masked");
        return false;
    case FRAME_BAD_LENGTH:
        connection_close(connection, LWS_CLOSE_STATUS_PROTOCOL_ERR,
                         "a control frame has a wrong length");
        return false;
    case FRAME_TOO_LARGE:
        refuse_size(connection);
        return false;
    case FRAME_PONG:
        intake_skip(&connection->intake, frame);
        confirm_alive(connection);
        return true;
    case FRAME_PING:
    case FRAME_CLOSE:
        connection->wants_turn = true;
        if (!connection->has_turn)
            return false;
        break;
    case FRAME_PLAIN:
        break;
    }
    pass(connection, frame);
    return true;
}

void connection_salvage(Connection *connection)
{
    while (take_frame(connection))
        continue;
}

static void come_back_by(Connection *connection, double due)
{
    connection->due = connection->due > 0 ? fmin(connection->due, due) : due;
}

static void add_heartbeat(Connection *connection)
{
    const double due = connection->sent_at + connection->channel->heartbeat_seconds;
    if (clock_now() < due)
        come_back_by(connection, due);
    else
        buffer_add_text(&connection->out, "{\"type\":\"heartbeat\"}");
}

static void ask_channel(Connection *connection)
{
    Channel *channel = connection->channel;
    if (connection->offer != OFFER_WORK)
        connection->offer = channel->next(channel, &connection->out, &connection->due);
    if (!has_text(connection) && channel->heartbeat_seconds > 0)
        add_heartbeat(connection);

    /* The client waits for the service, so it has not stalled. */
    if (!has_text(connection) && connection->held) {
        confirm_alive(connection);
        come_back_by(connection, connection->confirmed_at + CONFIRM_EVERY_SECONDS);
    }
}

void connection_advance(Connection *connection)
{
    int taken = 0;
    while (connection->established && taken < FRAMES_PER_TURN && take_frame(connection))
        taken++;
    connection->stirred = taken == FRAMES_PER_TURN;
    connection->due = 0;
    if (!connection->established || !connection->wsi || connection->closing)
        return;
    if (!has_text(connection))
        ask_channel(connection);
    if (has_text(connection) || connection->wants_turn)
        lws_callback_on_writable(connection->wsi);
}
