/* An override does what the designer meant, or is refused. */
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

static json_t *resolve(const char *pack, const char *request, const char **listed)
{
    const Library library = library_of(yaml(pack));
    Problems problems = {0};
    json_t *document = pack_resolve(yaml(request), &library, NULL, &problems);
    *listed = problems_listed(&problems);
    return document;
}

/* Gives the warnings. */
static const char *assert_becomes(const char *skill, const char *overrides, const char *wanted)
{
    const char *listed = NULL;
    json_t *document =
        resolve(with_scenario(text_printf("clips: {swing: {frames: 20}}\nskills: {s: %s}", skill)),
                text_printf("overrides: %s", overrides), &listed);
    const json_t *found = json_object_get(json_object_get(document, "skills"), "s");
    if (!json_equal(found, json_object_get(yaml(text_printf("s: %s", wanted)), "s")))
        fail_msg("%s gives %s %s", overrides, json_dumps(found, 0), listed);
    json_decref(document);
    return listed;
}

static const char cut[] = "{startup: 7, active: 3, recovery: 9, markers: {free: 15}, timeline: ["
                          "{type: sound, frame: 6, name: x}, {type: hit, from: 8, to: 10},"
                          "{type: armor, from: 2, to: 7}, {type: armor, from: free, to: end}]}";

static void test_what_follows_a_phase_moves_with_it(void **state)
{
    (void)state;
    assert_string_equal(
        assert_becomes(cut, "{/skills/s/startup: 5}",
                       "{startup: 5, active: 3, recovery: 9, markers: {free: 13}, timeline: ["
                       "{type: sound, frame: 5, name: x}, {type: hit, from: 6, to: 8},"
                       "{type: armor, from: 2, to: 5}, {type: armor, from: free, to: end}]}"),
        "");
    assert_becomes(cut, "{/skills/s/active: 5, /skills/s/startup: 8}",
                   "{startup: 8, active: 5, recovery: 9, markers: {free: 18}, timeline: ["
                   "{type: sound, frame: 6, name: x}, {type: hit, from: 9, to: 13},"
                   "{type: armor, from: 2, to: 8}, {type: armor, from: free, to: end}]}");
    assert_becomes("{phases: [{name: a, frames: 4}, {name: b, frames: 4}], "
                   "timeline: [{type: hit, frame: 6}]}",
                   "{/skills/s/phases/0/frames: 6}",
                   "{phases: [{name: a, frames: 6}, {name: b, frames: 4}], "
                   "timeline: [{type: hit, frame: 8}]}");
}

static void test_frames_that_are_overridden_too_stand_as_given(void **state)
{
    (void)state;
    assert_contains(
        assert_becomes(cut,
                       "{/skills/s/startup: 5, /skills/s/markers/free: 15,"
                       " /skills/s/timeline/1/from: 8, /skills/s/timeline/1/to: 10}",
                       "{startup: 5, active: 3, recovery: 9, markers: {free: 15}, timeline: ["
                       "{type: sound, frame: 5, name: x}, {type: hit, from: 8, to: 10},"
                       "{type: armor, from: 2, to: 5}, {type: armor, from: free, to: end}]}"),
        "warning /skills/s/timeline/1 this hit is on frames 8 to 10, partly outside the active "
        "frames");
    assert_becomes("{startup: 7, active: 1}",
                   "{/skills/s/startup: 2, /skills/s/timeline: [{type: hit, frame: 3}]}",
                   "{startup: 2, active: 1, timeline: [{type: hit, frame: 3}]}");
}

static void test_a_total_follows_its_phases_unless_it_is_overridden(void **state)
{
    (void)state;
    const char *skill =
        "{startup: 4, active: 2, frames: 10, timeline: [{type: armor, from: 7, to: 10}]}";
    assert_becomes(skill, "{/skills/s/startup: 2}",
                   "{startup: 2, active: 2, frames: 8, timeline: [{type: armor, from: 5, to: 8}]}");
    assert_becomes(
        skill, "{/skills/s/startup: 2, /skills/s/frames: 10}",
        "{startup: 2, active: 2, frames: 10, timeline: [{type: armor, from: 5, to: 10}]}");
    assert_becomes(skill, "{/skills/s/recovery: 6}",
                   "{startup: 4, active: 2, recovery: 6, frames: 12,"
                   " timeline: [{type: armor, from: 7, to: 12}]}");
}

static void test_a_clip_keeps_its_length_and_its_frames(void **state)
{
    (void)state;
    assert_contains(
        assert_becomes("{clip: swing, drive: action, startup: 6, active: 2, recovery: 12,"
                       " timeline: [{type: hit, frame: 7}]}",
                       "{/skills/s/startup: 3}",
                       "{clip: swing, drive: action, startup: 3, active: 2, recovery: 15,"
                       " timeline: [{type: hit, frame: 7}]}"),
        "outside the active frames");
    assert_becomes("{drive: action, phases: [{name: a, frames: 4}, {name: b, clip: swing}],"
                   " timeline: [{type: hit, frame: 24}]}",
                   "{/skills/s/phases/0/frames: 2}",
                   "{drive: action, phases: [{name: a, frames: 2}, {name: b, clip: swing}],"
                   " timeline: [{type: hit, frame: 22}]}");
}

static void test_an_override_ties_and_unties_an_item(void **state)
{
    (void)state;
    const char *tied = "{startup: 4, active: 3, timeline: [{type: hit, during: active}]}";
    assert_becomes(tied, "{/skills/s/timeline/0/from: 4, /skills/s/startup: 2}",
                   "{startup: 2, active: 3, timeline: [{type: hit, from: 4, to: 5}]}");
    assert_becomes(tied, "{/skills/s/timeline/0/frame: 6}",
                   "{startup: 4, active: 3, timeline: [{type: hit, frame: 6}]}");
    assert_becomes("{startup: 4, active: 3, timeline: [{type: hit, from: 1, to: 2}]}",
                   "{/skills/s/timeline/0/during: active}", tied);
}

static void assert_located(const char *request, const char *wanted)
{
    const char *listed = NULL;
    assert_null(resolve(with_scenario("skills: {s: {startup: 4, active: 3, frames: 9,"
                                      " timeline: [{type: hit, during: active}]}}"),
                        request, &listed));
    assert_contains(listed, wanted);
}

static void test_a_problem_is_reported_where_its_value_came_from(void **state)
{
    (void)state;
    assert_located("overrides: {/skills/s/timeline/0/from: 9}",
                   "error /overrides/~1skills~1s~1timeline~10~1from this ends on frame 7");
    assert_located("overrides: {/skills/s/startup: 1000000}",
                   "error /overrides/~1skills~1s~1startup \"frames\" must be at most");
    assert_located("overrides: {/skills/s/timeline/0/crit/multiplier: 3}",
                   "error /overrides/~1skills~1s~1timeline~10~1crit~1multiplier a crit needs");
    assert_located(
        "{pack: {skills: {s: {frames: 1, tags: [1]}}}, overrides: {/skills/s/tags/5: a}}",
        "error /pack/skills/s/tags/0 each of \"tags\" must be a text");
}

static const char *refusal(const char *actors, const char *request)
{
    const char *listed = NULL;
    json_decref(resolve(
        text_printf(
            "skills: {call: {frames: 1, timeline: [{type: summon, frame: 1, character: c}]}}\n"
            "characters: {c: {attributes: {hp: 9}}, caller: {attributes: {hp: 9}, skills: "
            "[call]}}\n"
            "scenarios: {s: {actors: %s}}",
            actors),
        request, &listed));
    return listed;
}

static void test_an_override_that_something_hides_is_refused(void **state)
{
    (void)state;
    const char *own = "{id: a, character: c, attributes: {hp: 5}, reaction_time: 3}";
    const char *hp = "overrides: {/characters/c/attributes/hp: 7}";
    assert_contains(refusal(text_printf("[%s]", own), hp),
                    "the actor's own /scenarios/s/actors/0/attributes/hp takes its place");
    assert_contains(
        refusal(text_printf("[%s]", own), "overrides: {/characters/c/reaction_time: 9}"),
        "the actor's own /scenarios/s/actors/0/reaction_time takes its place");
    assert_string_equal(refusal(text_printf("[%s, {id: b, character: c}]", own), hp), "");
    assert_string_equal(refusal(text_printf("[%s, {id: b, character: caller}]", own), hp), "");
    assert_contains(refusal("[{id: a, character: {attributes: {hp: 1}}, attributes: {hp: 2}}]",
                            "overrides: {/scenario/actors/0/character/attributes/hp: 7}"),
                    "takes its place");
    const char *plain = "[{id: a, character: c}]";
    assert_contains(refusal(plain, "{seed: 1, overrides: {/scenario/seed: 2}}"),
                    "the run's own seed");
    assert_contains(refusal(plain, "overrides: {/scenario/duration: 2, /scenarios/s/duration: 3}"),
                    "the override of /scenarios/s/duration takes its place");
}

static const char *refusal_for(const char *skill, const char *overrides)
{
    const char *listed = NULL;
    assert_null(resolve(with_scenario(text_printf("skills: {s: %s}", skill)),
                        text_printf("overrides: %s", overrides), &listed));
    return listed;
}

static void test_phases_are_matched_by_name(void **state)
{
    (void)state;
    const char *skill = "{phases: [{name: wind, frames: 4}, {name: strike, frames: 2}], timeline: "
                        "[{type: hit, from: 5, to: 6}]}";
    static const char *const cases[][2] = {
        {"[{name: wind, frames: 4}, {name: feint, frames: 3}, {name: strike, frames: 2}]",
         "from: 8, to: 9"},
        {"[{name: strike, frames: 2}, {name: wind, frames: 4}]", "from: 1, to: 2"},
        {"[{name: wind, frames: 1}, {name: blow, frames: 3}]", "from: 2, to: 4"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_becomes(
            skill, text_printf("{/skills/s/phases: %s}", cases[i][0]),
            text_printf("{phases: %s, timeline: [{type: hit, %s}]}", cases[i][0], cases[i][1]));
    assert_contains(refusal_for(skill, "{/skills/s/phases: [{name: wind, frames: 9}]}"),
                    "leaves no frames for item 0");
}

static void test_a_phase_without_frames_hands_on_its_effects_but_no_window(void **state)
{
    (void)state;
    assert_becomes("{startup: 4, active: 2, timeline: [{type: sound, frame: 3, name: x}, {type: "
                   "armor, from: 2, to: 5}]}",
                   "{/skills/s/startup: 0}",
                   "{startup: 0, active: 2, timeline: [{type: sound, frame: 1, name: x}, {type: "
                   "armor, from: 1, to: 1}]}");
    assert_contains(refusal_for(cut, "{/skills/s/startup: 0}"), "leaves no frames for item 2");
    assert_contains(refusal_for(cut, "{/skills/s/active: null}"), "leaves no frames for item 1");
    assert_becomes("{startup: 4, active: 2, timeline: [{type: armor, from: 1, to: 4}]}",
                   "{/skills/s/startup: 0, /skills/s/timeline/0/to: 2}",
                   "{startup: 0, active: 2, timeline: [{type: armor, from: 1, to: 2}]}");
}

static void test_phases_that_a_skill_lacked_only_name_its_frames(void **state)
{
    (void)state;
    const char *skill = "{frames: 19, timeline: [{type: hit, from: 7, to: 9}]}";
    assert_becomes(skill, "{/skills/s/startup: 6, /skills/s/active: 3}",
                   "{frames: 19, startup: 6, active: 3, timeline: [{type: hit, from: 7, to: 9}]}");
    assert_contains(refusal_for(skill, "{/skills/s/startup: 4}"), "no startup to change");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_what_follows_a_phase_moves_with_it),
        cmocka_unit_test(test_frames_that_are_overridden_too_stand_as_given),
        cmocka_unit_test(test_a_total_follows_its_phases_unless_it_is_overridden),
        cmocka_unit_test(test_a_clip_keeps_its_length_and_its_frames),
        cmocka_unit_test(test_an_override_ties_and_unties_an_item),
        cmocka_unit_test(test_a_problem_is_reported_where_its_value_came_from),
        cmocka_unit_test(test_an_override_that_something_hides_is_refused),
        cmocka_unit_test(test_phases_are_matched_by_name),
        cmocka_unit_test(test_a_phase_without_frames_hands_on_its_effects_but_no_window),
        cmocka_unit_test(test_phases_that_a_skill_lacked_only_name_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
