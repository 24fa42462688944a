#include "service/http/server.h"

#include "service/base/clock.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/http/metrics.h"
#include "service/http/websocket.h"
#include "service/jobs/gate.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double DRAIN_SECONDS = 5;

enum { DISCARDED_BYTES_MAX = 256 << 20, SMALL_BODY_BYTES = 256 << 10, WORKERS_PER_PROCESSOR = 4 };

struct Server {
    Service *service;
    Access access;
    struct MHD_Daemon *daemon;
    int listener;
    Gate gate;
    atomic_bool draining, cancel;
    _Atomic int64_t transit_bytes, streams;

    pthread_mutex_t lock;
    pthread_cond_t answered;
    int under_way;
};

/* One request, from its headers to its reply. */
typedef struct Exchange {
    Request request;
    const Route *route;
    double started;
    int64_t in_transit; /* Its share of the server's: the request's body, and then the reply's. */
    int64_t discarded;  /* Bytes of a body that is refused. */
    bool is_stream;
} Exchange;

static void count_under_way(Server *server, int change)
{
    pthread_mutex_lock(&server->lock);
    server->under_way += change;
    pthread_cond_signal(&server->answered);
    pthread_mutex_unlock(&server->lock);
}

static void hold(Server *server, Exchange *exchange, size_t bytes)
{
    server->transit_bytes += (int64_t)bytes - exchange->in_transit;
    exchange->in_transit = (int64_t)bytes;
}

/* Clients that stall with large bodies must not shut out the small ones. */
static bool has_room(const Server *server, const Exchange *exchange, size_t bytes)
{
    return bytes <= SMALL_BODY_BYTES ||
           server->transit_bytes - exchange->in_transit + (int64_t)bytes <=
               limit_value(LIMIT_TRANSIT_BYTES);
}

static void drop_body(Server *server, Exchange *exchange)
{
    hold(server, exchange, 0);
    buffer_free(&exchange->request.body);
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

/* All that the headers decide. */
static void screen(Server *server, Exchange *exchange, const char *method)
{
    Request *request = &exchange->request;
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
        request_refuse(request, websocket_check(request));
        exchange->is_stream = !request_failed(request);
    }
    if (exchange->is_stream && ++server->streams > limit_value(LIMIT_STREAMS))
        request_refuse(request, reply_past_limit(LIMIT_STREAMS));
    if (declared_size(request) > limit_value(LIMIT_BODY_BYTES))
        request_refuse(request, reply_past_limit(LIMIT_BODY_BYTES));
}

/* libmicrohttpd cannot answer in the middle of a body, so a refused one is read and dropped. */
static enum MHD_Result take_body(Server *server, Exchange *exchange, const char *bytes, size_t size)
{
    Request *request = &exchange->request;
    if ((int64_t)(request->body.size + size) > limit_value(LIMIT_BODY_BYTES))
        request_refuse(request, reply_past_limit(LIMIT_BODY_BYTES));
    else if (!has_room(server, exchange, request->body.size + size))
        request_refuse(request, reply_past_limit(LIMIT_TRANSIT_BYTES));

    if (request_failed(request)) {
        drop_body(server, exchange);
        exchange->discarded += (int64_t)size;
    } else {
        buffer_add(&request->body, bytes, size);
        hold(server, exchange, request->body.size);
    }
    return exchange->discarded <= DISCARDED_BYTES_MAX ? MHD_YES : MHD_NO;
}

static Reply answer(Server *server, Exchange *exchange)
{
    Request *request = &exchange->request;
    if (request_failed(request))
        return request_failure(request);
    const bool works = exchange->route->flags & ROUTE_WORKS;
    if (works && !gate_enter(&server->gate))
        return reply_past_limit(LIMIT_QUEUE);

    buffer_add_text(&request->body, "");
    request->budget =
        budget_start(&server->cancel,
                     MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
                         ->connect_fd);
    const Reply reply = exchange->route->answer(request);
    if (works)
        gate_leave(&server->gate);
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

    const char *origin = access_allowed_origin(&server->access, request);
    if (origin) {
        MHD_add_response_header(response, "Access-Control-Allow-Origin", origin);
        MHD_add_response_header(response, "Access-Control-Expose-Headers", "ETag, Location");
        MHD_add_response_header(response, "Vary", "Origin");
    }
}

static enum MHD_Result respond(Server *server, Exchange *exchange, const char *method)
{
    Request *request = &exchange->request;
    Reply reply = answer(server, exchange);
    drop_body(server, exchange);
    const bool only_reads =
        reply.status == MHD_HTTP_OK &&
        (strcmp(method, "GET") == 0 || exchange->route->answer == create_preview);
    if (only_reads && reply.body.capacity && !has_room(server, exchange, reply.body.size)) {
        reply_free(&reply);
        reply = reply_past_limit(LIMIT_TRANSIT_BYTES);
    }
    hold(server, exchange, reply.body.capacity ? reply.body.size : 0);

    /* The path comes without its query, where a WebSocket's token may be. */
    const double seconds = clock_now() - exchange->started;
    log_line("%.16s %.400s %u %zuB %.1fms", method, request->path, reply.status, reply.body.size,
             seconds * 1000);
    metrics_count(exchange->route, reply.status, seconds);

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
    (void)version;
    Server *server = context;
    Exchange *exchange = *state;
    if (exchange && *upload_size > 0) {
        const size_t size = *upload_size;
        *upload_size = 0;
        return take_body(server, exchange, upload, size);
    }
    if (exchange)
        return respond(server, exchange, method);

    *state = exchange = NEW(Exchange);
    exchange->started = clock_now();
    exchange->request = (Request){.service = server->service,
                                  .token_required = server->access.token != NULL,
                                  .connection = connection,
                                  .path = path};
    count_under_way(server, 1);
    screen(server, exchange, method);

    /* A client that is already sending its body would miss an early answer. */
    const Request *request = &exchange->request;
    if (request_failed(request) &&
        (request_header(request, "Expect") || declared_size(request) > DISCARDED_BYTES_MAX))
        return respond(server, exchange, method);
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
    drop_body(server, exchange);
    request_free(&exchange->request);
    count_under_way(server, -1);
    free(exchange);
    *state = NULL;
}

static size_t keep_escapes(void *context, struct MHD_Connection *connection, char *text)
{
    (void)context, (void)connection;
    return strlen(text);
}

Server *server_start(Service *service, Access access, int listener)
{
    Server *server = NEW(Server);
    server->service = service;
    server->access = access;
    server->listener = listener;
    gate_init(&server->gate, WORKERS_PER_PROCESSOR * threads_available());
    pthread_mutex_init(&server->lock, NULL);
    pthread_cond_init(&server->answered, NULL);

    server->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC |
            MHD_ALLOW_UPGRADE,
        0, NULL, NULL, on_request, server,                                          //
        MHD_OPTION_LISTEN_SOCKET, listener,                                         //
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,                          //
        MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, NULL,                           //
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)limit_value(LIMIT_CONNECTIONS),      //
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)limit_value(LIMIT_SILENT_SECONDS), //
        MHD_OPTION_END);
    if (server->daemon)
        return server;
    free(server);
    return NULL;
}

void server_turn_away(Server *server)
{
    atomic_store(&server->draining, true);
    MHD_quiesce_daemon(server->daemon);
    shutdown(server->listener, SHUT_RDWR); /* It may be closed only once the daemon has stopped. */
}

void server_stop(Server *server)
{
    const double deadline = clock_now() + DRAIN_SECONDS;
    pthread_mutex_lock(&server->lock);
    while (server->under_way > 0 && clock_wait(&server->answered, &server->lock, deadline))
        continue;
    pthread_mutex_unlock(&server->lock);
    atomic_store(&server->cancel, true);
    MHD_stop_daemon(server->daemon);
    close(server->listener);
    free(server);
}
