/* The service's JetStream work queue. It is made, and made again, whenever it is missing. */
#pragma once

#include "service/cluster/link.h"

enum { TICKETS_MAX = 8192 };

/* Only one thread uses a queue. It starts zeroed, apart from `link`. */
typedef struct WorkQueue {
    NatsLink *link;
    bool ready;
    NatsTrouble trouble; /* Why it is not ready. */
    bool rejecting;      /* The trouble is that it refused a ticket, so only a ticket can end it. */
    double silent_since; /* When it stopped answering, by clock_now, or 0. */
    double replicate_at; /* When next to check how many nodes hold it. */
} WorkQueue;

/* Checks the queue, and mends it if need be. Gives the sequence number up to which every ticket has
 * left it. */
uint64_t queue_inspect(WorkQueue *queue);

/* Gives the ticket's sequence number, or 0 if the queue has stopped being ready. */
uint64_t queue_add(WorkQueue *queue, const char *ticket);
