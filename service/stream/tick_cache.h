/* The tick cache turns a fight's ticks into stream messages. Writing the text costs far more than
 * simulating, so clients share a cache, which keeps its latest batches. */
#pragma once

#include "service/base/buffer.h"
#include "service/stream/recording.h"

#include <stdatomic.h>

enum { BATCH_TICKS_MAX = 16 };

/* The messages of consecutive ticks. A batch never changes once it is made. */
typedef struct TickBatch {
    atomic_int references;
    Tick first, end;
    Buffer text;                        /* Messages, each ended by a NUL. */
    size_t starts[BATCH_TICKS_MAX + 1]; /* Each tick's offset in `text`, and then the end. */
} TickBatch;

bool tick_batch_has(const TickBatch *batch, Tick tick); /* `batch` may be null. */
void tick_batch_release(TickBatch *batch);

typedef struct TickCache TickCache;

/* Forecasts depend on where a client began to watch, so a cache with `forecast` serves only one
 * client. */
TickCache *tick_cache_create(const Pack *pack, Recording *recording, bool forecast);
void tick_cache_free(TickCache *cache);

/* Gives a batch that has `tick`, which must be below the fight's `length`. It may simulate, or wait
 * for another thread that does. */
TickBatch *tick_cache_batch(TickCache *cache, Tick tick, Tick length, int clients);
