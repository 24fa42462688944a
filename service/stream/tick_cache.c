#include "service/stream/tick_cache.h"

#include "api/report/report.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <assert.h>
#include <stdlib.h>

enum {
    BATCH_BYTES_ENOUGH = 128 << 10,
    KEPT_MAX = 1024,
    KEPT_BYTES_PER_CLIENT = 512 << 10,
};

struct TickCache {
    pthread_mutex_t lock;
    Recording *recording;
    World *world;
    Writer writer;
    Forecaster *forecaster;
    TickBatch *making;
    TickBatch *kept[KEPT_MAX]; /* A ring, of the batches from `oldest` up to `made`. */
    size_t oldest, made, kept_bytes;
};

bool tick_batch_has(const TickBatch *batch, Tick tick)
{
    return batch && batch->first <= tick && tick < batch->end;
}

void tick_batch_release(TickBatch *batch)
{
    if (batch && atomic_fetch_sub(&batch->references, 1) == 1) {
        buffer_free(&batch->text);
        free(batch);
    }
}

TickCache *tick_cache_create(const Pack *pack, Recording *recording, bool forecast)
{
    TickCache *cache = ALLOCATE(TickCache);
    pthread_mutex_init(&cache->lock, NULL);
    cache->recording = recording;
    cache->world = memory_check(world_create(pack->match, WORLD_WATCHED));
    cache->forecaster = forecast ? memory_check(forecaster_create(pack->match)) : NULL;
    return cache;
}

static void drop_oldest(TickCache *cache)
{
    TickBatch *batch = cache->kept[cache->oldest++ % KEPT_MAX];
    cache->kept_bytes -= batch->text.capacity;
    tick_batch_release(batch);
}

void tick_cache_free(TickCache *cache)
{
    while (cache->oldest < cache->made)
        drop_oldest(cache);
    if (cache->forecaster)
        forecaster_free(cache->forecaster);
    world_free(cache->world);
    free(cache->writer.bytes);
    free(cache);
}

static void end_message(TickCache *cache)
{
    buffer_add_written(&cache->making->text, &cache->writer);
    buffer_add(&cache->making->text, "", 1);
}

static void add_forecast(void *context, const Forecast *forecast)
{
    TickCache *cache = context;
    report_write_forecast(&cache->writer, world_match(cache->world), forecast);
    end_message(cache);
}

static void add_tick(TickCache *cache, TickBatch *batch)
{
    cache->making = batch;
    recording_step(cache->recording, cache->world);
    report_write_tick(&cache->writer, cache->world);
    end_message(cache);
    if (cache->forecaster &&
        !forecaster_follow(cache->forecaster, cache->world, add_forecast, cache))
        memory_check(NULL);
    batch->starts[++batch->end - batch->first] = batch->text.size;
}

static TickBatch *make_batch(TickCache *cache, Tick tick, Tick length)
{
    TickBatch *batch = ALLOCATE(TickBatch);
    atomic_init(&batch->references, 1);
    batch->first = batch->end = tick;
    recording_seek(cache->recording, cache->world, tick);

    /* Batches end on the same ticks wherever they start, so that clients come to share them. */
    const Tick end = tick_min(length, (tick / BATCH_TICKS_MAX + 1) * BATCH_TICKS_MAX);
    while (batch->end < end && batch->text.size < BATCH_BYTES_ENOUGH)
        add_tick(cache, batch);
    return batch;
}

static TickBatch *find_kept(TickCache *cache, Tick tick)
{
    for (size_t i = cache->made; i > cache->oldest; i--) {
        if (tick_batch_has(cache->kept[(i - 1) % KEPT_MAX], tick))
            return cache->kept[(i - 1) % KEPT_MAX];
    }
    return NULL;
}

static void keep(TickCache *cache, TickBatch *batch, int clients)
{
    while (cache->made - cache->oldest == KEPT_MAX ||
           cache->kept_bytes > (size_t)clients * KEPT_BYTES_PER_CLIENT)
        drop_oldest(cache);
    cache->kept[cache->made++ % KEPT_MAX] = batch;
    cache->kept_bytes += batch->text.capacity;
}

TickBatch *tick_cache_batch(TickCache *cache, Tick tick, Tick length, int clients)
{
    assert(tick >= 0 && tick < length);
    if (cache->forecaster)
        return make_batch(cache, tick, length);

    LOCK_SCOPE(&cache->lock);
    TickBatch *batch = find_kept(cache, tick);
    if (!batch) {
        batch = make_batch(cache, tick, length);
        keep(cache, batch, clients);
    }
    atomic_fetch_add(&batch->references, 1);
    return batch;
}
