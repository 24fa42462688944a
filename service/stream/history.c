#include "service/stream/history.h"

#include "service/base/buffer.h"
#include "service/base/memory.h"

#include <pthread.h>
#include <stdlib.h>

enum { SNAPSHOTS_MAX = 256, SNAPSHOT_BYTES_MAX = 8 << 20, FIRST_INTERVAL = 256 };

struct History {
    pthread_mutex_t lock;
    void *snapshots[SNAPSHOTS_MAX]; /* The nth is from before tick n × interval. */
    int count, capacity;
    Tick interval;
    Buffer inputs; /* Of Input, by tick. */
};

History *history_create(const World *start)
{
    History *history = NEW(History);
    pthread_mutex_init(&history->lock, NULL);
    const size_t pairs = SNAPSHOT_BYTES_MAX / 2 / world_snapshot_size(start);
    history->capacity = pairs < 4 ? 8 : pairs > SNAPSHOTS_MAX / 2 ? SNAPSHOTS_MAX : 2 * (int)pairs;
    history->interval = FIRST_INTERVAL;
    history_mark(history, start);
    return history;
}

void history_free(History *history)
{
    for (int i = 0; i < history->count; i++)
        free(history->snapshots[i]);
    buffer_free(&history->inputs);
    free(history);
}

Tick history_next_mark(History *history)
{
    return history->count * history->interval;
}

/* Keeps every other snapshot, so that a fight of any length takes the same room. */
static void thin_out(History *history)
{
    for (int i = 0; i < history->count; i += 2) {
        free(history->snapshots[i + 1]);
        history->snapshots[i / 2] = history->snapshots[i];
    }
    history->count /= 2;
    history->interval *= 2;
}

void history_mark(History *history, const World *world)
{
    if (world_ticks(world) != history_next_mark(history))
        return;
    void *snapshot = memory_take(1, world_snapshot_size(world));
    world_save(world, snapshot);
    pthread_mutex_lock(&history->lock);
    if (history->count == history->capacity)
        thin_out(history);
    history->snapshots[history->count++] = snapshot;
    pthread_mutex_unlock(&history->lock);
}

void history_add_input(History *history, const Input *input)
{
    pthread_mutex_lock(&history->lock);
    buffer_add(&history->inputs, input, sizeof *input);
    pthread_mutex_unlock(&history->lock);
}

/* Gives the world the input of its next tick, and returns the next tick after that to have some. */
static Tick give_inputs(History *history, World *world)
{
    const Tick now = world_ticks(world);
    pthread_mutex_lock(&history->lock);
    const Input *inputs = (const Input *)history->inputs.bytes;
    const size_t count = history->inputs.size / sizeof *inputs;
    size_t at = 0;
    for (size_t end = count; at < end;) {
        const size_t middle = (at + end) / 2;
        if (inputs[middle].tick < now)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < count && inputs[at].tick == now; at++)
        world_input(world, &inputs[at]);
    const Tick next = at < count ? inputs[at].tick : TICK_NEVER;
    pthread_mutex_unlock(&history->lock);
    return next;
}

void history_seek(History *history, World *world, Tick tick)
{
    pthread_mutex_lock(&history->lock);
    const int nearest = tick_min(tick / history->interval, history->count - 1);
    if (world_ticks(world) > tick || world_ticks(world) < nearest * history->interval)
        world_restore(world, history->snapshots[nearest]);
    pthread_mutex_unlock(&history->lock);

    while (world_ticks(world) < tick && !world_over(world)) {
        const Tick next_input = give_inputs(history, world);
        world_step(world);
        world_run(world, tick_min(next_input, tick));
    }
}

void history_step(History *history, World *world)
{
    give_inputs(history, world);
    world_step(world);
}
