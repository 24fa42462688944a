#include "service/stream/reel.h"

#include "api/report/report.h"
#include "service/base/memory.h"
#include "service/stream/forecast.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    BATCH_BYTES_ENOUGH = 128 << 10,
    KEPT_MAX = 1024,
    KEPT_BYTES_PER_VIEWER = 512 << 10,
};

struct Reel {
    pthread_mutex_t lock;
    History *history;
    World *world;
    Writer writer;
    Forecaster *forecaster;
    Batch *kept[KEPT_MAX]; /* A ring, of the batches from `oldest` up to `made`. */
    size_t oldest, made, kept_bytes;
};

bool batch_has(const Batch *batch, Tick tick)
{
    return batch && batch->first <= tick && tick < batch->end;
}

void batch_release(Batch *batch)
{
    if (batch && atomic_fetch_sub(&batch->references, 1) == 1) {
        buffer_free(&batch->text);
        free(batch);
    }
}

Reel *reel_create(const Pack *pack, History *history, bool forecast)
{
    Reel *reel = NEW(Reel);
    pthread_mutex_init(&reel->lock, NULL);
    reel->history = history;
    reel->world = memory_check(world_create(pack, WORLD_WATCHED));
    reel->forecaster = forecast ? forecaster_create(pack) : NULL;
    return reel;
}

static void drop_oldest(Reel *reel)
{
    Batch *batch = reel->kept[reel->oldest++ % KEPT_MAX];
    reel->kept_bytes -= batch->text.capacity;
    batch_release(batch);
}

void reel_free(Reel *reel)
{
    while (reel->oldest < reel->made)
        drop_oldest(reel);
    if (reel->forecaster)
        forecaster_free(reel->forecaster);
    world_free(reel->world);
    free(reel->writer.bytes);
    free(reel);
}

static void add_tick(Reel *reel, Batch *batch)
{
    history_step(reel->history, reel->world);
    report_write_tick(&reel->writer, reel->world);
    buffer_add_written(&batch->text, &reel->writer);
    buffer_add(&batch->text, "", 1);
    if (reel->forecaster) {
        json_t *messages = forecaster_follow(reel->forecaster, reel->world);
        for (size_t i = 0; i < json_array_size(messages); i++) {
            buffer_add_json(&batch->text, json_array_get(messages, i));
            buffer_add(&batch->text, "", 1);
        }
        json_decref(messages);
    }
    batch->starts[++batch->end - batch->first] = batch->text.size;
}

static Batch *make_batch(Reel *reel, Tick tick, Tick length)
{
    Batch *batch = NEW(Batch);
    atomic_init(&batch->references, 1);
    batch->first = batch->end = tick;
    history_seek(reel->history, reel->world, tick);

    /* Batches end on the same ticks wherever they start, so that viewers come to share them. */
    const Tick end = tick_min(length, (tick / BATCH_TICKS_MAX + 1) * BATCH_TICKS_MAX);
    while (batch->end < end && batch->text.size < BATCH_BYTES_ENOUGH)
        add_tick(reel, batch);
    return batch;
}

static Batch *find_kept(Reel *reel, Tick tick)
{
    for (size_t i = reel->made; i > reel->oldest; i--) {
        if (batch_has(reel->kept[(i - 1) % KEPT_MAX], tick))
            return reel->kept[(i - 1) % KEPT_MAX];
    }
    return NULL;
}

static void keep(Reel *reel, Batch *batch, int viewers)
{
    while (reel->made - reel->oldest == KEPT_MAX ||
           reel->kept_bytes > (size_t)viewers * KEPT_BYTES_PER_VIEWER)
        drop_oldest(reel);
    reel->kept[reel->made++ % KEPT_MAX] = batch;
    reel->kept_bytes += batch->text.capacity;
}

Batch *reel_batch(Reel *reel, Tick tick, Tick length, int viewers)
{
    if (reel->forecaster)
        return make_batch(reel, tick, length);

    pthread_mutex_lock(&reel->lock);
    Batch *batch = find_kept(reel, tick);
    if (!batch) {
        batch = make_batch(reel, tick, length);
        keep(reel, batch, viewers);
    }
    atomic_fetch_add(&batch->references, 1);
    pthread_mutex_unlock(&reel->lock);
    return batch;
}
