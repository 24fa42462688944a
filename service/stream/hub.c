#include "service/stream/hub.h"

#include "service/base/clock.h"
#include "service/base/limits.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <fcntl.h>
#include <libwebsockets.h>
#include <math.h>
#include <netinet/tcp.h>
#include <stdatomic.h>
#include <sys/queue.h>
#include <sys/timerfd.h>

static const double CLOSING_SECONDS = 1;

/* This limits the unsent bytes that the kernel holds for a stream. By default it holds megabytes,
 * and the answer to a `pause` or a ping would wait behind them. */
static const int UNSENT_BYTES_MAX = 128 << 10;

typedef struct Connection {
    Hub *hub;
    Channel *channel;
    int socket;
    pthread_cond_t done; /* Signals `dismissed`, under the hub's lock. */
    bool dismissed;
    struct lws *wsi;
    int handshake_end; /* Our end of the socket pair, until the handshake is done. */
    bool established;
    Buffer out; /* LWS_PRE bytes for libwebsockets, then the message that waits, if any. */
    Buffer in;
    double due; /* When to ask the channel again, or 0. */
    double confirmed_at, sent_at;
    LIST_ENTRY(Connection) link;
} Connection;

struct Hub {
    Threads thread;
    lws_retry_bo_t pings;
    atomic_bool woken, stopping, quitting;

    /* Only the hub's thread uses these. */
    LIST_HEAD(, Connection) connections;
    int timer;
    double timer_due;

    pthread_mutex_t lock;
    pthread_cond_t emptied;
    struct lws_context *context;
    LIST_HEAD(, Connection) arrivals;
    int count;
};

static void dismiss(Connection *connection)
{
    Hub *hub = connection->hub;
    LOCK_SCOPE(&hub->lock);
    connection->dismissed = true;
    pthread_cond_signal(&connection->done);
    hub->count--;
    pthread_cond_signal(&hub->emptied);
}

static bool has_message(const Connection *connection)
{
    return connection->out.size > LWS_PRE;
}

/* One timerfd serves every stream. libwebsockets 4.1 spins through the last millisecond before each
 * of its own timers, which for some dozens of streams is all the time. */
static void set_timer(Hub *hub, double due)
{
    const int64_t milliseconds = (int64_t)ceil(due * 1000);
    if ((double)milliseconds / 1000 >= hub->timer_due)
        return;
    hub->timer_due = (double)milliseconds / 1000;
    const struct itimerspec when = {
        .it_value = {milliseconds / 1000, milliseconds % 1000 * 1000000}};
    timerfd_settime(hub->timer, TFD_TIMER_ABSTIME, &when, NULL);
}

/* Adds a heartbeat if one is due. Otherwise it schedules the connection for the next one. */
static bool add_heartbeat(Connection *connection)
{
    if (connection->channel->heartbeat_seconds == 0)
        return false;
    const double due = connection->sent_at + connection->channel->heartbeat_seconds;
    if (clock_now() < due) {
        connection->due = connection->due > 0 ? fmin(connection->due, due) : due;
        return false;
    }
    buffer_add_text(&connection->out, "{\"type\":\"heartbeat\"}");
    return true;
}

static void pump(Connection *connection)
{
    if (!connection->established || has_message(connection))
        return;
    connection->due = 0;
    if (connection->channel->next(connection->channel, &connection->out, &connection->due) ||
        add_heartbeat(connection) || atomic_load(&connection->hub->stopping))
        lws_callback_on_writable(connection->wsi);
    else if (connection->due > 0)
        set_timer(connection->hub, connection->due);
}

static void on_timer(Hub *hub)
{
    uint64_t times;
    if (read(hub->timer, &times, sizeof times) != sizeof times)
        return;
    hub->timer_due = INFINITY;
    const double now = clock_now();
    for (Connection *connection = LIST_FIRST(&hub->connections); connection;
         connection = LIST_NEXT(connection, link)) {
        if (connection->due > now)
            set_timer(hub, connection->due);
        else if (connection->due > 0)
            pump(connection);
    }
}

/* libwebsockets cannot adopt a socket whose handshake is done. So it gets a handshake on a socket
 * pair, and the client's socket then replaces its end of the pair. */
static void admit(Hub *hub, Connection *connection)
{
    static const char handshake[] = "GET / HTTP/1.1\r\nHost: spar\r\nConnection: Upgrade\r\n"
                                    "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) == 0) {
        connection->handshake_end = pair[0];
        if (write(pair[0], handshake, sizeof handshake - 1) == sizeof handshake - 1)
            connection->wsi = lws_adopt_socket(hub->context, pair[1]);
        else
            close(pair[1]);
    }
    if (!connection->wsi) {
        dismiss(connection);
        return;
    }
    lws_set_opaque_user_data(connection->wsi, connection);
    LIST_INSERT_HEAD(&hub->connections, connection, link);
}

static int establish(Connection *connection)
{
    const int socket = connection->socket;
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &UNSENT_BYTES_MAX, sizeof UNSENT_BYTES_MAX);
    if (fcntl(socket, F_SETFL, O_NONBLOCK) < 0 ||
        dup3(socket, lws_get_socket_fd(connection->wsi), O_CLOEXEC) < 0)
        return -1;
    close(connection->handshake_end);
    connection->handshake_end = -1;
    connection->established = true;
    pump(connection);
    return 0;
}

static Connection *next_arrival(Hub *hub)
{
    LOCK_SCOPE(&hub->lock);
    Connection *connection = LIST_FIRST(&hub->arrivals);
    if (connection)
        LIST_REMOVE(connection, link);
    return connection;
}

static void wake_up(Hub *hub)
{
    atomic_store(&hub->woken, false);
    for (Connection *connection; (connection = next_arrival(hub));)
        admit(hub, connection);
    for (Connection *connection = LIST_FIRST(&hub->connections); connection;
         connection = LIST_NEXT(connection, link))
        pump(connection);
}

static int close_with(Connection *connection, enum lws_close_status status, const char *reason)
{
    lws_close_reason(connection->wsi, status, (unsigned char *)reason, strlen(reason));
    return -1;
}

/* libwebsockets counts only a pong as a sign of life, and a slow reader's pongs come late. So a
 * successful write counts too. */
static void confirm_alive(Connection *connection)
{
    const double now = clock_now();
    if (now > connection->confirmed_at + connection->hub->pings.secs_since_valid_ping) {
        lws_validity_confirmed(connection->wsi);
        connection->confirmed_at = now;
    }
}

static int send_message(Connection *connection)
{
    if (atomic_load(&connection->hub->stopping))
        return close_with(connection, LWS_CLOSE_STATUS_GOINGAWAY, "the service is stopping");
    if (has_message(connection)) {
        Buffer *out = &connection->out;
        if (lws_write(connection->wsi, (unsigned char *)out->bytes + LWS_PRE, out->size - LWS_PRE,
                      LWS_WRITE_TEXT) < 0)
            return -1;
        out->size = LWS_PRE;
        connection->sent_at = clock_now();
        confirm_alive(connection);
    }
    pump(connection);
    return 0;
}

static int receive(Connection *connection, const void *bytes, size_t size)
{
    Buffer *in = &connection->in;
    if (in->size + size > HUB_COMMAND_BYTES_MAX)
        return close_with(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE,
                          "the limit is 4096 bytes in a command");
    buffer_add(in, bytes, size);
    if (!lws_is_final_fragment(connection->wsi))
        return 0;
    if (connection->channel->receive)
        connection->channel->receive(connection->channel, in->bytes, in->size);
    in->size = 0;
    pump(connection);
    return 0;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    if (reason == LWS_CALLBACK_EVENT_WAIT_CANCELLED) {
        wake_up(lws_context_user(lws_get_context(wsi)));
        return 0;
    }
    if (reason == LWS_CALLBACK_RAW_RX_FILE) {
        on_timer(lws_context_user(lws_get_context(wsi)));
        return 0;
    }
    Connection *connection = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!connection)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
        return establish(connection);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return send_message(connection);
    case LWS_CALLBACK_RECEIVE:
        return receive(connection, in, size);
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(wsi, NULL);
        LIST_REMOVE(connection, link);
        dismiss(connection);
        return 0;
    default:
        return 0;
    }
}

static void *serve(void *context)
{
    Hub *hub = context;
    while (!atomic_load(&hub->quitting) && lws_service(hub->context, 0) >= 0)
        continue;
    return NULL;
}

/* Pings keep proxies from closing a quiet stream, and find clients that have vanished. */
static lws_retry_bo_t choose_pings(void)
{
    const double seconds = fmin((double)limit_value(LIMIT_STALL_SECONDS), UINT16_MAX);
    return (lws_retry_bo_t){.secs_since_valid_ping = (uint16_t)ceil(fmin(seconds / 4, 30)),
                            .secs_since_valid_hangup = (uint16_t)fmax(seconds, 2)};
}

static void log_error(int level, const char *line)
{
    (void)level;
    log_line("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

/* libwebsockets adopts the timer's descriptor, and closes it. */
static bool add_timer(Hub *hub)
{
    hub->timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    hub->timer_due = INFINITY;
    return hub->timer >= 0 &&
           lws_adopt_descriptor_vhost(lws_get_vhost_by_name(hub->context, "spar"),
                                      LWS_ADOPT_RAW_FILE_DESC,
                                      (lws_sock_file_fd_type){.filefd = hub->timer}, "spar", NULL);
}

Hub *hub_start(void)
{
    static const struct lws_protocols protocols[] = {
        {.name = "spar", .callback = on_event, .tx_packet_size = 1 << 16}, {0}};
    Hub *hub = ALLOCATE(Hub);
    pthread_mutex_init(&hub->lock, NULL);
    pthread_cond_init(&hub->emptied, NULL);

    hub->pings = choose_pings();
    lws_set_log_level(LLL_ERR, log_error);
    const struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .vhost_name = "spar",
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_VALIDATE_UTF8,
        .retry_and_idle_policy = &hub->pings,
        .user = hub,
        .uid = -1,
        .gid = -1,
    };
    hub->context = lws_create_context(&settings);
    if (!hub->context || !add_timer(hub)) {
        if (hub->context)
            lws_context_destroy(hub->context);
        free(hub);
        return NULL;
    }
    hub->thread = threads_start(1, serve, hub);
    return hub;
}

void hub_stop(Hub *hub)
{
    const double deadline = clock_now() + CLOSING_SECONDS;
    struct lws_context *context = hub->context;
    pthread_mutex_lock(&hub->lock);
    atomic_store(&hub->stopping, true);
    lws_cancel_service(context);
    while (hub->count > 0 && clock_wait(&hub->emptied, &hub->lock, deadline))
        continue;
    atomic_store(&hub->quitting, true);
    lws_cancel_service(context);
    pthread_mutex_unlock(&hub->lock);

    threads_join(&hub->thread);
    for (Connection *connection; (connection = next_arrival(hub));)
        dismiss(connection);
    lws_context_destroy(context);
}

void hub_free(Hub *hub)
{
    free(hub);
}

void hub_carry(Hub *hub, Channel *channel, int socket)
{
    static const char room[LWS_PRE];
    Connection *connection = ALLOCATE(Connection);
    *connection = (Connection){.hub = hub,
                               .channel = channel,
                               .socket = socket,
                               .done = PTHREAD_COND_INITIALIZER,
                               .handshake_end = -1};
    buffer_add(&connection->out, room, sizeof room);

    pthread_mutex_lock(&hub->lock);
    if (!atomic_load(&hub->stopping)) {
        hub->count++;
        LIST_INSERT_HEAD(&hub->arrivals, connection, link);
        lws_cancel_service(hub->context);
        while (!connection->dismissed)
            pthread_cond_wait(&connection->done, &hub->lock);
    }
    pthread_mutex_unlock(&hub->lock);

    channel->close(channel);
    if (connection->handshake_end >= 0)
        close(connection->handshake_end);
    buffer_free(&connection->out);
    buffer_free(&connection->in);
    free(connection);
}

void hub_wake(Hub *hub)
{
    if (atomic_exchange(&hub->woken, true))
        return;
    LOCK_SCOPE(&hub->lock);
    if (!atomic_load(&hub->quitting))
        lws_cancel_service(hub->context);
}

int hub_count(Hub *hub)
{
    LOCK_SCOPE(&hub->lock);
    return hub->count;
}
