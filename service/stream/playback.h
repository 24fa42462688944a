/* A playback is a simulation that is being streamed or is live. Its clients share it. */
#pragma once

#include "service/base/limits.h"
#include "service/store/store.h"
#include "service/stream/feed.h"
#include "service/stream/tick_cache.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct Playback {
    /* These never change. */
    struct PlaybackRegistry *registry;
    int64_t id;
    Pack *pack;
    json_t *hello;    /* The part of `hello` that is the same for every client. */
    int stored_rules; /* The rules version of the stored events and result. */
    Recording *recording;
    TickCache *cache;
    struct LiveSimulation *live; /* Null unless the simulation was live when opened. */

    atomic_int clients;
    _Atomic Tick length;
    _Atomic(json_t *) result; /* Null until the length is final. */
    Limit met;                /* Why the result is JSON's null, if it is. */
    atomic_bool differs;      /* The result differs from the stored one. */

    int references; /* Under the registry's lock. */
    LIST_ENTRY(Playback) link;
} Playback;

/* The open playbacks, and the parts of the service that they use. */
typedef struct PlaybackRegistry {
    Store *store;
    Hub *hub;
    Feed *feed;

    pthread_mutex_t lock;
    pthread_cond_t live_ended;
    LIST_HEAD(, Playback) playbacks;
    int live_count;
    bool closing;
} PlaybackRegistry;

PlaybackRegistry *playback_registry_open(Store *store, Hub *hub, Feed *feed);

/* Call it after the live simulations have ended and the hub has stopped. */
void playback_registry_close(PlaybackRegistry *registry);

/* Gives a reference to an open playback, or null. The caller releases every reference that it gets
 * from these functions. */
Playback *playback_find(PlaybackRegistry *registry, int64_t id);

/* Runs a stored simulation once, to record its snapshots, and takes over its pack. Gives null if
 * the work is stopped. */
Playback *playback_load(PlaybackRegistry *registry, int64_t id, const json_t *record,
                        const json_t *document, Pack *pack);

/* Starts a playback at the first tick of `world`, and takes over the pack. If the work has been
 * stopped by the time that it returns, the playback is of no use. */
Playback *playback_create(PlaybackRegistry *registry, const json_t *record, const json_t *document,
                          Pack *pack, const World *world);

/* One of these follows playback_create. The first registers the playback. If one with its id is
 * open already, that one takes its place. */
Playback *playback_share(Playback *playback, int64_t id);
void playback_discard(Playback *playback);

/* Takes over the result, which makes the length final, and compares it with the stored record's. */
void playback_conclude(Playback *playback, json_t *result, const json_t *record);

void playback_release(Playback *playback);
