/* A Chinese or Japanese keyboard's commas separate nothing, and each message about one says so. */
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

static const char *checked(const char *text)
{
    Problems problems = {0};
    pack_check(yaml(text), NULL, &problems);
    return problems_listed(&problems);
}

static void a_full_width_comma_is_named(void **state)
{
    (void)state;
    static const char *const MISTAKES[][2] = {
        {"skills: {s: {frames: 5, buttons: [普攻，重击]}}",
         "warning /skills/s/buttons/0 \"普攻，重击\" is read as one name"},
        {"skills: {s: {frames: 5, tags: [近战、连击]}}", "warning /skills/s/tags/0"},
        {"characters: {c: {attributes: {hp: 1}, skills: [一段斩，二段斩]}}",
         "warning /characters/c/skills/0 there is no skill"},
        {"buffs: {b: {control: [stun，root]}}", "error /buffs/b/control/0"},
        {"clips: {c: {frames: 1, root: [[0，0，0], [0, 0, 1]]}}", "error /clips/c/root/0"},
    };
    for (size_t i = 0; i < sizeof MISTAKES / sizeof *MISTAKES; i++) {
        assert_contains(checked(MISTAKES[i][0]), MISTAKES[i][1]);
        assert_contains(checked(MISTAKES[i][0]), "write \",\" for the full-width comma");
    }
}

static void prose_and_an_id_that_is_defined_may_hold_one(void **state)
{
    (void)state;
    assert_string_equal(checked("skills: {哈，看招: {frames: 5, description: 快，准}}\n"
                                "characters: {c: {attributes: {hp: 1}, skills: [哈，看招]}}"),
                        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_width_comma_is_named),
        cmocka_unit_test(prose_and_an_id_that_is_defined_may_hold_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
