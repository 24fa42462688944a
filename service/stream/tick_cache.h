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

/* Gives a kept batch that has `tick`, or null, without waiting. With null, `*yours` tells the
 * caller to call tick_cache_make. It is false while another caller does so for the same tick. */
TickBatch *tick_cache_find(TickCache *cache, Tick tick, bool *yours);

/* Simulates a batch from `tick`, which must be below the fight's `length`. Several threads may do
 * so at once, so that a far seek holds up no other client. Gives null if the work is stopped. */
TickBatch *tick_cache_make(TickCache *cache, Tick tick, Tick length, int clients);
