/* What a service and its workers agree on, over NATS.
 *
 * The service puts a ticket {"service", "study", "ticket"} for each chunk in a JetStream work
 * queue. A worker takes one, and makes requests to the service that issued it:
 *
 *     spar.service.SERVICE.plan.TICKET.OFFSET     gives a piece of the study's plan
 *     spar.service.SERVICE.chunk.TICKET.OFFSET    gives a piece of the chunk
 *     spar.service.SERVICE.report.TICKET.OFFSET   takes a piece of the report
 *
 * All three are compressed JSON, in pieces that fit the server's limit on a message. An empty
 * answer says that the ticket is no longer wanted, so a worker asks for a long chunk again each
 * second. The queue is in memory: the service's store is what lasts, and it issues again whatever
 * the queue loses.
 *
 * Each second a worker sends {"worker", "rules", "threads"} to spar.hello, and is told {"rules"}.
 */
#pragma once

#include "service/base/compress.h"
#include "service/cluster/servers.h"

#include <pthread.h>
#include <stdatomic.h>

#define HELLO_SUBJECT "spar.hello"
#define QUEUE_CONSUMER "workers"

enum {
    HELLO_EVERY_MILLISECONDS = 1000,
    TICKET_LEASE_SECONDS = 8, /* A worker renews its leases with each hello. */
    REQUEST_MILLISECONDS = 2000,
    POLL_MILLISECONDS = 250, /* How often a thread that waits on NATS checks for a stop. */
};

/* Why NATS cannot be used, in a sentence for a person. It is empty if all is well. */
typedef struct NatsTrouble {
    char text[320];
} NatsTrouble;

typedef struct NatsLink {
    natsConnection *connection;
    jsCtx *jetstream;
    atomic_bool closing;
    char name[20];  /* A random name for this process. */
    char rules[40]; /* Equal in two programs that give the same results. */
    char queue[64]; /* The name and subject of the work queue for these rules. */

    pthread_mutex_t lock;
    NatsTrouble refusal; /* How a server last refused a connection, since the last good one. */
} NatsLink;

/* Connects, and keeps trying in the background if no server answers. Gives false, with a message,
 * if the URL is invalid or the server refuses the connection. */
bool link_open(NatsLink *link, NatsSettings settings);
void link_close(NatsLink *link);

bool link_is_up(const NatsLink *link);

/* Says why a link is down. */
NatsTrouble link_trouble(NatsLink *link);

/* Gives the library's or the server's words for the failure of this thread's last call. They last
 * until its next call. */
const char *link_explain(natsStatus status);

/* Gives how many bytes of `whole`, from `offset`, go in one message. */
int link_piece(const NatsLink *link, const Buffer *whole, size_t offset);

/* Gives null if the message is not JSON. */
json_t *message_json(const natsMsg *message);
