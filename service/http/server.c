#include "service/http/server.h"

#include "service/base/clock.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/http/conditions.h"
#include "service/http/metrics.h"
#include "service/http/target.h"
#include "service/http/websocket.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double DRAIN_SECONDS = 3;

/* A client may close its sending side and still read. Its work is called off only if it is slow. */
static const double HALF_CLOSED_SECONDS = 0.25;

enum { DISCARDED_BYTES_MAX = 256 << 20, WORKERS_PER_PROCESSOR = 4 };

struct Server {
    Service *service;
    Access access;
    struct MHD_Daemon *daemon;
    int listener;
    Peers *peers;
    Semaphore turns[ROUTES_MAX]; /* Each route has its own, so costly ones hold up no other. */
    atomic_bool draining;
    double drain_deadline;
    _Atomic int64_t streams;

    pthread_mutex_t lock;
    pthread_cond_t answered;
    int under_way;
};

/* One request, from its headers to its reply. */
typedef struct Exchange {
    Request request;
    const Route *route;
    double started, received; /* When its headers came, and when its body had. */
    int64_t discarded;        /* Bytes of a body that is refused. */
    char method[16];
    bool is_stream, answered;
} Exchange;

static void count_under_way(Server *server, int change)
{
    LOCK_SCOPE(&server->lock);
    server->under_way += change;
    pthread_cond_signal(&server->answered);
}

static void drop_body(Request *request)
{
    peer_hold(request->peer, 0);
    buffer_free(&request->body);
}

static Reply answer_preflight(void)
{
    Reply reply = reply_empty();
    reply_header(&reply, "Access-Control-Allow-Methods", "GET, PUT, POST, DELETE");
    reply_header(&reply, "Access-Control-Allow-Headers",
                 "Authorization, Content-Type, If-Match, If-None-Match");
    reply_header(&reply, "Access-Control-Max-Age", "600");
    return reply;
}

static int64_t declared_size(const Request *request)
{
    const char *length = request_header(request, "Content-Length");
    return length ? strtoll(length, NULL, 10) : 0;
}

/* Makes every check that needs only the headers. */
static void screen(Server *server, Exchange *exchange, const char *version)
{
    Request *request = &exchange->request;
    const char *method = exchange->method;
    if (!peer_is_admitted(request->peer)) {
        request_refuse(request, reply_past_limit(LIMIT_CONNECTIONS));
        reply_header(&request->refusal, "Connection", "close");
    }
    request_refuse(request, access_check_site(&server->access, request));
    if (atomic_load(&server->draining))
        request_refuse(request, reply_stopping());
    if (strcmp(method, "OPTIONS") == 0 && access_allowed_origin(&server->access, request))
        request_refuse(request, answer_preflight());
    if (request_failed(request) || !(exchange->route = route_find(request, method)))
        return;

    const Reply unauthorised = access_check_token(&server->access, request, exchange->route);
    if (unauthorised.status) {
        reply_free(&request->refusal);
        request->refusal = unauthorised;
    }
    if (exchange->route->flags & ROUTE_WEBSOCKET) {
        request_refuse(request, websocket_check(request, method, version));
        exchange->is_stream = !request_failed(request);
    }
    if (exchange->is_stream && ++server->streams > limit_value(LIMIT_STREAMS))
        request_refuse(request, reply_past_limit(LIMIT_STREAMS));
    if (declared_size(request) > limit_value(LIMIT_BODY_BYTES))
        request_refuse(request, reply_past_limit(LIMIT_BODY_BYTES));
}

/* libmicrohttpd cannot answer in the middle of a body, so a refused one is read and dropped. */
static enum MHD_Result take_body(Exchange *exchange, const char *bytes, size_t size)
{
    Request *request = &exchange->request;
    if ((int64_t)(request->body.size + size) > limit_value(LIMIT_BODY_BYTES))
        request_refuse(request, reply_past_limit(LIMIT_BODY_BYTES));
    else if (!peer_try_hold(request->peer, request->body.size + size))
        request_refuse(request, reply_past_limit(LIMIT_TRANSIT_BYTES));

    if (request_failed(request)) {
        drop_body(request);
        exchange->discarded += (int64_t)size;
    } else {
        buffer_add(&request->body, bytes, size);
    }
    return exchange->discarded <= DISCARDED_BYTES_MAX ? MHD_YES : MHD_NO;
}

static bool client_is_there(void *context)
{
    const Exchange *exchange = context;
    struct pollfd client = {.fd = peer_socket(exchange->request.peer), .events = POLLRDHUP};
    return clock_now() < exchange->received + HALF_CLOSED_SECONDS || poll(&client, 1, 0) <= 0;
}

/* Every route runs here, so none is without a budget. What stopped work gives may look like an
 * answer or like a mistake of the client's, and is neither. */
static Reply answer_within_budget(Exchange *exchange)
{
    Request *request = &exchange->request;
    Budget budget = {.wanted = client_is_there, .context = exchange};
    budget_enter(&budget);
    Reply reply = conditions_answer(exchange->route, request);
    /* A slow client must not keep this memory in use. */
    region_free(&request->region);
    json_decref(request->document);
    request->document = NULL;
    if (budget_leave(&budget))
        return reply;
    reply_free(&reply);
    return reply_spent(&budget);
}

static Reply answer(Server *server, Exchange *exchange)
{
    Request *request = &exchange->request;
    if (request_failed(request))
        return request_failure(request);
    request->turns = &server->turns[exchange->route - ROUTES];
    Semaphore *semaphore =
        exchange->route->flags & (ROUTE_WORKS | ROUTE_LOADS) ? request->turns : NULL;
    exchange->received = clock_now();
    if (semaphore && !semaphore_acquire(semaphore))
        return reply_past_limit(LIMIT_QUEUE);

    buffer_add_text(&request->body, "");
    const Reply reply = answer_within_budget(exchange);
    if (semaphore)
        semaphore_release(semaphore);
    return reply;
}

static struct MHD_Response *create_response(Request *request, Reply *reply)
{
    if (reply->status == MHD_HTTP_SWITCHING_PROTOCOLS)
        return websocket_accept(request);
    struct MHD_Response *response = MHD_create_response_from_buffer(
        reply->body.size, reply->body.bytes,
        reply->body.capacity ? MHD_RESPMEM_MUST_FREE : MHD_RESPMEM_PERSISTENT);
    if (response)
        reply->body = (Buffer){0};
    return response;
}

static void add_headers(const Server *server, const Request *request, const Reply *reply,
                        struct MHD_Response *response)
{
    if (reply->type)
        MHD_add_response_header(response, "Content-Type", reply->type);
    for (int i = 0; i < REPLY_HEADERS_MAX && reply->headers[i].name; i++)
        MHD_add_response_header(response, reply->headers[i].name, reply->headers[i].value);
    if (!MHD_get_response_header(response, "Cache-Control"))
        MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");

    MHD_add_response_header(response, "Vary", "Origin");
    const char *origin = access_allowed_origin(&server->access, request);
    if (origin) {
        MHD_add_response_header(response, "Access-Control-Allow-Origin", origin);
        MHD_add_response_header(response, "Access-Control-Expose-Headers",
                                "ETag, Location, Retry-After");
    }
}

/* A reply past the limit on bytes in transit becomes an error, unless the request has changed
 * something. */
static Reply put_in_transit(const Exchange *exchange, Reply reply)
{
    Peer *peer = exchange->request.peer;
    const size_t size = reply.body.capacity ? reply.body.size : 0;
    const bool only_reads =
        reply.status == MHD_HTTP_OK &&
        (strcmp(exchange->route->method, "GET") == 0 || exchange->route->answer == create_preview);
    if (!only_reads) {
        peer_hold(peer, size);
    } else if (!peer_try_hold(peer, size)) {
        reply_free(&reply);
        return reply_past_limit(LIMIT_TRANSIT_BYTES);
    }
    return reply;
}

/* The log leaves out the query, which may hold a WebSocket's token. */
static void log_request(const Exchange *exchange, const char *outcome)
{
    log_line("%s %.400s %s %.1fms", exchange->method, exchange->request.path, outcome,
             (clock_now() - exchange->started) * 1000);
}

static enum MHD_Result respond(Server *server, Exchange *exchange)
{
    Request *request = &exchange->request;
    peer_serve(request->peer);
    Reply reply = answer(server, exchange);
    drop_body(request);
    reply = put_in_transit(exchange, reply);
    peer_await(request->peer);

    char outcome[48];
    snprintf(outcome, sizeof outcome, "%u %zuB", reply.status, reply.body.size);
    log_request(exchange, outcome);
    metrics_count(exchange->route, reply.status, clock_now() - exchange->started);
    exchange->answered = true;

    struct MHD_Response *response = memory_check(create_response(request, &reply));
    add_headers(server, request, &reply, response);
    const enum MHD_Result queued = MHD_queue_response(request->connection, reply.status, response);
    MHD_destroy_response(response);
    reply_free(&reply);
    return queued;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **state)
{
    Server *server = context;
    Exchange *exchange = *state;
    if (exchange && *upload_size > 0) {
        const size_t size = *upload_size;
        *upload_size = 0;
        return take_body(exchange, upload, size);
    }
    if (exchange)
        return respond(server, exchange);

    *state = exchange = ALLOCATE(Exchange);
    exchange->started = clock_now();
    snprintf(exchange->method, sizeof exchange->method, "%s", method);
    exchange->request =
        (Request){.service = server->service,
                  .token_required = server->access.token != NULL,
                  .all_turns = server->turns,
                  .connection = connection,
                  .peer = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
                              ->socket_context};
    target_read(&exchange->request, path, version);
    peer_await(exchange->request.peer);
    count_under_way(server, 1);
    screen(server, exchange, version);

    /* A client that is already sending its body would miss an early answer. */
    const Request *request = &exchange->request;
    if (request_failed(request) &&
        (request_header(request, "Expect") || declared_size(request) > DISCARDED_BYTES_MAX))
        return respond(server, exchange);
    return MHD_YES;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason)
{
    (void)connection, (void)reason;
    Exchange *exchange = *state;
    if (!exchange)
        return;
    Server *server = context;
    server->streams -= exchange->is_stream;
    if (!exchange->answered)
        log_request(exchange, "dropped");
    drop_body(&exchange->request);
    peer_await(exchange->request.peer);
    request_free(&exchange->request);
    count_under_way(server, -1);
    free(exchange);
    *state = NULL;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **peer,
                          enum MHD_ConnectionNotificationCode code)
{
    const Server *server = context;
    if (code == MHD_CONNECTION_NOTIFY_STARTED)
        *peer = peer_arrive(
            server->peers,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    else
        peer_leave(*peer);
}

static size_t keep_escapes(void *context, struct MHD_Connection *connection, char *text)
{
    (void)context, (void)connection;
    return strlen(text);
}

Server *server_start(Service *service, Access access, int listener)
{
    Server *server = ALLOCATE(Server);
    server->service = service;
    server->access = access;
    server->listener = listener;
    server->peers = peers_start();
    const int width = WORKERS_PER_PROCESSOR * threads_available();
    for (int i = 0; i < ROUTES_MAX; i++)
        semaphore_init(&server->turns[i], width,
                       ROUTES[i].flags & ROUTE_WORKS ? limit_value(LIMIT_QUEUE) : INT64_MAX);
    pthread_mutex_init(&server->lock, NULL);
    pthread_cond_init(&server->answered, NULL);

    const unsigned connections = (unsigned)limit_value(LIMIT_CONNECTIONS) + PEERS_TURNED_AWAY_MAX;
    server->daemon = MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION |
                                          MHD_USE_ITC | MHD_ALLOW_UPGRADE,
                                      0, NULL, NULL, on_request, server,                   //
                                      MHD_OPTION_LISTEN_SOCKET, listener,                  //
                                      MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,   //
                                      MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, NULL,    //
                                      MHD_OPTION_NOTIFY_CONNECTION, on_connection, server, //
                                      MHD_OPTION_CONNECTION_LIMIT, connections,            //
                                      MHD_OPTION_END);
    if (server->daemon)
        return server;
    peers_stop(server->peers);
    free(server);
    return NULL;
}

void server_turn_away(Server *server)
{
    atomic_store(&server->draining, true);
    server->drain_deadline = clock_now() + DRAIN_SECONDS;
    MHD_quiesce_daemon(server->daemon);
    shutdown(server->listener, SHUT_RDWR); /* It stays open until the daemon stops. */
}

void server_stop(Server *server)
{
    const double deadline = server->drain_deadline;
    pthread_mutex_lock(&server->lock);
    while (server->under_way > 0 && clock_wait(&server->answered, &server->lock, deadline))
        continue;
    pthread_mutex_unlock(&server->lock);
    MHD_stop_daemon(server->daemon);
    peers_stop(server->peers);
    close(server->listener);
    free(server);
}
