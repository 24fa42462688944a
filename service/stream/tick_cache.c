#include "service/stream/tick_cache.h"

#include "api/document/work.h"
#include "api/report/report.h"
#include "service/base/budget.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <assert.h>
#include <stdlib.h>

enum {
    BATCH_BYTES_ENOUGH = 128 << 10,
    KEPT_MAX = 1024,
    KEPT_BYTES_PER_CLIENT = 512 << 10,
    PLAYERS_MAX = 4,
};

/* A player is a world that plays the recording, for one thread at a time. */
typedef struct TickPlayer {
    bool busy;    /* Under the cache's lock. */
    World *world; /* Null until the player is first used. */
    Writer writer;
    Forecaster *forecaster;
    TickBatch *making;
} TickPlayer;

struct TickCache {
    const Pack *pack;
    Recording *recording;
    bool forecast;
    TickPlayer players[PLAYERS_MAX];

    pthread_mutex_t lock;
    pthread_cond_t player_freed;
    Tick promised;             /* The tick that a caller was last told to make, or TICK_NEVER. */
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
    pthread_cond_init(&cache->player_freed, NULL);
    cache->pack = pack;
    cache->recording = recording;
    cache->forecast = forecast;
    cache->promised = TICK_NEVER;
    return cache;
}

static void drop_oldest(TickCache *cache)
{
    TickBatch *batch = cache->kept[cache->oldest++ % KEPT_MAX];
    cache->kept_bytes -= batch->text.capacity;
    tick_batch_release(batch);
}

static void empty_player(TickPlayer *player)
{
    if (player->forecaster)
        forecaster_free(player->forecaster);
    world_free(player->world);
    free(player->writer.bytes);
    player->forecaster = NULL;
    player->world = NULL;
    player->writer = (Writer){0};
}

void tick_cache_free(TickCache *cache)
{
    while (cache->oldest < cache->made)
        drop_oldest(cache);
    for (TickPlayer *player = cache->players; player < cache->players + PLAYERS_MAX; player++)
        empty_player(player);
    free(cache);
}

static void end_message(TickPlayer *player)
{
    buffer_add_written(&player->making->text, &player->writer);
    buffer_add(&player->making->text, "", 1);
}

static void add_forecast(void *context, const Forecast *forecast)
{
    TickPlayer *player = context;
    report_write_forecast(&player->writer, world_match(player->world), forecast);
    end_message(player);
}

static void add_tick(TickPlayer *player, Recording *recording, TickBatch *batch)
{
    player->making = batch;
    recording_step(recording, player->world);
    report_write_tick(&player->writer, player->world);
    end_message(player);
    if (player->forecaster &&
        !forecaster_follow(player->forecaster, player->world, add_forecast, player))
        budget_spend(LIMIT_MEMORY_BYTES);
    batch->starts[++batch->end - batch->first] = batch->text.size;
}

static TickBatch *make_batch(const TickCache *cache, TickPlayer *player, Tick tick, Tick length)
{
    if (!player->world) {
        const Match *match = cache->pack->match;
        player->world = world_create(match, WORLD_WATCHED);
        player->forecaster = cache->forecast ? forecaster_create(match) : NULL;
    }
    if (work_stopped())
        return NULL;
    TickBatch *batch = ALLOCATE(TickBatch);
    atomic_init(&batch->references, 1);
    batch->first = batch->end = tick;
    recording_seek(cache->recording, player->world, tick);

    /* Batches end on the same ticks wherever they start, so that clients come to share them. */
    const Tick end = tick_min(length, (tick / BATCH_TICKS_MAX + 1) * BATCH_TICKS_MAX);
    while (batch->end < end && batch->text.size < BATCH_BYTES_ENOUGH && !budget_is_spent())
        add_tick(player, cache->recording, batch);
    if (!budget_is_spent())
        return batch;
    tick_batch_release(batch);
    return NULL;
}

/* Gives how well an idle player suits a tick. A new world comes last, since it takes memory. */
static Tick suitability(const TickPlayer *player, Tick tick)
{
    if (!player->world)
        return -2;
    return world_ticks(player->world) <= tick ? world_ticks(player->world) : -1;
}

static TickPlayer *take_player(TickCache *cache, Tick tick)
{
    LOCK_SCOPE(&cache->lock);
    for (;;) {
        TickPlayer *best = NULL;
        for (TickPlayer *player = cache->players; player < cache->players + PLAYERS_MAX; player++) {
            if (!player->busy && (!best || suitability(player, tick) > suitability(best, tick)))
                best = player;
        }
        if (best) {
            best->busy = true;
            return best;
        }
        pthread_cond_wait(&cache->player_freed, &cache->lock);
    }
}

static TickBatch *hold_kept(TickCache *cache, Tick tick)
{
    LOCK_SCOPE(&cache->lock);
    for (size_t i = cache->made; i > cache->oldest; i--) {
        TickBatch *batch = cache->kept[(i - 1) % KEPT_MAX];
        if (tick_batch_has(batch, tick)) {
            atomic_fetch_add(&batch->references, 1);
            return batch;
        }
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
    atomic_fetch_add(&batch->references, 1);
}

TickBatch *tick_cache_find(TickCache *cache, Tick tick, bool *yours)
{
    TickBatch *batch = hold_kept(cache, tick);
    LOCK_SCOPE(&cache->lock);
    *yours = !batch && cache->promised != tick;
    if (*yours)
        cache->promised = tick;
    return batch;
}

TickBatch *tick_cache_make(TickCache *cache, Tick tick, Tick length, int clients)
{
    assert(tick >= 0 && tick < length);
    TickPlayer *player = take_player(cache, tick);
    TickBatch *found = hold_kept(cache, tick); /* Another thread may have made it meanwhile. */
    TickBatch *batch = found ? found : make_batch(cache, player, tick, length);
    if (!batch)
        empty_player(player);

    LOCK_SCOPE(&cache->lock);
    player->busy = false;
    pthread_cond_signal(&cache->player_freed);
    if (cache->promised == tick)
        cache->promised = TICK_NEVER;
    if (batch && !found && !cache->forecast)
        keep(cache, batch, clients);
    return batch;
}
