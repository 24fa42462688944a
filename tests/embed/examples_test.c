/* Builds the programs of examples/embed against libspar, and runs them. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static const char *run(const char *command)
{
    const Outcome outcome = program_run((const char *const[]){"sh", "-c", command, NULL});
    if (outcome.status != 0)
        fail_msg("%s\n%s%s", command, outcome.out, outcome.err);
    return outcome.out;
}

static void test_rollback_ends_where_the_plain_fight_does(void **state)
{
    (void)state;
    const char *program = text_printf("%s/rollback", temp_folder());
    run(text_printf("cc -std=c99 -Wall -Wextra -Werror -Icore/include examples/embed/rollback.c "
                    "build/library/libspar.a -ljansson -lyaml -lm -o '%s'",
                    program));
    const char *out = run(text_printf("'%s' examples/embed/ring.yaml", program));
    assert_contains(out, "left takes 10");
    assert_contains(out, "rollbacks: ");
    assert_null(strstr(out, "after 0 rollbacks"));
}

static void test_the_binding_runs_under_mono(void **state)
{
    (void)state;
    const char *program = text_printf("%s/Bout.exe", temp_folder());
    run(text_printf("mcs -warnaserror -out:'%s' examples/embed/*.cs", program));
    const char *out = run(
        text_printf("LD_LIBRARY_PATH=build/library mono '%s' examples/embed/ring.yaml", program));
    assert_contains(out, "right takes 10, and has ");
    assert_contains(out, "right takes 20!");
    assert_contains(out, "and has 0 left: knocked out\nleft wins after ");
    assert_contains(out, "replayed: same");
    assert_contains(out, "at the start, tick is -1 here, and ");
    assert_contains(out, "imported: same");
}

static void test_the_binding_refuses_what_is_disposed(void **state)
{
    (void)state;
    const char *program = text_printf("%s/Disposal.exe", temp_folder());
    run(text_printf("mcs -warnaserror -out:'%s' examples/embed/Spar.cs tests/embed/Disposal.cs",
                    program));
    const char *out = run(
        text_printf("LD_LIBRARY_PATH=build/library mono '%s' examples/embed/ring.yaml", program));
    assert_null(strstr(out, "unguarded"));
    assert_contains(out, "FindActor: disposed");
    assert_contains(out, "\nStep: disposed");
    assert_contains(out, "after its pack: same");
    assert_contains(out, "Step after a hook's Dispose: disposed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rollback_ends_where_the_plain_fight_does),
        cmocka_unit_test(test_the_binding_runs_under_mono),
        cmocka_unit_test(test_the_binding_refuses_what_is_disposed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
