/* The public API, as a game sees it. */
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <math.h>
#include <spar/spar.h>

static const char text[] =
    "skills:\n"
    "  slash:\n"
    "    {startup: 6, active: 3, recovery: 12, buttons: [attack], cost: {mana: 5}, clip: swing,\n"
    "     timeline: [{type: hit, from: 7, to: 9, damage: 20 + self.attack * 0.5, hitstun: 16,\n"
    "                 shape: {kind: sphere, radius: 1, offset: [0, 1, 1]}}]}\n"
    "  call:\n"
    "    {frames: 1, timeline: [{type: summon, frame: 1, character: knight, offset: [5, 0, 0]},\n"
    "     {type: projectile, frame: 1, direction: aim, projectile: {speed: 6}, offset: [0, 1, "
    "0]},\n"
    "     {type: turn, frame: 1, direction: camera}]}\n"
    "clips: {swing: {frames: 21}}\n"
    "characters:\n"
    "  knight: {attributes: {hp: 80, attack: 40}, resources: {mana: {max: 50}},\n"
    "           skills: [slash, call]}\n"
    "scenarios:\n"
    "  duel: {actors: [{id: b, character: knight, position: [0, 0, 1.5], yaw: 180},\n"
    "                  {id: a, character: knight}]}\n";

enum { A, B };

typedef struct Fixture {
    SparPack *pack;
    SparWorld *world;
    int allocations, held;
} Fixture;

static void *allocate(void *context, size_t size)
{
    Fixture *fixture = context;
    fixture->allocations++;
    fixture->held++;
    return malloc(size);
}

static void release(void *context, void *memory)
{
    ((Fixture *)context)->held--;
    free(memory);
}

static int open_world(void **state)
{
    static Fixture fixture;
    const SparLoadOptions options = {.context = &fixture, .allocate = allocate, .release = release};
    fixture.pack = spar_pack_load(text, strlen(text), &options, sizeof options);
    fixture.world = fixture.pack ? spar_world_create(fixture.pack, 1) : NULL;
    *state = &fixture;
    return fixture.world && fixture.held > 0 ? 0 : -1;
}

static int close_world(void **state)
{
    Fixture *fixture = *state;
    spar_world_free(fixture->world);
    spar_pack_free(fixture->pack);
    return fixture->held;
}

static SparEvent step_until(SparWorld *world, const char *type)
{
    SparEvent event = {0};
    while (!spar_world_is_over(world)) {
        spar_world_step(world);
        for (int32_t i = 0; spar_world_event(world, i, &event, sizeof event); i++)
            if (strcmp(event.type, type) == 0)
                return event;
    }
    fail_msg("no %s came", type);
    return event;
}

static SparActor actor_of(const SparWorld *world, int32_t index)
{
    SparActor actor = {0};
    assert_true(spar_world_actor(world, index, &actor, sizeof actor));
    return actor;
}

static void test_a_fight_allocates_nothing(void **state)
{
    const Fixture *fixture = *state;
    SparWorld *world = fixture->world;
    const int allocations = fixture->allocations;
    assert_int_equal(spar_pack_find_actor(fixture->pack, "b"), B);
    assert_int_equal(spar_pack_tick_rate(fixture->pack), 60);
    assert_true(spar_press(world, A, "attack") && spar_release(world, A, "attack"));

    const SparEvent damage = step_until(world, "damage");
    assert_true(damage.tick == 12 && damage.actor == A && damage.target == B &&
                damage.amount == 40);
    assert_string_equal(damage.skill, "slash");
    const SparActor attacker = actor_of(world, A), victim = actor_of(world, B);
    assert_true(attacker.frame == 7 && victim.hp == 40 && victim.max_hp == 80 && victim.stunned);
    assert_string_equal(attacker.phase, "active");
    assert_true(spar_world_value(world, A, "mana") == 45 &&
                spar_world_value(world, A, "attack") == 40);
    SparClip clip;
    assert_true(spar_world_clip(world, A, 0, &clip, sizeof clip));
    assert_true(strcmp(clip.id, "swing") == 0 && fabs(clip.seconds - 0.2) < 1e-9);

    assert_int_equal(step_until(world, "skill_end").tick, 42);
    assert_null(spar_world_winner(world));
    assert_true(spar_cast(world, A, "slash"));
    assert_int_equal(step_until(world, "death").tick, 55);
    assert_string_equal(spar_world_winner(world), "a");
    assert_int_equal(spar_world_ticks(world), 56);
    assert_int_equal(fixture->allocations, allocations);
}

static void test_guard_aim_camera_and_summons(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_true(spar_guard(world, B, true) && spar_cast(world, A, "slash"));
    const SparEvent hit = step_until(world, "hit");
    assert_true(hit.blocked && strcmp(hit.name, "body") == 0);

    spar_world_reset(world, 1);
    assert_true(spar_aim(world, A, -9, 1, 0) && spar_camera(world, A, 90));
    assert_true(spar_target(world, A, B) && spar_cast(world, A, "call"));
    const SparActor summon = actor_of(world, step_until(world, "summon").target);
    assert_true(strcmp(summon.id, "a") == 0 && summon.serial == 1 && strcmp(summon.team, "a") == 0);
    assert_true(fabs(actor_of(world, A).yaw - 90) < 1e-6);
    spar_world_step(world);
    SparProjectile shot;
    assert_true(spar_world_projectile(world, 0, &shot, sizeof shot));
    assert_true(shot.actor == A && fabs(shot.position.x + 0.1) < 1e-6);
    assert_false(spar_world_projectile(world, 1, &shot, sizeof shot));
}

static void test_bad_input_is_refused(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_false(spar_cast(world, A, "stab") || spar_press(world, A, NULL));
    assert_false(spar_guard(world, 2, true) || spar_guard(world, SPAR_NO_ACTOR, true));
    assert_false(spar_stick(world, A, NAN, 0) || spar_aim(world, A, 0, INFINITY, 0));
    assert_false(spar_target(world, A, 2));
    assert_false(spar_world_actor(world, -1, &(SparActor){0}, sizeof(SparActor)));
    assert_true(spar_world_value(world, 99, "hp") == 0 && spar_world_value(world, A, "x") == 0);
}

static void test_structs_of_other_sizes(void **state)
{
    const SparWorld *world = ((Fixture *)*state)->world;
    struct {
        SparActor actor;
        double later;
    } room = {{.hp = -1}, -1};
    assert_true(spar_world_actor(world, A, &room.actor, offsetof(SparActor, hp)));
    assert_true(strcmp(room.actor.id, "a") == 0 && room.actor.hp == -1);
    assert_true(spar_world_actor(world, A, (SparActor *)&room, sizeof room));
    assert_true(room.actor.hp == 80 && room.later == 0);
}

static void test_tick_as_json(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    spar_world_step(world);
    char buffer[4096];
    const size_t length = spar_world_tick_json(world, NULL, 0);
    assert_int_equal(spar_world_tick_json(world, buffer, length), length);
    assert_string_equal(buffer, "");
    assert_int_equal(spar_world_tick_json(world, buffer, length + 1), length);
    assert_int_equal(strlen(buffer), length);
    json_t *tick = json_loads(buffer, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(tick, "actors")), 2);
    json_decref(tick);
}

static void double_once(void *world, int32_t actor, SparVec *step)
{
    step->x *= 2;
    assert_true(spar_world_remove_hook(world, actor, 15));
}

static void test_hooks(void **state)
{
    SparWorld *world = ((Fixture *)*state)->world;
    assert_true(spar_world_add_hook(world, A, 15, double_once, world));
    assert_false(spar_world_add_hook(world, A, 15, double_once, world));
    assert_false(spar_world_add_hook(world, A, 10, double_once, world));
    assert_true(spar_world_add_hook(world, B, 5, double_once, world));
    assert_true(spar_world_remove_hook(world, B, 5) && spar_stick(world, A, 1, 0));
    for (int tick = 0; tick < 5; tick++)
        spar_world_step(world);
    assert_true(fabs(actor_of(world, A).position.x - 6 * 5.0 / 60) < 1e-9);
}

static void test_snapshots_fit_their_pack_alone(void **state)
{
    const Fixture *fixture = *state;
    const size_t size = spar_world_snapshot_size(fixture->world);
    char *memory = calloc(1, size + 1), *snapshot = memory + 1;
    assert_non_null(memory);
    SparWorld *twin = spar_world_create(fixture->pack, 2);
    assert_false(spar_world_restore(twin, snapshot, size));
    assert_true(spar_cast(fixture->world, A, "slash"));
    assert_false(spar_world_save(fixture->world, snapshot, size - 1));
    assert_true(spar_world_save(fixture->world, snapshot, size));
    assert_true(spar_world_restore(twin, snapshot, size));
    assert_int_equal(step_until(twin, "damage").tick, step_until(fixture->world, "damage").tick);
    assert_int_equal(spar_world_hash(twin), spar_world_hash(fixture->world));

    SparPack *other_pack = spar_pack_load(text, strlen(text), NULL, 0);
    SparWorld *other = spar_world_create(other_pack, 1);
    assert_false(spar_world_restore(other, snapshot, size));
    spar_world_free(other);
    spar_pack_free(other_pack);
    spar_world_free(twin);
    free(memory);
}

static void note_problem(void *context, const SparProblem *problem)
{
    *(const char **)context =
        text_printf("%d:%d %s %s: %s", problem->line, problem->column,
                    problem->is_error ? "error" : "warning", problem->pointer, problem->message);
}

static const char *problem_of(const char *pack, const char *scenario)
{
    const char *noted = NULL;
    const SparLoadOptions options = {scenario, (void *)&noted, .report = note_problem};
    assert_null(spar_pack_load(pack, strlen(pack), &options, sizeof options));
    return noted;
}

static void test_problems_are_reported_with_their_places(void **state)
{
    (void)state;
    assert_contains(problem_of("{\n\"skills\": }", NULL), "2:11 error");
    assert_contains(problem_of("scenarios:\n  s: {actors: [{id: a, character: x}]}", NULL),
                    "2:35 error /scenarios/s/actors/0/character: there is no character \"x\"");
    assert_contains(problem_of(text, "dual"), "did you mean \"duel\"?");
}

#define WITH_WORLD(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WORLD(test_a_fight_allocates_nothing),
        WITH_WORLD(test_guard_aim_camera_and_summons),
        WITH_WORLD(test_bad_input_is_refused),
        WITH_WORLD(test_structs_of_other_sizes),
        WITH_WORLD(test_tick_as_json),
        WITH_WORLD(test_hooks),
        WITH_WORLD(test_snapshots_fit_their_pack_alone),
        cmocka_unit_test(test_problems_are_reported_with_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
