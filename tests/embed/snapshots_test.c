/* Saves, restores and exports worlds through the public API. */
#include "tests/embed/knights.h"
#include "tests/support/files.h"

/* A copy of just its bytes, at an odd address, after `*memory`. */
static size_t save_tightly(const SparWorld *world, char **memory)
{
    const size_t capacity = spar_world_snapshot_capacity(world);
    *memory = malloc(capacity + 1);
    assert_non_null(*memory);
    assert_int_equal(spar_world_save(world, *memory + 1, capacity - 1), 0);
    const size_t size = spar_world_save(world, *memory + 1, capacity);
    assert_in_range(size, 1, capacity);
    char *tight = realloc(*memory, size + 1);
    assert_non_null(tight);
    *memory = tight;
    return size;
}

static void test_a_snapshot_fits_another_world_of_its_pack(void **state)
{
    const Fixture *fixture = *state;
    SparWorld *twin = spar_world_create(fixture->pack, 2);
    assert_ok(spar_input_cast(fixture->world, A, "slash"));
    char *memory;
    const size_t size = save_tightly(fixture->world, &memory);
    assert_ok(spar_world_restore(twin, memory + 1, size));
    assert_int_equal(step_until(twin, "damage").tick, step_until(fixture->world, "damage").tick);
    assert_int_equal(spar_world_hash(twin), spar_world_hash(fixture->world));
    spar_world_free(twin);
    free(memory);
}

static void test_a_damaged_snapshot_is_refused(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_ok(spar_input_cast(world, A, "ward"));
    spar_world_step(world);
    char *memory;
    const size_t size = save_tightly(world, &memory);
    char *snapshot = memory + 1;
    spar_world_step(world);
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(spar_world_restore(world, snapshot, i), SPAR_BAD_SNAPSHOT);
        snapshot[i] ^= (char)(1 << i % 8);
        assert_int_equal(spar_world_restore(world, snapshot, size), SPAR_BAD_SNAPSHOT);
        snapshot[i] ^= (char)(1 << i % 8);
    }
    assert_int_equal(spar_world_restore(world, NULL, size), SPAR_BAD_SNAPSHOT);
    assert_int_equal(spar_world_ticks(world), 2);
    assert_ok(spar_world_restore(world, snapshot, size));
    assert_int_equal(spar_world_ticks(world), 1);
    free(memory);
}

static void test_an_export_goes_to_another_loading_of_its_pack(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_ok(spar_input_cast(world, A, "call"));
    step_until(world, "summon");
    assert_ok(spar_input_cast(world, B, "slash"));
    static char bytes[1 << 14], reason[200];
    const size_t size = spar_world_export(world, NULL, 0);
    assert_int_equal(spar_world_export(world, bytes, sizeof bytes), size);

    SparPack *pack = load_with("{\"/skills/slash/description\": \"A "
                               "cut.\",\"/characters/knight/display\": {\"color\": \"red\"}}");
    SparWorld *peer = spar_world_create(pack, 99);
    assert_ok(spar_world_import(peer, bytes, sizeof bytes, NULL, 0));
    assert_ok(spar_world_diff(peer, bytes, size, reason, sizeof reason));
    assert_string_equal(reason, "");
    assert_int_equal(step_until(peer, "damage").tick, step_until(world, "damage").tick);
    assert_int_equal(spar_world_hash(peer), spar_world_hash(world));

    /* The guard causes no event, and moves nobody. */
    assert_ok(spar_input_guard(peer, B, true));
    spar_world_step(peer);
    spar_world_step(world);
    assert_int_not_equal(spar_world_hash(peer), spar_world_hash(world));
    spar_world_export(peer, bytes, sizeof bytes);
    assert_int_equal(spar_world_diff(world, bytes, sizeof bytes, reason, sizeof reason),
                     SPAR_WORLDS_DIFFER);
    assert_string_equal(reason,
                        "actors[b].input.controls.guard is false here, and true in the export");
    spar_world_free(peer);
    spar_pack_free(pack);
}

static void test_a_refused_export_changes_nothing(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    static char bytes[1 << 14], reason[200];
    const size_t size = spar_world_export(world, bytes, sizeof bytes);
    spar_world_step(world);
    const uint64_t hash = spar_world_hash(world);
    for (size_t i = 0; i < size; i += i < 40 ? 1 : 37) {
        assert_int_equal(spar_world_import(world, bytes, i, NULL, 0), SPAR_BAD_SNAPSHOT);
        bytes[i] ^= (char)(1 << i % 8);
        assert_int_equal(spar_world_import(world, bytes, size, NULL, 0), SPAR_BAD_SNAPSHOT);
        bytes[i] ^= (char)(1 << i % 8);
    }
    spar_world_import(world, bytes, size - 1, reason, sizeof reason);
    assert_contains(reason, "cut short");
    assert_int_equal(spar_world_diff(world, NULL, size, NULL, 0), SPAR_BAD_SNAPSHOT);
    assert_int_equal(spar_world_hash(world), hash);

    SparPack *pack = load_with("/skills/slash/recovery: 13");
    SparWorld *other = spar_world_create(pack, 1);
    assert_int_equal(spar_world_import(other, bytes, size, reason, sizeof reason), SPAR_OTHER_PACK);
    assert_contains(reason, "another release or scenario, or a definition");
    spar_world_free(other);
    spar_pack_free(pack);
}

typedef struct Arena {
    size_t used, size;
    double memory[1 << 20];
} Arena;

static void *take_from_arena(void *context, size_t size)
{
    Arena *arena = context;
    size = (size + 15) / 16 * 16;
    if (size > arena->size - arena->used)
        return NULL;
    arena->used += size;
    return (char *)arena->memory + arena->used - size;
}

/* As a game loads a level again: at the very same addresses. */
static void test_a_snapshot_dies_with_its_pack(void **state)
{
    static Arena arena = {.size = sizeof arena.memory};
    const SparLoadOptions options = {.context = &arena, .allocate = take_from_arena};
    const SparPack *first =
        spar_pack_load(knights_text, strlen(knights_text), &options, sizeof options);
    char *memory;
    const size_t size = save_tightly(spar_world_create(first, 1), &memory);
    assert_int_equal(spar_world_restore(((Fixture *)*state)->world, memory + 1, size),
                     SPAR_BAD_SNAPSHOT);
    arena.used = 0;
    const SparPack *second =
        spar_pack_load(knights_text, strlen(knights_text), &options, sizeof options);
    assert_ptr_equal(second, first);
    assert_int_equal(spar_world_restore(spar_world_create(second, 1), memory + 1, size),
                     SPAR_BAD_SNAPSHOT);
    free(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WORLD(test_a_snapshot_fits_another_world_of_its_pack),
        WITH_WORLD(test_a_damaged_snapshot_is_refused),
        WITH_WORLD(test_a_snapshot_dies_with_its_pack),
        WITH_WORLD(test_an_export_goes_to_another_loading_of_its_pack),
        WITH_WORLD(test_a_refused_export_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
