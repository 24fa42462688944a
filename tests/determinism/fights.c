/* Compiles and runs the fights that compare.mjs encodes on standard input. For each it prints the
 * run's own hash; a hash of every actor's exact bits on every tick, over several seeds, and of
 * the weights of bots that it "trains"; an export
 * from the middle of the run; and the final hash of a world that goes on from the fight's "export".
 */
#include "api/pack/compile.h"
#include "core/learn/stage.h"
#include "core/world/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 4 };

static void read_bytes(void *out, size_t size)
{
    if (fread(out, 1, size, stdin) != size)
        abort();
}

/* A letter for the type, then a double: the number itself, or the size of what follows. */
static json_t *read_value(int type)
{
    double number;
    read_bytes(&number, sizeof number);
    if (type == 'n')
        return fabs(number) < 1e16 && number == floor(number) ? json_integer((json_int_t)number)
                                                              : json_real(number);
    if (type == 'b')
        return number != 0 ? json_true() : json_false();
    if (type == 'z')
        return json_null();
    const size_t size = (size_t)number;
    if (type == 's') {
        char *bytes = malloc(size + 1);
        read_bytes(bytes, size);
        json_t *text = json_stringn(bytes, size);
        free(bytes);
        return text;
    }
    json_t *container = type == 'a' ? json_array() : json_object();
    for (size_t i = 0; i < size; i++) {
        json_t *first = read_value(getchar());
        if (type == 'a')
            json_array_append_new(container, first);
        else
            json_object_set_new(container, json_string_value(first), read_value(getchar()));
    }
    return container;
}

static uint64_t fold(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * UINT64_C(0x100000001B3);
    return hash ^ hash >> 32;
}

static uint64_t trace(World *world, uint64_t hash)
{
    while (!world_over(world)) {
        world_step(world);
        for (int32_t i = 0; i < world_actor_count(world); i++) {
            const ActorView actor = world_actor(world, i);
            const Vec at = actor.pose.position;
            if (actor.character)
                hash = fold(fold(fold(fold(hash, at.x), at.y), at.z), (double)actor.hp);
        }
    }
    return hash ^ world_hash(world);
}

static void print_export(const World *world)
{
    const size_t size = world_export(world, 0, NULL, 0);
    unsigned char *bytes = malloc(size);
    world_export(world, 0, bytes, size);
    putchar(' ');
    for (size_t i = 0; i < size; i++)
        printf("%02x", bytes[i]);
    free(bytes);
}

static unsigned hex_digit(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

static void go_on_from(World *world, const char *hex)
{
    const size_t size = strlen(hex) / 2;
    unsigned char *bytes = malloc(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(hex_digit(hex[2 * i]) << 4 | hex_digit(hex[2 * i + 1]));
    SnapshotReason reason;
    if (world_import(world, 0, bytes, size, &reason) != SNAPSHOT_OK) {
        fprintf(stderr, "%s\n", reason.text);
        exit(1);
    }
    world_run(world, TICK_NEVER);
    printf(" %016" PRIx64, world_hash(world));
    free(bytes);
}

/* Every fighter learns for a moment, with the fastest kernels of the processor. */
static void print_training(const Match *match)
{
    Region region = {0};
    const size_t count = (size_t)match->actors.count;
    TrainingStage stage = {match,
                           COURSE_SELF_PLAY,
                           {REGION_NEW(&region, Pupil, count), 0},
                           REGION_NEW(&region, const Bot *, count),
                           .decisions = 8000,
                           .to = 1,
                           .averages = true};
    for (Pupil *pupil = stage.pupils.items; (size_t)stage.pupils.count < count; pupil++) {
        if (!pupil_create(pupil, match, &match->actors.items[stage.pupils.count], NULL, 1, &region))
            abort();
        stage.bots[stage.pupils.count++] = &pupil->bot;
    }
    if (!stage_train(&stage, &region))
        abort();
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < stage.bots[i]->network.size; k++)
            hash = fold(hash, stage.bots[i]->network.layers[0][k]);
    printf("/%016" PRIx64, hash);
    region_free(&region);
}

static void run(const json_t *fight)
{
    Problems problems = {0};
    Pack *pack =
        pack_compile(json_object_get(fight, "pack"),
                     json_string_value(json_object_get(fight, "scenario")), NULL, &problems);
    World *world = pack ? world_create(pack->match, 0) : NULL;
    if (!world) {
        fprintf(stderr, "%s does not compile\n", json_string_value(json_object_get(fight, "name")));
        exit(1);
    }
    world_run(world, TICK_NEVER);
    printf("%016" PRIx64, world_hash(world));
    const Tick middle = world_ticks(world) / 2;
    uint64_t hash = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        world_reset(world, seed);
        hash = trace(world, hash);
    }
    printf(" %016" PRIx64, hash);
    if (json_object_get(fight, "trains"))
        print_training(pack->match);
    world_reset(world, pack->match->seed);
    world_run(world, middle);
    print_export(world);
    if (json_object_get(fight, "export"))
        go_on_from(world, json_string_value(json_object_get(fight, "export")));
    putchar('\n');
    world_free(world);
    pack_free(pack);
    problems_free(&problems);
}

int main(void)
{
    for (int type; (type = getchar()) != EOF;)
        run(read_value(type));
    return 0;
}
