/* News of changes, for every WebSocket on /v1/feed. All share one ring of the latest messages. */
#pragma once

#include "service/stream/hub.h"

typedef struct Feed Feed;

/* `data_id`, which each reader is told, must outlive the feed. */
Feed *feed_create(Hub *hub, const char *data_id);
void feed_free(Feed *feed);

/* Each takes over its JSON. The first sends {"type": TYPE, TYPE: record}. */
void feed_publish(Feed *feed, const char *type, json_t *record);
void feed_publish_deleted(Feed *feed, const char *kind, json_t *id);

/* Tells of those in an array of Changes that changed something. */
void feed_publish_changes(Feed *feed, const json_t *changes);

/* Tells clients to load their lists again. */
void feed_publish_gap(Feed *feed);

Channel *feed_channel(Feed *feed);
