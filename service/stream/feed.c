#include "service/stream/feed.h"

#include "api/document/members.h"
#include "core/world/world.h"
#include "service/base/budget.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <assert.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define GAP "{\"type\":\"gap\"}"

enum { RING_SIZE = 1024, CHANGES_LISTED_MAX = 100 };

/* The ring outlasts the work that fills it, and each client takes a copy of a message on the hub's
 * thread. */
enum { RING_BYTES_MAX = 16 << 20, MESSAGE_BYTES_MAX = 256 << 10 };

struct Feed {
    Hub *hub;
    const char *data_id;
    pthread_mutex_t lock;
    Buffer ring[RING_SIZE];
    int64_t oldest, published; /* The ring has the messages from the first up to the second. */
    size_t bytes;
    int clients;
};

typedef struct FeedClient {
    Channel channel;
    Feed *feed;
    int64_t position;
    bool greeted;
} FeedClient;

Feed *feed_create(Hub *hub, const char *data_id)
{
    Feed *feed = ALLOCATE(Feed);
    feed->hub = hub;
    feed->data_id = data_id;
    pthread_mutex_init(&feed->lock, NULL);
    return feed;
}

void feed_free(Feed *feed)
{
    assert(feed->clients == 0);
    for (int i = 0; i < RING_SIZE; i++)
        buffer_free(&feed->ring[i]);
    free(feed);
}

static void keep(Feed *feed, const json_t *message)
{
    Buffer text = buffer_of_json(message);
    if (text.size > MESSAGE_BYTES_MAX) {
        buffer_free(&text);
        buffer_add_text(&text, GAP);
    }
    feed->bytes += text.capacity;
    while (feed->published - feed->oldest == RING_SIZE || feed->bytes > RING_BYTES_MAX) {
        Buffer *dropped = &feed->ring[feed->oldest++ % RING_SIZE];
        feed->bytes -= dropped->capacity;
        buffer_free(dropped);
    }
    feed->ring[feed->published++ % RING_SIZE] = text;
}

static void publish(Feed *feed, json_t *message)
{
    UNBUDGETED_SCOPE();
    pthread_mutex_lock(&feed->lock);
    const bool heard = feed->clients > 0;
    if (heard)
        keep(feed, message);
    pthread_mutex_unlock(&feed->lock);
    json_decref(message);
    if (heard)
        hub_wake(feed->hub);
}

void feed_publish(Feed *feed, const char *type, json_t *record)
{
    publish(feed, json_pack("{ss so}", "type", type, type, record));
}

void feed_publish_deleted(Feed *feed, const char *kind, json_t *id)
{
    publish(feed, json_pack("{ss ss so}", "type", "deleted", "kind", kind, "id", id));
}

void feed_publish_gap(Feed *feed)
{
    publish(feed, json_pack("{ss}", "type", "gap"));
}

void feed_publish_changes(Feed *feed, const json_t *changes)
{
    json_auto_t *listed = json_array();
    int count = 0;
    FOR_EACH_ITEM (i, change, changes)
        if (strcmp(member_text(change, "change"), "unchanged") != 0 &&
            ++count <= CHANGES_LISTED_MAX)
            json_array_append(listed, change);
    if (count > 0)
        publish(feed,
                json_pack("{ss sO si}", "type", "library", "changes", listed, "count", count));
}

static ChannelOffer next(Channel *channel, Buffer *out, double *due)
{
    (void)due;
    FeedClient *client = (FeedClient *)channel;
    Feed *feed = client->feed;
    if (!client->greeted) {
        client->greeted = true;
        json_auto_t *hello = json_pack("{ss si ss}", "type", "hello", "rules_version",
                                       RULES_VERSION, "data_id", feed->data_id);
        buffer_add_json(out, hello);
        return OFFER_MESSAGE;
    }
    LOCK_SCOPE(&feed->lock);
    const int64_t behind = feed->published - client->position;
    if (client->position < feed->oldest) {
        client->position = feed->published;
        buffer_add_text(out, GAP);
    } else if (behind > 0) {
        buffer_add_text(out, feed->ring[client->position++ % RING_SIZE].bytes);
    }
    return behind > 0 ? OFFER_MESSAGE : OFFER_NOTHING;
}

static void close_client(Channel *channel)
{
    Feed *feed = ((FeedClient *)channel)->feed;
    pthread_mutex_lock(&feed->lock);
    feed->clients--;
    pthread_mutex_unlock(&feed->lock);
    free(channel);
}

Channel *feed_channel(Feed *feed)
{
    FeedClient *client = ALLOCATE(FeedClient);
    LOCK_SCOPE(&feed->lock);
    *client = (FeedClient){{.next = next, .close = close_client}, feed, feed->published, false};
    feed->clients++;
    return &client->channel;
}
