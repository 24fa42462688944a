/* The ways from one skill to another, and what the reader says of their fields. */
#include "core/pack/transitions.h"
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

static bool add_line(void *context, const Transition *transition)
{
    static const char *const kinds[] = {"link",  "cancels", "cancelable", "free",
                                        "early", "late",    "cast",       "after"};
    const char **text = context;
    *text = text_printf(
        "%s%s %d-%d+%d%s%s%s\n", *text, kinds[transition->kind], transition->from, transition->to,
        transition->beyond, transition->button == NONE ? "" : " button",
        transition->outcome == OUTCOME_HIT ? " on hit" : "", transition->when ? " when" : "");
    return false;
}

static const char *listed(const Pack *pack, const char *first, const char *second)
{
    const char *text = "";
    transitions_visit(pack->characters.items[0], pack_find_skill(pack, first),
                      pack_find_skill(pack, second), add_line, (void *)&text);
    return text;
}

static const Pack *kit(const char *skills, const char *owned)
{
    return compiled(with_scenario(text_printf(
        "skills: {%s}\ncharacters: {hero: {attributes: {hp: 1}, skills: [%s]}}", skills, owned)));
}

static void test_every_kind_is_listed(void **state)
{
    (void)state;
    const Pack *pack =
        kit("s: {frames: 20, tags: [a], cancelable: true, markers: {hj: 4, cs: 9, bs: 15},"
            "    combo: {button: x, early: t, late: t, open_for: 100ms}, timeline: ["
            "  {type: link, from: 2, to: 3, tags: [b], button: y, outcome: hit},"
            "  {type: hit, from: 5, to: 6, effects: [{type: cast, who: self, skill: t}]}]},"
            "t: {frames: 1, tags: [b], after: [s],"
            "    cancels: [{tags: [a], from: hj, when: self.hp > 0}]}",
            "s, t");
    assert_string_equal(listed(pack, "s", "t"), "link 2-3+0 button on hit\n"
                                                "cancels 4-20+0 when\n"
                                                "cancelable 1-20+0\n"
                                                "free 15-20+0\n"
                                                "early 1-8+0 button\n"
                                                "late 9-20+6 button\n"
                                                "cast 5-6+0 on hit\n"
                                                "after 1-20+60\n");
    assert_string_equal(listed(pack, "s", "s"), "free 15-20+0\n");
    assert_string_equal(listed(pack, "t", "s"), "");
}

static void test_links_are_no_windows(void **state)
{
    (void)state;
    const char *links = "";
    for (int i = 0; i < 2 * SKILL_WINDOWS_MAX; i++)
        links = text_printf("%s{type: link, frame: %d, skill: t},", links, i + 1);
    const Pack *pack =
        kit(text_printf("s: {frames: 200, timeline: [%s]}, t: {frames: 1}", links), "s");
    assert_non_null(strstr(listed(pack, "s", "t"), "link 128-128+0\n"));
}

static void test_cancels_and_tags_bring_no_skill_into_a_run(void **state)
{
    (void)state;
    const Pack *pack = kit("s: {frames: 1, cancels: [{skills: [t], tags: [a]}],"
                           "    timeline: [{type: link, frame: 1, tags: [a]}]},"
                           "t: {frames: 1, tags: [a]}",
                           "s");
    assert_int_equal(pack->skills.count, 1);
}

static void test_problems(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"cancels: [{skills: [cutt]}]",
         "warning /skills/s/cancels/0/skills/0 there is no skill \"cutt\"; did you mean \"cut\"?"},
        {"cancels: [{tags: [sharp]}]",
         "warning /skills/s/cancels/0/tags/0 no skill has the tag \"sharp\""},
        {"cancels: [{tags: [attack], from: bs}]",
         "warning /skills/s/cancels/0 this never cuts \"cut\" short: that skill has no frames from "
         "the marker \"free\" to its end"},
        {"cancels: [{during: active}]",
         "warning /skills/s/cancels/0 this never cuts \"cut\" short"},
        {"cancels: [{from: 5, to: 4}]", "error /skills/s/cancels/0/to this ends on frame 4"},
        {"cancels: [{from: 0}]", "error /skills/s/cancels/0/from there is no frame 0"},
        {"cancels: [{from: 2, during: recovery}]", "error /skills/s/cancels/0/during"},
        {"timeline: [{type: link, frame: 1}]", "error /skills/s/timeline/0 a timeline item needs"},
        {"after_within: 3", "error /skills/s/after_within \"after_within\" needs \"after\""},
        {"armor: 2", "warning /skills/s/armor \"armor\" has no effect without frames before"},
        {"timeline: [{type: hit, frame: 1, armor_break: 1}]",
         "warning /skills/s/timeline/0/armor_break"},
        {"clip: keyed",
         "warning /skills/s/clip the clip's \"hj\" and \"bs\" have no effect without "
         "\"drive\": \"action\""},
        {"clip: keyed, markers: {commit: 3}", "warning /skills/s/clip the clip's \"bs\" has no"},
        {"phases: [{name: all, frames: 30, clip: keyed}]", "warning /skills/s/phases/0/clip"},
        {"clip: keyed, drive: skill", ""},
        {"clip: keyed, drive: action", ""},
        {"cancels: [{from: commit}]", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Problems problems = {0};
        pack_check(yaml(text_printf(
                       "clips: {keyed: {frames: 30, events: [{frame: 5, name: hj}, {frame: 20, "
                       "name: bs}]}}\n"
                       "skills: {s: {frames: 30, %s}, cut: {frames: 9, tags: [attack], markers: "
                       "{hj: 2}, timeline: [{type: hit, frame: 3, tags: [sharp]}]}}",
                       cases[i][0])),
                   NULL, &problems);
        const char *got = problems_listed(&problems), *wanted = cases[i][1];
        if (*wanted ? strncmp(got, wanted, strlen(wanted)) != 0 || strchr(got, '\n')[1] : *got)
            fail_msg("%s\n  wanted %s\n  got %s", cases[i][0], wanted, got);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_kind_is_listed),
        cmocka_unit_test(test_links_are_no_windows),
        cmocka_unit_test(test_cancels_and_tags_bring_no_skill_into_a_run),
        cmocka_unit_test(test_problems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
