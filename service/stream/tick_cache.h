/* A fight's ticks as stream messages. Making the text costs far more than simulating, so viewers
 * share a reel, which keeps what it has made lately. */
#pragma once

#include "service/base/buffer.h"
#include "service/stream/recording.h"

#include <stdatomic.h>

enum { BATCH_TICKS_MAX = 16 };

/* Some ticks in a row. It never changes. */
typedef struct TickBatch {
    atomic_int references;
    Tick first, end;
    Buffer text;                        /* Messages, each ended by a NUL. */
    size_t starts[BATCH_TICKS_MAX + 1]; /* Where each tick's begin, and where the last's end. */
} TickBatch;

bool tick_batch_has(const TickBatch *batch, Tick tick); /* A null one has none. */
void tick_batch_release(TickBatch *batch);

typedef struct TickCache TickCache;

/* A forecast depends on the tick from which its viewer has watched, so such a reel serves one. */
TickCache *tick_cache_create(const Pack *pack, Recording *recording, bool forecast);
void tick_cache_free(TickCache *cache);

/* A batch that has `tick`, which is below the fight's `length`. It simulates, and may wait for
 * another thread that does. */
TickBatch *tick_cache_batch(TickCache *cache, Tick tick, Tick length, int clients);
