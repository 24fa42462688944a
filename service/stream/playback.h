/* A simulation that someone watches, or that is live: what its viewers share. */
#pragma once

#include "service/base/budget.h"
#include "service/base/pool.h"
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
    json_t *hello;    /* The part that is the same for every viewer. */
    int stored_rules; /* The rules version of its stored events and result. */
    Recording *recording;
    TickCache *cache;
    struct LiveSimulation *live; /* Null unless it was live when it was opened. */

    atomic_int clients;
    _Atomic Tick length;
    _Atomic(json_t *) result; /* Null until the length is final. */
    atomic_bool differs;      /* That result is not the stored one. */

    int references; /* Under the theatre's lock. */
    LIST_ENTRY(Playback) link;
} Playback;

/* Every fight that is open, and what they all use. */
typedef struct PlaybackRegistry {
    Store *store;
    Hub *hub;
    Feed *feed;
    ThreadPool *pool; /* It makes the reels' batches. */

    pthread_mutex_t lock;
    pthread_cond_t live_ended;
    LIST_HEAD(, Playback) playbacks;
    int live_count;
    bool closing;
} PlaybackRegistry;

PlaybackRegistry *playback_registry_open(Store *store, Hub *hub, Feed *feed);

/* After its live simulations have ended, and the hub has stopped. */
void playback_registry_close(PlaybackRegistry *registry);

/* Each of these gives a reference to release. The first gives null if the fight is not open. */
Playback *playback_find(PlaybackRegistry *registry, int64_t id);

/* Runs a stored simulation once, for its snapshots, and takes over its pack. Null if the budget is
 * spent first. */
Playback *playback_load(PlaybackRegistry *registry, int64_t id, const json_t *record,
                        const json_t *document, Pack *pack, Budget *budget);

/* At the first tick of `world`, whose pack it takes over. Nobody finds it before playback_share. */
Playback *playback_create(PlaybackRegistry *registry, int64_t id, const json_t *record,
                          const json_t *document, Pack *pack, const World *world);

/* Gives the fight of that id which is open already, if there is one, in its place. */
Playback *playback_share(Playback *playback);

/* Gives the fight the result of its ended world, and compares that with the stored record's. */
void playback_conclude(Playback *playback, const World *world, const json_t *record);

void playback_release(Playback *playback);
