/* The decoder of portable snapshots. An input picks a real snapshot and then changes it, and the
 * checksum is put right, so that the changes reach the table's checks and the ticks after them. */
#include "api/document/document.h"
#include "api/pack/compile.h"
#include "core/snapshot/wire.h"
#include "core/world/world.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SAMPLES_MAX = 256,
    SAMPLE_EVERY = 7,
    TICKS_AFTER = 20,
    SNAPSHOT_BYTES_MAX = 1 << 16,
    WORDS_MAX = 1 << 12
};

typedef struct SampleWord {
    const StateField *field;
    size_t offset;
    uint64_t word;
} SampleWord;

typedef struct SnapshotSample {
    StateWalk walk;
    World *world;
    uint8_t *bytes;
    size_t size, word_count;
    SampleWord words[WORDS_MAX];
} SnapshotSample;

static SnapshotSample samples[SAMPLES_MAX];
static size_t sample_count;

static void require(bool condition)
{
    if (!condition)
        abort();
}

static bool note_word(StateWalk *walk, const StateField *field, uint64_t *word)
{
    SnapshotSample *sample = (SnapshotSample *)walk;
    require(sample->word_count < WORDS_MAX);
    sample->words[sample->word_count++] = (SampleWord){field, sample->size, *word};
    sample->size += wire_width(field);
    return true;
}

static void add_samples(const json_t *document, const char *scenario)
{
    Problems problems = {0};
    const Pack *pack = pack_compile(document, scenario, NULL, &problems);
    World *world = pack ? world_create(pack->match, WORLD_WATCHED) : NULL;
    require(world);
    for (Tick tick = 0; !world_over(world) && sample_count < SAMPLES_MAX; tick += SAMPLE_EVERY) {
        world_run(world, tick);
        SnapshotSample *sample = &samples[sample_count++];
        sample->walk = (StateWalk){.with_unhashed = true, .visit = note_word};
        sample->world = world;
        sample->size = WIRE_HEAD_SIZE;
        state_walk(&sample->walk, world);
        sample->bytes = malloc(sample->size);
        require(sample->size <= SNAPSHOT_BYTES_MAX && sample->bytes);
        world_export(world, 0, sample->bytes, sample->size);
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

/* Gives a value at the edge of the field's range, a small one, or one near the sample's own. */
static uint64_t changed_word(const SampleWord *word, uint8_t how, int8_t amount)
{
    const StateField *field = word->field;
    const bool real = field->kind == STATE_REAL;
    const double own = real ? word_as_real(word->word) : (double)(int64_t)word->word;
    const double choices[] = {field->low,
                              field->high,
                              amount,
                              own + amount,
                              own * amount,
                              amount / 64.0,
                              field->high / 64 * amount,
                              1e-300};
    const double value = choices[how % 8];
    if (how >= 0xc0)
        return word->word ^ UINT64_C(1) << (amount & 63);
    return real ? real_as_word(value) : (uint64_t)(int64_t)number_clamp(value, -0x1p62, 0x1p62);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* After the byte that picks the sample, each change is two bytes that pick a word, and two for its
 * value. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t bytes[SNAPSHOT_BYTES_MAX];
    if (!sample_count)
        make_samples();
    if (size == 0)
        return 0;
    const SnapshotSample *sample = &samples[data[0] % sample_count];
    memcpy(bytes, sample->bytes, sample->size);
    for (size_t at = 1; at + 4 <= size; at += 4) {
        const SampleWord *word =
            &sample->words[(size_t)(data[at] | data[at + 1] << 8) % sample->word_count];
        wire_put(bytes + word->offset, wire_width(word->field),
                 changed_word(word, data[at + 2], (int8_t)data[at + 3]));
    }
    SnapshotReason reason;
    World *world = sample->world;
    world_import(world, 0, data, size, &reason);
    wire_seal(bytes, sample->size, 0);
    /* Bytes left over ask for a diff, which is slow. */
    if (size % 4 == 0) {
        require(world_import(world, 0, sample->bytes, sample->size, &reason) == SNAPSHOT_OK);
        world_diff(world, 0, bytes, sample->size, &reason);
    }
    if (world_import(world, 0, bytes, sample->size, &reason) != SNAPSHOT_OK)
        return 0;
    for (int tick = 0; tick < TICKS_AFTER; tick++) {
        read_views(world);
        world_step(world);
    }
    world_hash(world);
    return 0;
}
