#include "service/stream/hub.h"

#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/base/limits.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/stream/connection.h"

#include <math.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/queue.h>
#include <sys/timerfd.h>

enum { EVENTS_PER_ROUND = 64, CLOSE_STATUS_TRY_AGAIN_LATER = 1013 };

#define STOPPING "the service is stopping"

static const double CLOSING_SECONDS = 1;

/* A guest is a thread that waits in hub_carry, with its WebSocket. */
typedef struct Guest {
    Channel *channel;
    int socket;
    LIST_ENTRY(Guest) link;

    /* Only the hub's thread uses these. */
    Connection connection;
    bool listened_to; /* The poller will report the socket's next bytes. */
    bool asked;       /* The hub has asked for work, and has yet to see that it is done. */

    pthread_cond_t called; /* Signals these two, under the hub's lock. */
    atomic_bool working;
    atomic_bool dismissed;

    /* These are set before `working` ends, if the work was stopped. */
    enum lws_close_status stop_status;
    LimitWords stop_reason;
} Guest;

struct Hub {
    Threads thread;
    lws_retry_bo_t pings;
    atomic_bool woken, stopping, quitting;

    /* Only the hub's thread uses these. */
    LIST_HEAD(, Guest) guests;
    int poller; /* Watches the timer and the guests' sockets. libwebsockets watches it in turn. */
    int timer;
    double timer_due;

    pthread_mutex_t lock;
    pthread_cond_t emptied;
    struct lws_context *context;
    LIST_HEAD(, Guest) arrivals;
    int count;
};

static void dismiss(Hub *hub, Guest *guest)
{
    LOCK_SCOPE(&hub->lock);
    guest->dismissed = true;
    pthread_cond_signal(&guest->called);
    hub->count--;
    pthread_cond_signal(&hub->emptied);
}

static Guest *next_arrival(Hub *hub)
{
    LOCK_SCOPE(&hub->lock);
    Guest *guest = LIST_FIRST(&hub->arrivals);
    if (guest)
        LIST_REMOVE(guest, link);
    return guest;
}

static void admit(Hub *hub, Guest *guest)
{
    struct epoll_event event = {EPOLLONESHOT, {.ptr = guest}};
    if (epoll_ctl(hub->poller, EPOLL_CTL_ADD, guest->socket, &event) != 0) {
        dismiss(hub, guest);
        return;
    }
    connection_open(&guest->connection, hub->context, guest->socket, guest->channel);
    LIST_INSERT_HEAD(&hub->guests, guest, link);
}

static void see_off(Hub *hub, Guest *guest)
{
    LIST_REMOVE(guest, link);
    connection_free(&guest->connection);
    dismiss(hub, guest);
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

static void read_poller(Hub *hub)
{
    struct epoll_event events[EVENTS_PER_ROUND];
    const int count = epoll_wait(hub->poller, events, EVENTS_PER_ROUND, 0);
    for (int i = 0; i < count; i++) {
        Guest *guest = events[i].data.ptr;
        uint64_t times;
        if (guest) {
            guest->listened_to = false;
            connection_read(&guest->connection);
            if (events[i].events & EPOLLHUP && guest->connection.established)
                connection_salvage(&guest->connection);
        } else if (read(hub->timer, &times, sizeof times) == sizeof times) {
            hub->timer_due = INFINITY;
        }
    }
}

static void ask_for_work(Hub *hub, Guest *guest)
{
    guest->asked = true;
    LOCK_SCOPE(&hub->lock);
    atomic_store(&guest->working, true);
    pthread_cond_signal(&guest->called);
}

static void attend(Hub *hub, Guest *guest)
{
    Connection *connection = &guest->connection;
    if (guest->asked && !atomic_load(&guest->working)) {
        guest->asked = false;
        connection->offer = OFFER_NOTHING;
        if (guest->stop_status)
            connection_close(connection, guest->stop_status, guest->stop_reason.text);
    }
    if (atomic_load(&hub->stopping))
        connection_close(connection, LWS_CLOSE_STATUS_GOINGAWAY, STOPPING);
    connection_advance(connection);

    if (connection->offer == OFFER_WORK && !guest->asked)
        ask_for_work(hub, guest);
    if (!guest->listened_to && connection_wants_bytes(connection)) {
        guest->listened_to = true;
        epoll_ctl(hub->poller, EPOLL_CTL_MOD, guest->socket,
                  &(struct epoll_event){EPOLLIN | EPOLLONESHOT, {.ptr = guest}});
    }
}

/* Gives each guest that needs it one short turn. */
static void make_round(Hub *hub)
{
    const bool woken = atomic_exchange(&hub->woken, false);
    for (Guest *guest; woken && (guest = next_arrival(hub));)
        admit(hub, guest);

    const double now = clock_now();
    double due = INFINITY;
    bool unfinished = false;
    for (Guest *guest = LIST_FIRST(&hub->guests), *next; guest; guest = next) {
        next = LIST_NEXT(guest, link);
        const Connection *connection = &guest->connection;
        if (woken || connection->stirred || (connection->due > 0 && connection->due <= now))
            attend(hub, guest);
        unfinished |= connection->stirred;
        due = connection->due > 0 ? fmin(due, connection->due) : due;
        if (!connection->wsi) {
            epoll_ctl(hub->poller, EPOLL_CTL_DEL, guest->socket, NULL);
            see_off(hub, guest);
        }
    }
    if (unfinished)
        lws_cancel_service(hub->context);
    if (isfinite(due))
        set_timer(hub, due);
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    if (reason == LWS_CALLBACK_RAW_RX_FILE)
        read_poller(lws_context_user(lws_get_context(wsi)));
    return wsi ? connection_on_event(wsi, reason, in, size) : 0;
}

static void *serve(void *context)
{
    Hub *hub = context;
    while (!atomic_load(&hub->quitting) && lws_service(hub->context, 0) >= 0)
        make_round(hub);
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

/* libwebsockets adopts the poller's descriptor, and closes it. */
static bool add_poller(Hub *hub)
{
    hub->poller = epoll_create1(EPOLL_CLOEXEC);
    hub->timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    hub->timer_due = INFINITY;
    struct epoll_event event = {EPOLLIN, {.ptr = NULL}};
    return epoll_ctl(hub->poller, EPOLL_CTL_ADD, hub->timer, &event) == 0 &&
           lws_adopt_descriptor_vhost(lws_get_vhost_by_name(hub->context, "spar"),
                                      LWS_ADOPT_RAW_FILE_DESC,
                                      (lws_sock_file_fd_type){.filefd = hub->poller}, "spar", NULL);
}

Hub *hub_start(void)
{
    static const struct lws_protocols protocols[] = {
        {.name = "spar", .callback = on_event, .tx_packet_size = 2 * CHANNEL_PART_BYTES}, {0}};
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
        .pt_serv_buf_size = 2 * COMMAND_BYTES_MAX, /* One read takes a frame and its header. */
        .user = hub,
        .uid = -1,
        .gid = -1,
    };
    hub->context = lws_create_context(&settings);
    if (!hub->context || !add_poller(hub)) {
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
    atomic_store(&hub->woken, true);
    lws_cancel_service(context);
    while (hub->count > 0 && clock_wait(&hub->emptied, &hub->lock, deadline))
        continue;
    atomic_store(&hub->quitting, true);
    lws_cancel_service(context);
    pthread_mutex_unlock(&hub->lock);

    threads_join(&hub->thread);
    lws_context_destroy(context);
    close(hub->timer);
    for (Guest *guest; (guest = next_arrival(hub));)
        dismiss(hub, guest);
    while (!LIST_EMPTY(&hub->guests))
        see_off(hub, LIST_FIRST(&hub->guests));
}

void hub_free(Hub *hub)
{
    free(hub);
}

static bool arrive(Hub *hub, Guest *guest)
{
    LOCK_SCOPE(&hub->lock);
    if (atomic_load(&hub->stopping))
        return false;
    hub->count++;
    LIST_INSERT_HEAD(&hub->arrivals, guest, link);
    atomic_store(&hub->woken, true);
    lws_cancel_service(hub->context);
    return true;
}

/* Gives false once the guest is dismissed. Work that a channel has asked for is always done. */
static bool await_work(Hub *hub, Guest *guest)
{
    LOCK_SCOPE(&hub->lock);
    while (!atomic_load(&guest->working) && !guest->dismissed)
        pthread_cond_wait(&guest->called, &hub->lock);
    return atomic_load(&guest->working);
}

static bool is_present(void *guest)
{
    return !atomic_load(&((Guest *)guest)->dismissed);
}

/* A stream that lacks a message cannot go on, so stopped work closes it. */
static void work_within_budget(Guest *guest)
{
    Budget budget = {.wanted = is_present, .context = guest};
    budget_enter(&budget);
    guest->channel->work(guest->channel);
    if (budget_leave(&budget))
        return;
    guest->stop_reason = budget.met ? limit_words(budget.met) : (LimitWords){STOPPING};
    guest->stop_status = !budget.met                ? LWS_CLOSE_STATUS_GOINGAWAY
                         : limit_passes(budget.met) ? CLOSE_STATUS_TRY_AGAIN_LATER
                                                    : LWS_CLOSE_STATUS_POLICY_VIOLATION;
}

void hub_carry(Hub *hub, Channel *channel, int socket)
{
    Guest guest = {.channel = channel, .socket = socket, .called = PTHREAD_COND_INITIALIZER};
    const bool arrived = arrive(hub, &guest);
    while (arrived && await_work(hub, &guest)) {
        work_within_budget(&guest);
        atomic_store(&guest.working, false);
        hub_wake(hub);
    }
    channel->close(channel);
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
