/* The decoder of portable snapshots. An input picks a real snapshot and then changes it, and the
 * checksum is put right, so that the changes reach the table's checks and the ticks after them. */
#include "api/document/document.h"
#include "api/pack/compile.h"
#include "core/snapshot/wire.h"
#include "core/world/world.h"

#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES_MAX = 256, SAMPLE_EVERY = 7, TICKS_AFTER = 40, SNAPSHOT_BYTES_MAX = 1 << 16 };

typedef struct SnapshotSample {
    World *world;
    uint8_t *bytes;
    size_t size;
} SnapshotSample;

static SnapshotSample samples[SAMPLES_MAX];
static size_t sample_count;

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void add_samples(const json_t *document, const char *scenario)
{
    Problems problems = {0};
    const Pack *pack = pack_compile(document, scenario, NULL, &problems);
    World *world = pack ? world_create(pack->match, WORLD_WATCHED) : NULL;
    require(world);
    for (Tick tick = 0; !world_over(world) && sample_count < SAMPLES_MAX; tick += SAMPLE_EVERY) {
        world_run(world, tick);
        const size_t size = world_export(world, 0, NULL, 0);
        samples[sample_count] = (SnapshotSample){world, malloc(size), size};
        require(size <= SNAPSHOT_BYTES_MAX && samples[sample_count].bytes);
        world_export(world, 0, samples[sample_count++].bytes, size);
    }
    problems_free(&problems);
}

static void make_samples(void)
{
    static char text[1 << 16];
    FILE *file = fopen("tests/fuzz/snapshot.yaml", "r");
    require(file);
    SyntaxError error;
    json_t *document =
        document_parse(text, fread(text, 1, sizeof text, file), DOCUMENT_YAML, &error);
    fclose(file);
    add_samples(document, "brawl");
    json_decref(document);
}

static void read_views(const World *world)
{
    for (int32_t actor = 0; actor < world_actor_count(world); actor++) {
        ClipView clip;
        HitboxView hitbox;
        HurtboxView hurtbox;
        world_actor(world, actor);
        world_clip(world, actor, 1, &clip);
        world_hitbox(world, actor, 0, &hitbox);
        world_hurtbox(world, actor, 0, &hurtbox);
    }
    world_result(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* After the byte that picks the sample, each change is a place, a length and that many bytes. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t bytes[SNAPSHOT_BYTES_MAX];
    if (!sample_count)
        make_samples();
    if (size == 0)
        return 0;
    const SnapshotSample *sample = &samples[data[0] % sample_count];
    memcpy(bytes, sample->bytes, sample->size);
    for (size_t at = 1; at + 3 < size;) {
        const size_t place = (size_t)(data[at] | data[at + 1] << 8) % sample->size;
        const size_t end = place + 1 + data[at + 2] % 8;
        at += 3;
        for (size_t i = place; i < end && i < sample->size && at < size; i++)
            bytes[i] = data[at++];
    }
    SnapshotReason reason;
    World *world = sample->world;
    world_import(world, 0, data, size, &reason);
    wire_seal(bytes, sample->size, 0);
    require(world_import(world, 0, sample->bytes, sample->size, &reason) == SNAPSHOT_OK);
    world_diff(world, 0, bytes, sample->size, &reason);
    if (world_import(world, 0, bytes, sample->size, &reason) != SNAPSHOT_OK)
        return 0;
    for (int tick = 0; tick < TICKS_AFTER; tick++) {
        read_views(world);
        world_step(world);
    }
    world_hash(world);
    return 0;
}
