/* Portable snapshots, the diff, and the check of invariants. */
#include "core/snapshot/wire.h"
#include "core/state/clock.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"
#include "tests/support/twin.h"

static const char *copy_through_export(World *to, const World *from)
{
    const Exported exported = twin_export(from);
    SnapshotReason reason;
    const SnapshotVerdict verdict = world_import(to, 0, exported.bytes, exported.size, &reason);
    free(exported.bytes);
    return verdict == SNAPSHOT_OK ? NULL : text_printf("%s", reason.text);
}

static const char *step_alike(World *world, World *plain)
{
    json_t *ours = json_array(), *theirs = json_array();
    world_step(world);
    world_step(plain);
    fight_collect(world, ours);
    fight_collect(plain, theirs);
    const char *fault = json_equal(ours, theirs)
                            ? NULL
                            : text_printf("%s is not %s", fight_text(ours), fight_text(theirs));
    json_decref(ours);
    json_decref(theirs);
    return fault;
}

/* An import keeps no derived field, so this shows that each of those really is a cache. */
static const char *imports_go_on_the_same(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    World *plain = world_create(pack->match, WORLD_WATCHED);
    World *world = world_create(pack->match, WORLD_WATCHED);
    const char *fault = NULL;
    world_step(plain);
    while (!fault && !world_over(plain)) {
        fault = copy_through_export(world, plain);
        for (int i = 0; i < 7 && !fault; i++)
            fault = step_alike(world, plain);
        fault = fault ? fault : twin_difference(world, plain);
    }
    world_free(plain);
    world_free(world);
    pack_free(pack);
    return fault;
}

static void an_import_goes_on_with_the_same_events_and_state(void **state)
{
    (void)state;
    random_pack_check(imports_go_on_the_same, "", 40);
}

static const char duel[] =
    "skills: {jab: {frames: 30, cooldown: 100, timeline: [{type: buff, frame: 1, buff: haste},\n"
    "  {type: projectile, frame: 1, offset: [0, 1, 0], projectile: {speed: 1}}]}}\n"
    "buffs: {haste: {duration: 50}}\n"
    "characters: {f: {attributes: {hp: 9}, resources: {mana: {max: 5}}, skills: [jab]}}\n"
    "scenarios: {s: {inputs: [{tick: 0, actor: hero, cast: jab}],\n"
    "  actors: [{id: hero, character: f}, {id: orc, character: f, position: [0, 0, 3]}]}}";

typedef struct Pair {
    Pack *pack;
    World *world, *twin;
    Actor *hero; /* The first world's. */
} Pair;

static int open_pair(void **state)
{
    static Pair pair;
    pair.pack = fight_compile_text(duel);
    pair.world = world_create(pair.pack->match, WORLD_WATCHED);
    pair.twin = world_create(pair.pack->match, WORLD_WATCHED);
    world_run(pair.world, 10);
    world_run(pair.twin, 10);
    pair.hero = actor_at(pair.world, 0);
    *state = &pair;
    return 0;
}

static int close_pair(void **state)
{
    Pair *pair = *state;
    world_free(pair->world);
    world_free(pair->twin);
    pack_free(pair->pack);
    return 0;
}

/* Each change comes earlier in the table than the one before, so it is the first difference. */
static void a_diff_names_the_field_and_both_values(void **state)
{
    const Pair *pair = *state;
    assert_null(twin_difference(pair->world, pair->twin));
    pair->hero->body.previous_position.x++; /* This is not hashed, so no diff may name it. */
    actor_at(pair->world, 1)->body.pose.position.z = 3.5;
    assert_contains(twin_difference(pair->world, pair->twin),
                    "actors[orc].body.pose.position.z is 3.5 here, and 3 in the export");
    ACTOR_ARRAY(Resource, pair->world, pair->hero, resources)->regen = 7;
    assert_contains(twin_difference(pair->world, pair->twin),
                    "actors[hero].resources[mana].regen is 7 here, and 0 in");
    /* 100 frames at 30 a second are 200 ticks. */
    cooldown_of(pair->world, pair->hero, pair->pack->skills.items[0])->back.due--;
    assert_contains(twin_difference(pair->world, pair->twin),
                    "actors[hero].skills.cooldowns[jab].back.due is 199 here, and 200 in");
    pair->hero->skills.last_skill = NULL;
    assert_contains(twin_difference(pair->world, pair->twin),
                    "actors[hero].skills.last_skill is none here, and \"jab\" in");
    pair->hero->input.controls.guard = true;
    assert_contains(twin_difference(pair->world, pair->twin),
                    "actors[hero].input.controls.guard is true here, and false in");
    pair->hero->input.controls.held = bit(BUTTON_JUMP);
    assert_contains(twin_difference(pair->world, pair->twin),
                    "actors[hero].input.controls.held[jump] is true here, and false in");
}

static void impossible_states_are_refused_by_name(void **state)
{
    const Pair *pair = *state;
    Actor *hero = pair->hero;
    hero->body.grab.holding = 1;
    assert_contains(copy_through_export(pair->twin, pair->world),
                    "breaks the rule that a holder and its victim name each other");
    hero->body.grab.holding = 2;
    assert_contains(copy_through_export(pair->twin, pair->world),
                    "has an impossible actors[hero].body.grab.holding");
    hero->body.pose.position.x = NAN;
    assert_contains(copy_through_export(pair->twin, pair->world),
                    "has an impossible actors[hero].body.pose.position.x");
}

/* A homing projectile's direction loses its length when its target is right behind it. */
static void a_direction_may_drift_but_not_without_end(void **state)
{
    const Pair *pair = *state;
    assert_int_equal(pair->world->projectile_count, 1);
    pair->world->projectiles[0].direction.z *= 1.01;
    assert_null(copy_through_export(pair->twin, pair->world));
    pair->world->projectiles[0].direction.z = 1e6;
    assert_contains(copy_through_export(pair->twin, pair->world),
                    "has an impossible projectiles[0].direction");
}

static void a_missed_wake_up_breaks_an_invariant(void **state)
{
    const Pair *pair = *state;
    assert_null(world_validate(pair->world));
    pair->hero->due.timers++;
    assert_contains(world_validate(pair->world), "step 1 is due for each buff's pulse and end");
    pair->hero->due.timers--;
    pair->hero->input.controls_changed = true;
    assert_contains(world_validate(pair->world), "step 3 is due for buffered input");
}

static void a_sealed_snapshot_of_the_wrong_length_is_refused(void **state)
{
    const Pair *pair = *state;
    const Exported exported = twin_export(pair->world);
    uint8_t *bytes = realloc(exported.bytes, exported.size + 1);
    assert_non_null(bytes);
    bytes[exported.size] = 0;
    SnapshotReason reason;
    for (size_t size = WIRE_HEAD_SIZE; size <= exported.size + 1; size += size % 64 ? 1 : 13) {
        wire_seal(bytes, size, 0);
        assert_int_equal(world_import(pair->twin, 0, bytes, size, &reason),
                         size == exported.size ? SNAPSHOT_OK : SNAPSHOT_DAMAGED);
    }
    wire_seal(bytes, exported.size + 1, 0);
    world_import(pair->twin, 0, bytes, exported.size + 1, &reason);
    assert_contains(reason.text, "goes on after its end");
    free(bytes);
}

#define WITH_PAIR(test) cmocka_unit_test_setup_teardown(test, open_pair, close_pair)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_import_goes_on_with_the_same_events_and_state),
        WITH_PAIR(a_diff_names_the_field_and_both_values),
        WITH_PAIR(impossible_states_are_refused_by_name),
        WITH_PAIR(a_direction_may_drift_but_not_without_end),
        WITH_PAIR(a_missed_wake_up_breaks_an_invariant),
        WITH_PAIR(a_sealed_snapshot_of_the_wrong_length_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
