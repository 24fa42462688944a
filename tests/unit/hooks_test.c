/* A game's own move hooks. */
#include "tests/support/fight.h"
#include "tests/support/test.h"

#include <math.h>

/* Actor 0 walks 0.1 m a tick along x, and a wall stands at z = 3. */
static const char pack_text[] =
    "characters: {f: {attributes: {hp: 1, move_speed: 6}}}\n"
    "scenarios: {s: {duration: 100, inputs: [{tick: 0, actor: a, stick: [1, 0]}],\n"
    "  arena: {solids: [{kind: box, min: [-50, 0, 3], max: [50, 5, 3.1]}]},\n"
    "  actors: [{id: a, character: f}, {id: b, character: f, position: [0, 0, -20]}]}}";

static int set_up(void **state)
{
    *state = world_create(fight_compile_text(pack_text)->match, 0);
    return *state == NULL;
}

static int tear_down(void **state)
{
    Pack *pack = (Pack *)world_pack(*state);
    world_free(*state);
    pack_free(pack);
    return 0;
}

static void assert_at(const World *world, int32_t actor, double x, double z)
{
    const Vec position = world_actor(world, actor).pose.position;
    if (fabs(position.x - x) > 1e-4 || fabs(position.z - z) > 1e-4)
        fail_msg("it is at %g, %g, not at %g, %g", position.x, position.z, x, z);
}

static void triple(void *context, int32_t actor, Vec *step)
{
    (void)context, (void)actor;
    step->x *= 3;
}

static void drift(void *context, int32_t actor, Vec *step)
{
    (void)context, (void)actor;
    step->x += 1;
}

static void blow_north(void *context, int32_t actor, Vec *step)
{
    (void)context, (void)actor;
    step->z += 2;
}

static void hooks_run_in_ascending_priority_on_the_step_so_far(void **state)
{
    assert_true(world_add_hook(*state, 0, 35, drift, NULL));
    assert_true(world_add_hook(*state, 0, 15, triple, NULL));
    assert_true(world_add_hook(*state, 0, 5, triple, NULL));
    world_step(*state);
    assert_at(*state, 0, 0.1 * 3 + 1, 0);
    assert_at(*state, 1, 0, -20);
}

static void a_hook_runs_on_ticks_that_would_be_idle_and_meets_walls(void **state)
{
    assert_true(world_add_hook(*state, 1, 60, blow_north, NULL));
    world_run(*state, 5);
    assert_at(*state, 1, 0, -10);
    world_run(*state, TICK_NEVER);
    assert_at(*state, 1, 0, 2.59);
}

static void a_second_hook_of_a_priority_is_refused(void **state)
{
    for (int32_t built_in = 10; built_in <= 50; built_in += 10)
        assert_false(world_add_hook(*state, 0, built_in, drift, NULL));
    assert_true(world_add_hook(*state, 0, 15, drift, NULL));
    assert_false(world_add_hook(*state, 0, 15, triple, NULL));
    assert_true(world_add_hook(*state, 1, 15, drift, NULL));
}

static void the_first_hook_can_be_removed(void **state)
{
    assert_true(world_add_hook(*state, 1, 1, drift, NULL));
    world_step(*state);
    assert_true(world_remove_hook(*state, 1, 1));
    assert_false(world_remove_hook(*state, 1, 1));
    world_step(*state);
    assert_at(*state, 1, 1, -20);
}

static void change_the_list(void *context, int32_t actor, Vec *step)
{
    (void)step;
    assert_true(world_remove_hook(context, actor, 1));
    assert_true(world_remove_hook(context, actor, 2));
    assert_true(world_add_hook(context, actor, 3, blow_north, NULL));
    assert_false(world_add_hook(context, actor, 3, drift, NULL));
}

static void changes_wait_for_the_end_of_the_list(void **state)
{
    assert_true(world_add_hook(*state, 1, 1, change_the_list, *state));
    assert_true(world_add_hook(*state, 1, 2, drift, NULL));
    world_step(*state);
    assert_at(*state, 1, 1, -20);
    world_step(*state);
    assert_at(*state, 1, 1, -18);
}

static void too_many_hooks_are_refused(void **state)
{
    int32_t added = 0;
    while (added < 1000 && world_add_hook(*state, 1, 100 + added, drift, NULL))
        added++;
    assert_in_range(added, 4, 999);
    world_step(*state);
    assert_at(*state, 1, added, -20);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(hooks_run_in_ascending_priority_on_the_step_so_far),
        WORLD_TEST(a_hook_runs_on_ticks_that_would_be_idle_and_meets_walls),
        WORLD_TEST(a_second_hook_of_a_priority_is_refused),
        WORLD_TEST(the_first_hook_can_be_removed),
        WORLD_TEST(changes_wait_for_the_end_of_the_list),
        WORLD_TEST(too_many_hooks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
