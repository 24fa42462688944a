#include "service/cluster/dispatcher.h"

#include "api/document/members.h"
#include "service/base/clock.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/cluster/queue.h"

#include <inttypes.h>
#include <string.h>
#include <sys/queue.h>

enum { TICKETS_PER_THREAD = 2, WORKERS_MAX = 4096 };

static const double WORKER_SILENCE_SECONDS = 4;
static const double AUDIT_EVERY_SECONDS = 1;

typedef struct IssuedTicket {
    int64_t number;
    Assignment assignment;
    uint64_t sequence; /* The ticket's place in the queue; 0 while it is not queued. */
    Buffer plan, chunk, report;
    TAILQ_ENTRY(IssuedTicket) link;
} IssuedTicket;

struct Dispatcher {
    Scheduler *scheduler;
    NatsLink *link;
    Threads issuer, responder, hello_thread;
    natsSubscription *requests, *hellos;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(, IssuedTicket) tickets;
    int count;
    int64_t issued;
    json_t *workers; /* {"threads", "heard"} by name. A refused worker has no threads. */
    int threads;

    WorkQueue queue; /* Only the issuer's thread uses it. */
};

static IssuedTicket *find(Dispatcher *dispatcher, int64_t number)
{
    IssuedTicket *ticket = TAILQ_FIRST(&dispatcher->tickets);
    while (ticket && ticket->number != number)
        ticket = TAILQ_NEXT(ticket, link);
    return ticket;
}

static void withdraw(Dispatcher *dispatcher, IssuedTicket *ticket)
{
    TAILQ_REMOVE(&dispatcher->tickets, ticket, link);
    dispatcher->count--;
    pthread_cond_signal(&dispatcher->changed);
}

static void close_ticket(Dispatcher *dispatcher, IssuedTicket *ticket, const json_t *report)
{
    scheduler_finish(dispatcher->scheduler, &ticket->assignment, report);
    buffer_free(&ticket->plan);
    buffer_free(&ticket->chunk);
    buffer_free(&ticket->report);
    free(ticket);
}

static void respond(Dispatcher *dispatcher, const natsMsg *request, const char *bytes, int size)
{
    if (natsMsg_GetReply(request))
        natsConnection_Publish(dispatcher->link->connection, natsMsg_GetReply(request), bytes,
                               size);
}

static void give_piece(Dispatcher *dispatcher, const natsMsg *request, Buffer *packed,
                       const json_t *value, size_t offset)
{
    if (!packed->bytes)
        *packed = compress_json(value);
    const int size = link_piece(dispatcher->link, packed, offset);
    respond(dispatcher, request, size ? packed->bytes + offset : NULL, size);
}

/* Gives the report once it is whole. Two workers with the same ticket send the same bytes, so
 * either's piece will do. */
static json_t *take_piece(Dispatcher *dispatcher, const natsMsg *request, IssuedTicket *ticket,
                          size_t offset)
{
    respond(dispatcher, request, "+", 1);
    if (offset != ticket->report.size)
        return NULL;
    buffer_add(&ticket->report, natsMsg_GetData(request), (size_t)natsMsg_GetDataLength(request));
    if (!compressed_is_whole(&ticket->report))
        return NULL;
    json_t *report = decompress_json(&ticket->report);
    buffer_free(&ticket->report);
    if (json_equal(json_object_get(report, "id"), json_object_get(ticket->assignment.chunk, "id")))
        return report;
    json_decref(report);
    return NULL;
}

static void answer_request(Dispatcher *dispatcher, const natsMsg *request)
{
    const char *subject = natsMsg_GetSubject(request);
    const char *what = strstr(subject, dispatcher->link->name) + strlen(dispatcher->link->name) + 1;
    char *rest;
    const int64_t number = strtoll(strchr(what, '.') + 1, &rest, 10);
    const size_t offset = *rest == '.' ? strtoull(rest + 1, NULL, 10) : 0;

    pthread_mutex_lock(&dispatcher->lock);
    IssuedTicket *ticket = find(dispatcher, number);
    json_auto_t *report = NULL;
    if (!ticket || atomic_load(ticket->assignment.cancel))
        respond(dispatcher, request, NULL, 0);
    else if (strncmp(what, "plan.", strlen("plan.")) == 0)
        give_piece(dispatcher, request, &ticket->plan, ticket->assignment.plan, offset);
    else if (strncmp(what, "chunk.", strlen("chunk.")) == 0)
        give_piece(dispatcher, request, &ticket->chunk, ticket->assignment.chunk, offset);
    else if ((report = take_piece(dispatcher, request, ticket, offset)))
        withdraw(dispatcher, ticket);
    pthread_mutex_unlock(&dispatcher->lock);

    if (report)
        close_ticket(dispatcher, ticket, report);
}

static void count_workers(Dispatcher *dispatcher)
{
    dispatcher->threads = 0;
    const char *name;
    json_t *worker;
    void *next;
    json_object_foreach_safe (dispatcher->workers, next, name, worker) {
        if (clock_now() > member_number(worker, "heard") + WORKER_SILENCE_SECONDS) {
            log_line("nats: worker %s has gone", name);
            json_object_del(dispatcher->workers, name);
        } else {
            dispatcher->threads += (int)member_whole(worker, "threads");
        }
    }
    scheduler_set_unattended(dispatcher->scheduler, dispatcher->threads == 0);
}

static void note_worker(Dispatcher *dispatcher, const char *name, const char *rules, int threads)
{
    const bool welcome = strcmp(rules, dispatcher->link->rules) == 0;
    LOCK_SCOPE(&dispatcher->lock);
    const bool known = json_object_get(dispatcher->workers, name);
    if (known || json_object_size(dispatcher->workers) < WORKERS_MAX)
        json_object_set_new(
            dispatcher->workers, name,
            json_pack("{si sf}", "threads", welcome ? threads : 0, "heard", clock_now()));
    if (!known && welcome)
        log_line("nats: worker %s has joined, with %d threads", name, threads);
    else if (!known)
        log_line("nats: worker %s is refused: its rules are %s, and ours %s", name, rules,
                 dispatcher->link->rules);
    if (!known) {
        count_workers(dispatcher);
        pthread_cond_signal(&dispatcher->changed);
    }
}

static void answer_hello(Dispatcher *dispatcher, const natsMsg *request)
{
    json_auto_t *hello = message_json(request);
    const char *name, *rules;
    int threads;
    if (json_unpack(hello, "{ss ss si}", "worker", &name, "rules", &rules, "threads", &threads) ==
            0 &&
        threads > 0 && threads <= THREADS_MAX)
        note_worker(dispatcher, name, rules, threads);

    char answer[64];
    const int size = snprintf(answer, sizeof answer, "{\"rules\":\"%s\"}", dispatcher->link->rules);
    respond(dispatcher, request, answer, size);
}

static void answer_all(Dispatcher *dispatcher, natsSubscription *subscription,
                       void (*answer)(Dispatcher *dispatcher, const natsMsg *request))
{
    while (!scheduler_stopped(dispatcher->scheduler) && natsSubscription_IsValid(subscription)) {
        natsMsg *request = NULL;
        if (natsSubscription_NextMsg(&request, subscription, POLL_MILLISECONDS) == NATS_OK)
            answer(dispatcher, request);
        natsMsg_Destroy(request);
    }
}

static void *answer_requests(void *dispatcher)
{
    answer_all(dispatcher, ((Dispatcher *)dispatcher)->requests, answer_request);
    return NULL;
}

static void *answer_hellos(void *dispatcher)
{
    answer_all(dispatcher, ((Dispatcher *)dispatcher)->hellos, answer_hello);
    return NULL;
}

/* Closes cancelled tickets, and requeues those that have left the queue without a report. */
static void audit(Dispatcher *dispatcher)
{
    const uint64_t floor = queue_inspect(&dispatcher->queue);
    LOCK_SCOPE(&dispatcher->lock);
    count_workers(dispatcher);
    for (IssuedTicket *ticket = TAILQ_FIRST(&dispatcher->tickets), *next; ticket; ticket = next) {
        next = TAILQ_NEXT(ticket, link);
        if (atomic_load(ticket->assignment.cancel)) {
            withdraw(dispatcher, ticket);
            close_ticket(dispatcher, ticket, NULL);
        } else if (ticket->sequence <= floor) {
            ticket->sequence = 0;
        }
    }
}

/* Puts one ticket in the queue. Gives false if none is waiting. */
static bool enqueue_one(Dispatcher *dispatcher)
{
    const NatsLink *link = dispatcher->link;
    pthread_mutex_lock(&dispatcher->lock);
    IssuedTicket *ticket = TAILQ_FIRST(&dispatcher->tickets);
    while (ticket && ticket->sequence)
        ticket = TAILQ_NEXT(ticket, link);
    const int64_t number = ticket ? ticket->number : 0,
                  study = ticket ? ticket->assignment.study : 0;
    pthread_mutex_unlock(&dispatcher->lock);
    if (!number)
        return false;

    char text[128];
    snprintf(text, sizeof text, "{\"service\":\"%s\",\"study\":%" PRId64 ",\"ticket\":%" PRId64 "}",
             link->name, study, number);
    const uint64_t sequence = queue_add(&dispatcher->queue, text);
    LOCK_SCOPE(&dispatcher->lock);
    if ((ticket = find(dispatcher, number)))
        ticket->sequence = sequence;
    return true;
}

/* Only enough tickets are issued to keep the workers busy, so a new study gets its turn at once. */
static void issue_one(Dispatcher *dispatcher, double deadline)
{
    pthread_mutex_lock(&dispatcher->lock);
    const int width = dispatcher->threads * TICKETS_PER_THREAD;
    const bool wanted = dispatcher->queue.ready && dispatcher->count < TICKETS_MAX && width > 0;
    if (!wanted)
        clock_wait(&dispatcher->changed, &dispatcher->lock, deadline);
    pthread_mutex_unlock(&dispatcher->lock);

    Assignment assignment;
    if (!wanted || !scheduler_take(dispatcher->scheduler, width, &assignment, deadline))
        return;
    IssuedTicket *ticket = ALLOCATE(IssuedTicket);
    ticket->assignment = assignment;
    LOCK_SCOPE(&dispatcher->lock);
    ticket->number = ++dispatcher->issued;
    TAILQ_INSERT_TAIL(&dispatcher->tickets, ticket, link);
    dispatcher->count++;
}

static void *issue_tickets(void *context)
{
    Dispatcher *dispatcher = context;
    double audit_at = 0;
    while (!scheduler_stopped(dispatcher->scheduler)) {
        if (clock_now() >= audit_at) {
            audit(dispatcher);
            audit_at = clock_now() + AUDIT_EVERY_SECONDS;
        }
        scheduler_set_broker_error(dispatcher->scheduler, dispatcher->queue.trouble.text);
        if (!dispatcher->queue.ready || !enqueue_one(dispatcher))
            issue_one(dispatcher, audit_at);
    }
    return NULL;
}

Dispatcher *dispatcher_start(Scheduler *scheduler, NatsLink *link)
{
    Dispatcher *dispatcher = ALLOCATE(Dispatcher);
    *dispatcher = (Dispatcher){.scheduler = scheduler,
                               .link = link,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER,
                               .workers = json_object(),
                               .queue.link = link};
    TAILQ_INIT(&dispatcher->tickets);
    scheduler_set_unattended(scheduler, true);

    char subject[64];
    snprintf(subject, sizeof subject, "spar.service.%s.*.*.*", link->name);
    natsConnection_SubscribeSync(&dispatcher->requests, link->connection, subject);
    natsConnection_SubscribeSync(&dispatcher->hellos, link->connection, HELLO_SUBJECT);
    dispatcher->issuer = threads_start(1, issue_tickets, dispatcher);
    dispatcher->responder = threads_start(1, answer_requests, dispatcher);
    dispatcher->hello_thread = threads_start(1, answer_hellos, dispatcher);
    return dispatcher;
}

void dispatcher_stop(Dispatcher *dispatcher)
{
    pthread_cond_signal(&dispatcher->changed);
    threads_join(&dispatcher->issuer);
    threads_join(&dispatcher->responder);
    threads_join(&dispatcher->hello_thread);
    for (IssuedTicket *ticket = TAILQ_FIRST(&dispatcher->tickets), *next; ticket; ticket = next) {
        next = TAILQ_NEXT(ticket, link);
        close_ticket(dispatcher, ticket, NULL);
    }
    natsSubscription_Destroy(dispatcher->requests);
    natsSubscription_Destroy(dispatcher->hellos);
    json_decref(dispatcher->workers);
    free(dispatcher);
}
