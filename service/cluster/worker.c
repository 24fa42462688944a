#include "service/cluster/worker.h"

#include "api/document/members.h"
#include "api/study/study.h"
#include "service/base/clock.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/jobs/plans.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

struct Worker {
    NatsLink *link;
    Threads runners, hello_thread;
    int thread_count;
    atomic_int threads_begun;
    atomic_bool stopping, refused;

    pthread_mutex_t lock;
    pthread_cond_t stopped;
    natsMsg **held; /* Each thread's ticket, or null. */
};

typedef struct Ticket {
    const char *service;
    json_int_t study, number;
} Ticket;

static void rest(Worker *worker, int milliseconds)
{
    LOCK_SCOPE(&worker->lock);
    if (!atomic_load(&worker->stopping))
        clock_wait(&worker->stopped, &worker->lock, clock_now() + milliseconds / 1000.0);
}

/* Asks the ticket's service, and adds the reply to `answer`. Gives false if there is no reply, or
 * if the ticket is no longer wanted. */
static bool ask(const NatsLink *link, Ticket ticket, const char *what, size_t offset,
                const char *bytes, int size, Buffer *answer)
{
    char subject[128];
    snprintf(subject, sizeof subject, "spar.service.%.32s.%s.%lld.%zu", ticket.service, what,
             ticket.number, offset);
    natsMsg *message = NULL;
    const bool answered = natsConnection_Request(&message, link->connection, subject, bytes, size,
                                                 REQUEST_MILLISECONDS) == NATS_OK &&
                          natsMsg_GetDataLength(message) > 0;
    if (answered && answer)
        buffer_add(answer, natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message));
    natsMsg_Destroy(message);
    return answered;
}

static json_t *fetch(const NatsLink *link, Ticket ticket, const char *what)
{
    Buffer packed = {0};
    while (!compressed_is_whole(&packed) && ask(link, ticket, what, packed.size, NULL, 0, &packed))
        continue;
    json_t *value = compressed_is_whole(&packed) ? decompress_json(&packed) : NULL;
    buffer_free(&packed);
    return value;
}

static void deliver(const NatsLink *link, Ticket ticket, const json_t *report)
{
    Buffer packed = compress_json(report);
    size_t offset = 0;
    for (int size; (size = link_piece(link, &packed, offset)) > 0 &&
                   ask(link, ticket, "report", offset, packed.bytes + offset, size, NULL);)
        offset += (size_t)size;
    buffer_free(&packed);
}

static const json_t *plan_for(const NatsLink *link, Ticket ticket, json_t *plans)
{
    char key[64];
    snprintf(key, sizeof key, "%.32s %lld", ticket.service, ticket.study);
    if (!json_object_get(plans, key))
        plans_keep(plans, key, fetch(link, ticket, "plan"));
    return json_object_get(plans, key);
}

/* The ticket is acknowledged even if this fails. A service that still wants it issues it again. */
static void do_ticket(Worker *worker, const natsMsg *message, json_t *plans)
{
    json_auto_t *fields = message_json(message);
    Ticket ticket = {0};
    const bool readable = json_unpack(fields, "{ss sI sI}", "service", &ticket.service, "study",
                                      &ticket.study, "ticket", &ticket.number) == 0;
    json_auto_t *chunk = readable ? fetch(worker->link, ticket, "chunk") : NULL;
    const json_t *plan = chunk ? plan_for(worker->link, ticket, plans) : NULL;
    json_auto_t *report = plan ? study_run_chunk(plan, chunk, &worker->stopping) : NULL;
    if (report)
        deliver(worker->link, ticket, report);
}

static void hold(Worker *worker, int thread, natsMsg *message)
{
    LOCK_SCOPE(&worker->lock);
    worker->held[thread] = message;
}

/* Gives null until a service has made the queue. */
static natsSubscription *subscribe(const NatsLink *link)
{
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = link->queue;
    options.Consumer = QUEUE_CONSUMER;
    natsSubscription *subscription = NULL;
    if (link_is_up(link))
        js_PullSubscribe(&subscription, link->jetstream, link->queue, QUEUE_CONSUMER, NULL,
                         &options, NULL);
    return subscription;
}

static void *run_tickets(void *context)
{
    Worker *worker = context;
    const int thread = worker->threads_begun++;
    json_auto_t *plans = json_object();
    natsSubscription *subscription = NULL;
    while (!atomic_load(&worker->stopping)) {
        subscription = subscription ? subscription : subscribe(worker->link);
        natsMsgList taken = {0};
        const natsStatus status =
            subscription && link_is_up(worker->link)
                ? natsSubscription_Fetch(&taken, subscription, 1, 2 * POLL_MILLISECONDS, NULL)
                : NATS_NOT_FOUND;
        if (status == NATS_OK && taken.Count > 0) {
            hold(worker, thread, taken.Msgs[0]);
            do_ticket(worker, taken.Msgs[0], plans);
            hold(worker, thread, NULL);
            (atomic_load(&worker->stopping) ? natsMsg_Nak : natsMsg_Ack)(taken.Msgs[0], NULL);
        } else if (status != NATS_TIMEOUT) {
            rest(worker, POLL_MILLISECONDS);
        }
        natsMsgList_Destroy(&taken);
    }
    natsSubscription_Destroy(subscription);
    return NULL;
}

static void renew_leases(Worker *worker)
{
    LOCK_SCOPE(&worker->lock);
    for (int i = 0; i < worker->thread_count; i++) {
        if (worker->held[i])
            natsMsg_InProgress(worker->held[i], NULL);
    }
}

/* Gives false if no service answers. */
static bool say_hello(Worker *worker)
{
    const NatsLink *link = worker->link;
    char hello[128];
    snprintf(hello, sizeof hello, "{\"worker\":\"%s\",\"rules\":\"%s\",\"threads\":%d}", link->name,
             link->rules, worker->thread_count);
    natsMsg *message = NULL;
    if (!link_is_up(link) || natsConnection_RequestString(&message, link->connection, HELLO_SUBJECT,
                                                          hello, REQUEST_MILLISECONDS) != NATS_OK)
        return false;
    json_auto_t *answer = message_json(message);
    const char *rules = member_text(answer, "rules");
    if (rules && strcmp(rules, link->rules) != 0) {
        log_line(
            "refused: the service's rules are %s, and this worker's %s; run the same version of "
            "Spar on both",
            rules, link->rules);
        atomic_store(&worker->refused, true);
    }
    natsMsg_Destroy(message);
    return true;
}

static void *keep_saying_hello(void *context)
{
    Worker *worker = context;
    for (int served = -1; !atomic_load(&worker->stopping);) {
        const bool answered = say_hello(worker);
        if (natsConnection_IsClosed(worker->link->connection))
            atomic_store(&worker->refused, true);
        if (atomic_load(&worker->refused)) {
            kill(getpid(), SIGTERM);
            break;
        }
        if (answered != served)
            log_line(answered ? "worker %s: working for a service"
                              : "worker %s: waiting for a service",
                     worker->link->name);
        served = answered;
        renew_leases(worker);
        rest(worker, answered ? HELLO_EVERY_MILLISECONDS : POLL_MILLISECONDS);
    }
    return NULL;
}

Worker *worker_start(NatsLink *link, int threads)
{
    Worker *worker = ALLOCATE(Worker);
    *worker = (Worker){.link = link,
                       .thread_count = threads,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .stopped = PTHREAD_COND_INITIALIZER,
                       .held = memory_take((size_t)threads, sizeof(natsMsg *))};
    worker->hello_thread = threads_start(1, keep_saying_hello, worker);
    worker->runners = threads_start(threads, run_tickets, worker);
    return worker;
}

bool worker_stop(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    atomic_store(&worker->stopping, true);
    pthread_cond_broadcast(&worker->stopped);
    pthread_mutex_unlock(&worker->lock);
    threads_join(&worker->runners);
    threads_join(&worker->hello_thread);
    const bool refused = atomic_load(&worker->refused);
    free((void *)worker->held);
    free(worker);
    return !refused;
}
