/* The feed tells every WebSocket on /v1/feed of changes. All clients share one ring of the latest
 * messages. */
#pragma once

#include "service/stream/hub.h"

typedef struct Feed Feed;

/* `data_id` goes into each client's `hello`, and must outlive the feed. */
Feed *feed_create(Hub *hub, const char *data_id);
void feed_free(Feed *feed);

/* Each takes over its JSON. feed_publish sends {"type": TYPE, TYPE: record}. */
void feed_publish(Feed *feed, const char *type, json_t *record);
void feed_publish_deleted(Feed *feed, const char *kind, json_t *id);

/* Publishes the entries of an array of Changes, apart from the unchanged ones. */
void feed_publish_changes(Feed *feed, const json_t *changes);

/* Tells clients to load their lists again. */
void feed_publish_gap(Feed *feed);

Channel *feed_channel(Feed *feed);
