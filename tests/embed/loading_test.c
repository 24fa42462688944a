/* Loads packs through the public API. */
#include "tests/embed/knights.h"
#include "tests/support/files.h"

static void *allocate_until_spent(void *context, size_t size)
{
    Fixture *fixture = context;
    return fixture->allocations == 0 ? NULL : counted_allocate(context, size);
}

static void leave_alone(void *context, int32_t actor, SparVec *step)
{
    (void)context, (void)actor, (void)step;
}

static void test_any_allocation_may_fail(void **state)
{
    (void)state;
    SparStatus status = SPAR_OUT_OF_MEMORY;
    for (int granted = 0; status != SPAR_OK; granted++) {
        Fixture fixture = {.allocations = -granted};
        const SparLoadOptions options = {
            .context = &fixture, .allocate = allocate_until_spent, .release = counted_release};
        SparPack *pack =
            spar_pack_load(knights_text, strlen(knights_text), &options, sizeof options);
        SparWorld *world = pack ? spar_world_create(pack, 1) : NULL;
        if (world)
            status = spar_world_add_hook(world, A, 15, leave_alone, NULL);
        assert_true(status == SPAR_OK || status == SPAR_OUT_OF_MEMORY);
        spar_world_free(world);
        spar_pack_free(pack);
        assert_int_equal(fixture.held, 0);
    }
}

static void test_overrides_choose_the_characters(void **state)
{
    (void)state;
    const SparLoadOptions options = {.overrides = "/scenario/actors/0/character: giant\n"
                                                  "/characters/knight/attributes/hp: 55"};
    SparPack *pack = spar_pack_load(knights_text, strlen(knights_text), &options, sizeof options);
    assert_non_null(pack);
    SparWorld *world = spar_world_create(pack, 1);
    assert_string_equal(actor_of(world, B).character, "giant");
    assert_true(actor_of(world, B).hp == 900 && actor_of(world, A).hp == 55);
    spar_world_free(world);
    spar_pack_free(pack);
}

static void note_problem(void *context, const SparProblem *problem)
{
    *(const char **)context =
        text_printf("%d:%d %s %s: %s", problem->line, problem->column,
                    problem->is_error ? "error" : "warning", problem->pointer, problem->message);
}

static const char *problem_of(const char *pack, const char *scenario, const char *overrides)
{
    const char *noted = NULL;
    const SparLoadOptions options = {scenario, overrides, (void *)&noted, .report = note_problem};
    assert_null(spar_pack_load(pack, strlen(pack), &options, sizeof options));
    return noted;
}

static void test_problems_are_reported_with_their_places(void **state)
{
    (void)state;
    assert_contains(problem_of("{\n\"skills\": }", NULL, NULL), "2:11 error");
    assert_contains(problem_of("scenarios:\n  s: {actors: [{id: a, character: x}]}", NULL, NULL),
                    "2:35 error /scenarios/s/actors/0/character: there is no character \"x\"");
    assert_contains(problem_of(knights_text, "dual", NULL), "did you mean \"duel\"?");
    assert_contains(problem_of(knights_text, "dual", "{}"), "did you mean \"duel\"?");
    assert_contains(problem_of(knights_text, NULL, "{\n,"), "2:1 error /overrides: ");
    assert_contains(
        problem_of(knights_text, NULL, "{\n\"/scenario/actors/0/character\": \"gaint\"}"),
        "2:33 error /overrides/~1scenario~1actors~10~1character: there is no");
    assert_contains(problem_of(knights_text, NULL, "{ /scenario/actors/0/character: gaint}"),
                    "1:33 error /overrides/~1scenario~1actors~10~1character: there is no");
}

static void test_options_of_other_sizes(void **state)
{
    (void)state;
    struct {
        SparLoadOptions options;
        const char *later;
    } room = {{.scenario = "duel", .overrides = "not given"}, NULL};
    SparPack *older = spar_pack_load(knights_text, strlen(knights_text), &room.options,
                                     offsetof(SparLoadOptions, overrides));
    room.options.overrides = NULL;
    SparPack *newer =
        spar_pack_load(knights_text, strlen(knights_text), &room.options, sizeof room);
    assert_true(older && newer);
    spar_pack_free(older);
    spar_pack_free(newer);
    room.later = "set";
    assert_null(spar_pack_load(knights_text, strlen(knights_text), &room.options, sizeof room));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_allocation_may_fail),
        cmocka_unit_test(test_overrides_choose_the_characters),
        cmocka_unit_test(test_options_of_other_sizes),
        cmocka_unit_test(test_problems_are_reported_with_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
