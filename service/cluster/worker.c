#include "service/cluster/worker.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "service/base/clock.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/jobs/crew.h"

#include <signal.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

static const double ASK_EVERY_SECONDS = 1;

/* A service that restarts knows nothing of its earlier tickets, and never answers for them. */
enum { UNANSWERED_MAX = 30 };

typedef struct Ticket {
    const char *service;
    json_int_t study, number;
} Ticket;

/* A ticket that a thread works on. */
typedef struct HeldTicket {
    Worker *worker;
    natsMsg *message;
    Ticket ticket;
    double ask_at;
    int unanswered;
    LIST_ENTRY(HeldTicket) link;
} HeldTicket;

struct Worker {
    NatsLink *link;
    Crew *crew;
    Threads hello_thread;
    int thread_count;
    atomic_bool stopping, refused;

    pthread_mutex_t lock;
    pthread_cond_t stopped;
    LIST_HEAD(, HeldTicket) held;
};

typedef enum Response { RESPONSE_NONE, RESPONSE_UNWANTED, RESPONSE_GIVEN } Response;

static void rest(Worker *worker, int milliseconds)
{
    LOCK_SCOPE(&worker->lock);
    if (!atomic_load(&worker->stopping))
        clock_wait(&worker->stopped, &worker->lock, clock_now() + milliseconds / 1000.0);
}

/* Asks the ticket's service, and adds the reply to `answer`. */
static Response ask(const NatsLink *link, Ticket ticket, const char *what, size_t offset,
                    const char *bytes, int size, Buffer *answer)
{
    char subject[128];
    snprintf(subject, sizeof subject, "spar.service.%.32s.%s.%lld.%zu", ticket.service, what,
             ticket.number, offset);
    natsMsg *message = NULL;
    if (natsConnection_Request(&message, link->connection, subject, bytes, size,
                               REQUEST_MILLISECONDS) != NATS_OK)
        return RESPONSE_NONE;
    const int length = natsMsg_GetDataLength(message);
    if (length > 0 && answer)
        buffer_add(answer, natsMsg_GetData(message), (size_t)length);
    natsMsg_Destroy(message);
    return length > 0 ? RESPONSE_GIVEN : RESPONSE_UNWANTED;
}

static json_t *fetch(const NatsLink *link, Ticket ticket, const char *what)
{
    Buffer packed = {0};
    while (!compressed_is_whole(&packed) && !work_stopped() &&
           ask(link, ticket, what, packed.size, NULL, 0, &packed) == RESPONSE_GIVEN)
        continue;
    json_t *value = compressed_is_whole(&packed) ? decompress_json(&packed) : NULL;
    buffer_free(&packed);
    return value;
}

static void deliver(const NatsLink *link, Ticket ticket, const json_t *report)
{
    Buffer packed = compress_json(report);
    size_t offset = 0;
    for (int size;
         (size = link_piece(link, &packed, offset)) > 0 &&
         ask(link, ticket, "report", offset, packed.bytes + offset, size, NULL) == RESPONSE_GIVEN;)
        offset += (size_t)size;
    buffer_free(&packed);
}

static json_t *fetch_plan(void *context)
{
    const HeldTicket *held = context;
    return fetch(held->worker->link, held->ticket, "plan");
}

/* A long chunk asks for itself again now and then, to learn that its study has been cancelled. */
static bool is_wanted(void *context)
{
    HeldTicket *held = context;
    const NatsLink *link = held->worker->link;
    if (atomic_load(&held->worker->stopping))
        return false;
    if (clock_now() < held->ask_at || !link_is_up(link))
        return true;
    const Response response = ask(link, held->ticket, "chunk", 0, NULL, 0, NULL);
    held->ask_at = clock_now() + ASK_EVERY_SECONDS;
    held->unanswered = response == RESPONSE_NONE ? held->unanswered + 1 : 0;
    return response != RESPONSE_UNWANTED && held->unanswered < UNANSWERED_MAX;
}

static void run_ticket(Runner *runner, HeldTicket *held)
{
    const NatsLink *link = held->worker->link;
    Ticket *ticket = &held->ticket;
    json_auto_t *fields = message_json(held->message);
    const bool readable = json_unpack(fields, "{ss sI sI}", "service", &ticket->service, "study",
                                      &ticket->study, "ticket", &ticket->number) == 0;
    json_auto_t *chunk = readable ? fetch(link, *ticket, "chunk") : NULL;
    if (!chunk)
        return;
    char study[64];
    snprintf(study, sizeof study, "%.32s %lld", ticket->service, ticket->study);
    json_auto_t *report =
        runner_run(runner, &(ChunkOrder){study, chunk, fetch_plan, is_wanted, held});
    if (report)
        deliver(link, *ticket, report);
}

/* The ticket is acknowledged even if this fails. A service that still wants it issues it again. */
static void do_ticket(Worker *worker, Runner *runner, natsMsg *message)
{
    HeldTicket held = {worker, message, .ask_at = clock_now() + ASK_EVERY_SECONDS};
    pthread_mutex_lock(&worker->lock);
    LIST_INSERT_HEAD(&worker->held, &held, link);
    pthread_mutex_unlock(&worker->lock);
    run_ticket(runner, &held);
    pthread_mutex_lock(&worker->lock);
    LIST_REMOVE(&held, link);
    pthread_mutex_unlock(&worker->lock);
    (atomic_load(&worker->stopping) ? natsMsg_Nak : natsMsg_Ack)(message, NULL);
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

static void run_tickets(Runner *runner, void *context)
{
    Worker *worker = context;
    natsSubscription *subscription = NULL;
    while (!atomic_load(&worker->stopping) && runner_await_duty(runner)) {
        subscription = subscription ? subscription : subscribe(worker->link);
        natsMsgList taken = {0};
        const natsStatus status =
            subscription && link_is_up(worker->link)
                ? natsSubscription_Fetch(&taken, subscription, 1, 2 * POLL_MILLISECONDS, NULL)
                : NATS_NOT_FOUND;
        if (status == NATS_OK && taken.Count > 0) {
            do_ticket(worker, runner, taken.Msgs[0]);
        } else if (status != NATS_TIMEOUT) {
            rest(worker, POLL_MILLISECONDS);
        }
        natsMsgList_Destroy(&taken);
    }
    natsSubscription_Destroy(subscription);
}

static void renew_leases(Worker *worker)
{
    LOCK_SCOPE(&worker->lock);
    for (HeldTicket *held = LIST_FIRST(&worker->held); held; held = LIST_NEXT(held, link))
        natsMsg_InProgress(held->message, NULL);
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
                       .stopped = PTHREAD_COND_INITIALIZER};
    worker->hello_thread = threads_start(1, keep_saying_hello, worker);
    worker->crew = crew_start(threads, "a worker", run_tickets, worker);
    return worker;
}

bool worker_stop(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    atomic_store(&worker->stopping, true);
    pthread_cond_broadcast(&worker->stopped);
    pthread_mutex_unlock(&worker->lock);
    crew_stop(worker->crew);
    threads_join(&worker->hello_thread);
    const bool refused = atomic_load(&worker->refused);
    free(worker);
    return !refused;
}
