#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static void test_errors_have_file_line_and_column(void **state)
{
    (void)state;
    const char *skills = temp_file("skills.json", "\xEF\xBB\xBF{\"skills\": {\"旋风斩\": {\r\n"
                                                  "  \"frames\": 5, \"cooldwon\": 1,\r\n"
                                                  "  \"when\": \"self.has(\\\"x\\\") and\"}}}");
    const char *heroes =
        temp_file("heroes.yaml", "characters:\n  monk:\n    attributes: {hp: 0}\n");
    const Outcome outcome = SPAR("validate", skills, heroes);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, text_printf("%s:2:16: a skill has no field \"cooldwon\"; did you "
                                             "mean \"cooldown\"?\n",
                                             skills));
    assert_contains(outcome.err, text_printf("%s:3:31: expected a value", skills));
    assert_contains(outcome.err, text_printf("%s:3:22: \"hp\" must be above 0\n", heroes));
}

static const char typo[] = "characters: {c: {attributes: {hp: 1, attack: 1}, skills: [s]}}\n"
                           "skills: {s: {frames: 1, when: self.atack}}\n";

static void test_warnings_fail_only_when_strict(void **state)
{
    (void)state;
    const char *path = temp_file("pack.yaml", typo);
    const Outcome outcome = SPAR("validate", path);
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, ":2:36: warning: no character has the attribute \"atack\"");
    assert_string_equal(outcome.out, "2 definitions, no errors, 1 warning.\n");
    assert_int_equal(SPAR("validate", "--strict", path).status, 1);
}

static void test_scenarios_make_one_error_of_an_unknown_name(void **state)
{
    (void)state;
    const char *path = temp_file(
        "pack.yaml",
        text_printf("%sscenarios: {one: &s {actors: [{id: a, character: c}]}, two: *s}", typo));
    const Outcome outcome = SPAR("validate", path);
    assert_int_equal(outcome.status, 1);
    assert_string_equal(
        outcome.err, text_printf("%s:2:36: no character in the scenario \"one\" has the attribute "
                                 "\"atack\"; did you mean \"attack\"?\n",
                                 path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_errors_have_file_line_and_column),
        cmocka_unit_test(test_warnings_fail_only_when_strict),
        cmocka_unit_test(test_scenarios_make_one_error_of_an_unknown_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
