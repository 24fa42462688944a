/* A simulation that someone watches, or that is live: what its viewers share. */
#pragma once

#include "service/jobs/budget.h"
#include "service/jobs/pool.h"
#include "service/store/store.h"
#include "service/stream/feed.h"
#include "service/stream/reel.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct Fight {
    /* These never change. */
    struct Theatre *theatre;
    int64_t id;
    Pack *pack;
    json_t *hello;    /* The part that is the same for every viewer. */
    int stored_rules; /* The rules version of its stored events and result. */
    History *history;
    Reel *reel;
    struct Live *live; /* Null unless it was live when it was opened. */

    atomic_int viewers;
    _Atomic Tick length;
    _Atomic(json_t *) result; /* Null until the length is final. */
    atomic_bool differs;      /* That result is not the stored one. */

    int references; /* Under the theatre's lock. */
    LIST_ENTRY(Fight) link;
} Fight;

/* Every fight that is open, and what they all use. */
typedef struct Theatre {
    Store *store;
    Hub *hub;
    Feed *feed;
    Pool *pool; /* It makes the reels' batches. */

    pthread_mutex_t lock;
    pthread_cond_t live_ended;
    LIST_HEAD(, Fight) fights;
    int live_count;
    bool closing;
} Theatre;

Theatre *theatre_open(Store *store, Hub *hub, Feed *feed);

/* After its live simulations have ended, and the hub has stopped. */
void theatre_close(Theatre *theatre);

/* Each of these gives a reference to release. The first gives null if the fight is not open. */
Fight *fight_find(Theatre *theatre, int64_t id);

/* Runs a stored simulation once, for its snapshots, and takes over its pack. Null if the budget is
 * spent first. */
Fight *fight_load(Theatre *theatre, int64_t id, const json_t *record, const json_t *document,
                  Pack *pack, Budget *budget);

/* At the first tick of `world`, whose pack it takes over. Nobody finds it before fight_share. */
Fight *fight_create(Theatre *theatre, int64_t id, const json_t *record, const json_t *document,
                    Pack *pack, const World *world);

/* Gives the fight of that id which is open already, if there is one, in its place. */
Fight *fight_share(Fight *fight);

/* Gives the fight the result of its ended world, and compares that with the stored record's. */
void fight_conclude(Fight *fight, const World *world, const json_t *record);

void fight_release(Fight *fight);
