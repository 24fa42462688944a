/* A fight's ticks as stream messages. Making the text costs far more than simulating, so viewers
 * share a reel, which keeps what it has made lately. */
#pragma once

#include "service/base/buffer.h"
#include "service/stream/history.h"

#include <stdatomic.h>

enum { BATCH_TICKS_MAX = 16 };

/* Some ticks in a row. It never changes. */
typedef struct Batch {
    atomic_int references;
    Tick first, end;
    Buffer text;                        /* Messages, each ended by a NUL. */
    size_t starts[BATCH_TICKS_MAX + 1]; /* Where each tick's begin, and where the last's end. */
} Batch;

bool batch_has(const Batch *batch, Tick tick); /* A null one has none. */
void batch_release(Batch *batch);

typedef struct Reel Reel;

/* A forecast depends on the tick from which its viewer has watched, so such a reel serves one. */
Reel *reel_create(const Pack *pack, History *history, bool forecast);
void reel_free(Reel *reel);

/* A batch that has `tick`, which is below the fight's `length`. It simulates, and may wait for
 * another thread that does. */
Batch *reel_batch(Reel *reel, Tick tick, Tick length, int viewers);
