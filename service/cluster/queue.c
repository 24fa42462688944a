#include "service/cluster/queue.h"

#include "service/base/clock.h"
#include "service/base/log.h"

#include <string.h>

/* In a cluster, three copies let the queue outlive any one node. */
enum { REPLICAS = 3 };

static const double REPLICATE_EVERY_SECONDS = 10;

/* A cluster elects a leader within nine seconds. A queue that is silent for longer is lost. */
static const double LOST_AFTER_SECONDS = 15;

static const char *explain(const WorkQueue *queue, natsStatus status)
{
    if (status == NATS_NO_RESPONDERS)
        return "no server takes the request; JetStream is off, or has no leader";
    /* A server ignores a request that is not permitted, and says so on the connection. */
    const char *text;
    if (status == NATS_TIMEOUT &&
        natsConnection_GetLastError(queue->link->connection, &text) == NATS_NOT_PERMITTED)
        return text;
    return link_explain(status);
}

static void set_trouble(WorkQueue *queue, NatsTrouble trouble)
{
    if (strcmp(trouble.text, queue->trouble.text) != 0)
        log_line("nats: %s", *trouble.text ? trouble.text : "the work queue is ready");
    queue->trouble = trouble;
    queue->ready = !*trouble.text;
    queue->rejecting = false;
}

static bool succeeds(WorkQueue *queue, natsStatus status, const char *failure)
{
    if (status == NATS_OK)
        return true;
    NatsTrouble trouble;
    snprintf(trouble.text, sizeof trouble.text, "%s: %s", failure, explain(queue, status));
    set_trouble(queue, trouble);
    return false;
}

static natsStatus add_stream(const NatsLink *link)
{
    const char *subjects[] = {link->queue};
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    stream.Name = link->queue;
    stream.Subjects = subjects;
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.Storage = js_MemoryStorage;
    stream.Replicas = REPLICAS;
    const natsStatus status = js_AddStream(NULL, link->jetstream, &stream, NULL, NULL);
    if (status != NATS_ERR)
        return status;
    stream.Replicas = 1; /* There is no cluster, or it lacks three nodes just now. */
    return js_AddStream(NULL, link->jetstream, &stream, NULL, NULL);
}

static natsStatus add_consumer(const NatsLink *link)
{
    jsConsumerConfig consumer;
    jsConsumerConfig_Init(&consumer);
    consumer.Durable = QUEUE_CONSUMER;
    consumer.AckPolicy = js_AckExplicit;
    consumer.AckWait = TICKET_LEASE_SECONDS * INT64_C(1000000000);
    consumer.MaxAckPending = consumer.MaxWaiting = TICKETS_MAX;
    return js_AddConsumer(NULL, link->jetstream, link->queue, &consumer, NULL, NULL);
}

static void create(WorkQueue *queue, bool with_stream)
{
    if ((!with_stream ||
         succeeds(queue, add_stream(queue->link), "NATS does not make the work queue's stream")) &&
        succeeds(queue, add_consumer(queue->link), "NATS does not make the work queue's consumer"))
        set_trouble(queue, (NatsTrouble){0});
}

/* A queue that was made while a node was away gets its copies once the cluster is whole. */
static void replicate(WorkQueue *queue)
{
    const NatsLink *link = queue->link;
    queue->replicate_at = clock_now() + REPLICATE_EVERY_SECONDS;
    jsStreamInfo *info = NULL;
    if (js_GetStreamInfo(&info, link->jetstream, link->queue, NULL, NULL) == NATS_OK &&
        info->Config->Replicas < REPLICAS) {
        info->Config->Replicas = REPLICAS;
        js_UpdateStream(NULL, link->jetstream, info->Config, NULL, NULL);
    }
    jsStreamInfo_Destroy(info);
}

/* A queue whose nodes are gone still has its name. Deleting it makes way for a new one. */
static void give_up_if_lost(WorkQueue *queue)
{
    if (queue->silent_since == 0)
        queue->silent_since = clock_now();
    if (clock_now() < queue->silent_since + LOST_AFTER_SECONDS)
        return;
    queue->silent_since = 0;
    js_DeleteStream(queue->link->jetstream, queue->link->queue, NULL, NULL);
}

uint64_t queue_inspect(WorkQueue *queue)
{
    NatsLink *link = queue->link;
    if (!link_is_up(link)) {
        queue->silent_since = 0;
        set_trouble(queue, link_trouble(link));
        return 0;
    }
    jsConsumerInfo *info = NULL;
    jsErrCode cause = 0;
    const natsStatus status =
        js_GetConsumerInfo(&info, link->jetstream, link->queue, QUEUE_CONSUMER, NULL, &cause);
    if (cause == JSStreamNotFoundErr || cause == JSConsumerNotFoundErr) {
        queue->silent_since = 0;
        create(queue, cause == JSStreamNotFoundErr);
        return UINT64_MAX;
    }
    if (!succeeds(queue, status, "the work queue in NATS does not answer")) {
        give_up_if_lost(queue);
        return 0;
    }

    queue->silent_since = 0;
    queue->ready = true;
    if (!queue->rejecting)
        set_trouble(queue, (NatsTrouble){0});
    const uint64_t floor =
        info->NumPending || info->NumAckPending ? info->AckFloor.Stream : UINT64_MAX;
    if (info->Cluster && info->Cluster->Name && clock_now() >= queue->replicate_at)
        replicate(queue);
    jsConsumerInfo_Destroy(info);
    return floor;
}

uint64_t queue_add(WorkQueue *queue, const char *ticket)
{
    const NatsLink *link = queue->link;
    jsPubAck *receipt = NULL;
    const natsStatus status =
        js_Publish(&receipt, link->jetstream, link->queue, ticket, (int)strlen(ticket), NULL, NULL);
    const bool taken = succeeds(queue, status, "the work queue in NATS takes no work");
    if (taken)
        set_trouble(queue, (NatsTrouble){0});
    queue->rejecting = !taken;
    const uint64_t sequence = taken ? receipt->Sequence : 0;
    jsPubAck_Destroy(receipt);
    return sequence;
}
