#include "service/stream/recording.h"

#include "api/document/work.h"
#include "service/base/buffer.h"
#include "service/base/memory.h"
#include "service/base/threads.h"

#include <assert.h>
#include <stdlib.h>

enum { SNAPSHOTS_MAX = 256, SNAPSHOT_BYTES_MAX = 8 << 20, FIRST_INTERVAL = 256 };

struct Recording {
    pthread_mutex_t lock;
    void *snapshots[SNAPSHOTS_MAX]; /* Snapshot n is from before tick n × interval. */
    int count, capacity;
    Tick interval;
    Buffer inputs; /* An array of Input, in the order of their ticks. */
};

Recording *recording_create(const World *start)
{
    Recording *recording = ALLOCATE(Recording);
    pthread_mutex_init(&recording->lock, NULL);
    const size_t pairs = SNAPSHOT_BYTES_MAX / 2 / world_snapshot_size(start);
    recording->capacity = pairs < 4                   ? 8
                          : pairs > SNAPSHOTS_MAX / 2 ? SNAPSHOTS_MAX
                                                      : 2 * (int)pairs;
    recording->interval = FIRST_INTERVAL;
    recording_mark(recording, start);
    return recording;
}

void recording_free(Recording *recording)
{
    for (int i = 0; i < recording->count; i++)
        free(recording->snapshots[i]);
    buffer_free(&recording->inputs);
    free(recording);
}

Tick recording_next_mark(Recording *recording)
{
    return recording->count * recording->interval;
}

/* Keeps every other snapshot, so that a fight of any length takes the same room. */
static void thin_out(Recording *recording)
{
    assert(recording->count % 2 == 0);
    for (int i = 0; i < recording->count; i += 2) {
        free(recording->snapshots[i + 1]);
        recording->snapshots[i / 2] = recording->snapshots[i];
    }
    recording->count /= 2;
    recording->interval *= 2;
}

void recording_mark(Recording *recording, const World *world)
{
    if (world_ticks(world) != recording_next_mark(recording))
        return;
    const size_t size = world_snapshot_size(world);
    void *snapshot = work_allows(size) ? malloc(size) : NULL;
    if (!snapshot)
        return;
    world_save(world, snapshot);
    LOCK_SCOPE(&recording->lock);
    if (recording->count == recording->capacity)
        thin_out(recording);
    recording->snapshots[recording->count++] = snapshot;
}

void recording_add_input(Recording *recording, const Input *input)
{
    LOCK_SCOPE(&recording->lock);
    buffer_add(&recording->inputs, input, sizeof *input);
}

/* Gives the world the input of its next tick, and returns the next tick after that to have some. */
static Tick give_inputs(Recording *recording, World *world)
{
    const Tick now = world_ticks(world);
    LOCK_SCOPE(&recording->lock);
    const Input *inputs = (const Input *)recording->inputs.bytes;
    const size_t count = recording->inputs.size / sizeof *inputs;
    size_t at = 0;
    for (size_t end = count; at < end;) {
        const size_t middle = (at + end) / 2;
        if (inputs[middle].tick < now)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < count && inputs[at].tick == now; at++)
        world_input_numbered(world, &inputs[at], inputs[at].listed);
    return at < count ? inputs[at].tick : TICK_NEVER;
}

void recording_seek(Recording *recording, World *world, Tick tick)
{
    pthread_mutex_lock(&recording->lock);
    const int nearest = tick_min(tick / recording->interval, recording->count - 1);
    if (world_ticks(world) > tick || world_ticks(world) < nearest * recording->interval)
        world_restore(world, recording->snapshots[nearest]);
    pthread_mutex_unlock(&recording->lock);

    while (world_ticks(world) < tick && !world_over(world)) {
        const Tick next_input = give_inputs(recording, world);
        world_step(world);
        world_run(world, tick_min(next_input, tick));
    }
}

void recording_step(Recording *recording, World *world)
{
    give_inputs(recording, world);
    world_step(world);
}
