/* Types the commands of the manual into a shell, as a reader would. */
#include "tests/service/support/client.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>

/* Runs a page's shell blocks, but for `make`, in an empty folder beside the program and the
 * examples. The service on `port` stands in for the one on 8080. */
static const char *follow(const char *page, int port)
{
    const char *script =
        "set -e; page=$PWD/$1; ln -s \"$PWD/examples\" \"$2\"; cd \"$2\"\n"
        "mkdir build; ln -s \"$3\" build/spar\n"
        "awk '/^```sh/ {on = 1; next} /^```/ {on = 0} on && !/^make /' \"$page\" |\n"
        "  sed \"s/localhost:8080/localhost:$4/; s/^curl /curl -sS --fail-with-body /\" >typed\n"
        "sh -e typed\n";
    const Outcome outcome = program_run(LIST_OF("sh", "-c", script, "sh", page, temp_folder(),
                                                program_path(), text_printf("%d", port)));
    if (outcome.status != 0)
        fail_msg("%s: exit %d\n%s%s", page, outcome.status, outcome.out, outcome.err);
    return outcome.out;
}

static void the_readme_uploads_a_skill_and_simulates_it(void **state)
{
    Instance spar = {0};
    (void)state;
    instance_start(&spar, NULL);
    follow("README.md", spar.port);
    /* Jabs of 22 ticks start on ticks 0, 22 and 44, and each lands 6 ticks later. */
    assert_has(value_at(EXPECT(200, &spar, "GET", "/v1/simulations/1"), "result"),
               "{'ticks': 60, 'actors': {'b': {'hp': 70}}}");
    instance_stop(&spar);
}

static double percent_after(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    assert_non_null(found);
    return strtod(found + strlen(label), NULL);
}

static void the_tutorial_ends_in_an_even_duel(void **state)
{
    (void)state;
    const char *printed = follow("docs/tutorial.md", 0);
    assert_contains(printed, "no errors, 0 warnings");
    assert_contains(printed, "on_hit   -3   -5");
    assert_in_range(percent_after(strstr(printed, "wins (95% interval)"), "\nscout "), 68, 80);
    const char *tuned = strstr(printed, "attack = 34.75 (it was 40)\n");
    assert_non_null(tuned);
    assert_in_range(percent_after(strstr(tuned, "The goal is reached."), "\nscout "), 48, 52);
}

#ifndef SANITIZED /* It trains for two million decisions. */
static void the_boss_tutorial_finds_a_safe_spot_and_mends_it(void **state)
{
    (void)state;
    const char *printed = follow("docs/tutorial-boss.md", 0);
    assert_true(percent_after(strstr(printed, "wins (95% interval)"), "\nranger ") < 3);
    const char *flawed = strstr(printed, "ranger wins 100%");
    assert_non_null(flawed);
    const char *mended = strstr(flawed, "goes on from");
    assert_true(mended && strstr(flawed, "safe spot") && !strstr(mended, "safe spot"));
    assert_true(strstr(flawed, "uses knife") && !strstr(mended, "uses knife"));
    assert_true(percent_after(mended, "ranger wins ") > 80);
}
#endif

static void the_other_pages_commands_succeed(void **state)
{
    (void)state;
    static const char *const pages[] = {
        "commands",          "rules",      "keyframes", "motion", "import",
        "import-animations", "frame-data", "reactions", "combos", "bones"};
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++)
        assert_string_not_equal(follow(text_printf("docs/%s.md", pages[i]), 0), "");
}

static void an_fbx_and_its_meta_are_sent_as_a_form(void **state)
{
    Instance spar = {0};
    (void)state;
    instance_start(&spar, NULL);
    follow("docs/import-fbx.md", spar.port);
    assert_has(EXPECT(200, &spar, "GET", "/v1/clips/slash"), "{'events': [{'name': 'Hit'}]}");
    instance_stop(&spar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_uploads_a_skill_and_simulates_it),
        cmocka_unit_test(the_tutorial_ends_in_an_even_duel),
#ifndef SANITIZED
        cmocka_unit_test(the_boss_tutorial_finds_a_safe_spot_and_mends_it),
#endif
        cmocka_unit_test(an_fbx_and_its_meta_are_sent_as_a_form),
        cmocka_unit_test(the_other_pages_commands_succeed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
