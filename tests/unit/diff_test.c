#include "tests/unit/known_fights.h"
#include "tests/unit/studying.h"

static json_t *changed_fields(const char *old, const char *new)
{
    return found_at(
        result_of(coin, text_printf("{kind: diff, runs: 1, old: {skills: {s: {frames: 9, %s}}},"
                                    " new: {skills: {s: {frames: 9, %s}}}}",
                                    old, new)),
        "definitions.0.fields");
}

#define HIT(frame, damage) "{type: hit, frame: " #frame ", damage: " #damage "}"
#define CUE "{type: sound, frame: 1, name: x}"

static void an_item_that_is_put_in_or_taken_out_is_one_change(void **state)
{
    (void)state;
    const char *two = "timeline: [" HIT(2, 5) ", " HIT(4, 7) "]";
    const char *three = "timeline: [" CUE ", " HIT(2, 5) ", " HIT(4, 7) "]";
    assert_true(json_equal(changed_fields(two, three),
                           flow("[{pointer: /skills/s/timeline/0, new: " CUE "}]")));
    assert_true(json_equal(changed_fields(three, two),
                           flow("[{pointer: /skills/s/timeline/0, old: " CUE "}]")));
    assert_true(
        json_equal(changed_fields(two, "timeline: [" HIT(1, 1) ", " HIT(2, 6) ", " HIT(4, 8) "]"),
                   flow("[{pointer: /skills/s/timeline/0, new: " HIT(
                       1, 1) "},"
                             " {pointer: /skills/s/timeline/1/damage, old: 5, new: 6},"
                             " {pointer: /skills/s/timeline/2/damage, old: 7, new: 8}]")));
    assert_json(changed_fields("tags: [b, c]", "tags: [a, b, c]"),
                "[{pointer: /skills/s/tags/0, new: a}]");
    assert_json(changed_fields("meta: [0, 1, 2]", "meta: [1, 2, 2]"),
                "[{pointer: /skills/s/meta/0, old: 0, new: 1}, {pointer: /skills/s/meta/1, old: 1, "
                "new: 2}]");
    assert_json(changed_fields("meta: 1827226128182048838", "meta: 1827226128182048839"),
                "[{pointer: /skills/s/meta}]");
}

static json_t *change_to_target(const char *fields)
{
    return result_of(coin, text_printf("{kind: diff, runs: 1, pack: {characters: {target: "
                                       "{skills: [reply], %s}}}}",
                                       fields));
}

static void a_note_affects_no_scenario_but_an_attribute_of_its_name_does(void **state)
{
    (void)state;
    assert_json(
        change_to_target("attributes: {hp: 60}, description: x, meta: {hp: 1}, display: {}"),
        "{scenarios: [{affected: false}]}");
    assert_json(change_to_target("attributes: {hp: 60, meta: 1}"),
                "{scenarios: [{affected: true}]}");
}

static void a_broken_scenario_is_blamed_on_the_pack_that_has_the_fault(void **state)
{
    (void)state;
    const char *broken = "{characters: {target: {attributes: {hp: 1}, skills: [lost]}}}";
    const char *version = dumped(json_object_get(plan_of(coin, "{kind: diff}"), "library"));
    assert_contains(
        refusal_of(coin, text_printf("{kind: diff, new: %s, pack: %s}", version, broken)),
        "/pack/characters/target/skills/0: there is no skill");
    json_t *changed = flow(version);
    json_object_update_recursive(changed, flow(broken));
    assert_contains(refusal_of(coin, text_printf("{kind: diff, new: %s}", dumped(changed))),
                    "/new/characters/target/skills/0: there is no skill");
}

static void a_diff_that_is_planned_again_keeps_the_pack_over_its_new_version(void **state)
{
    (void)state;
    const char *version = dumped(json_object_get(plan_of(coin, "{kind: diff}"), "library"));
    const json_t *plan = plan_of(
        coin, text_printf("{kind: diff, runs: 1, new: %s, pack: {skills: {shot: {frames: 2}}}}",
                          version));
    Problems problems = {0};
    assert_json(result_of_plan(kept(study_replan(plan, &problems))),
                "{definitions: [{id: shot, change: changed}]}");
}

static void frame_data_comes_before_the_runs(void **state)
{
    (void)state;
    const json_t *plan =
        plan_of(ladder, "{kind: diff, runs: 100000, pack: {skills: {poke: {frames: 20}}}}");
    Study *study = study_open(plan);
    assert_json(kept(study_result(study)), "{frame_data: [], frame_data_complete: false}");
    study_merge(study, kept(study_run_chunk(plan, kept(study_next(study)))));
    assert_json(kept(study_result(study)), "{frame_data: [{skill: poke, changes: {total: {old: 30, "
                                           "new: 20}}}], frame_data_complete: true,"
                                           " scenarios: [{new: null, changes: [/skills/poke]}]}");
    study_free(study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_that_is_put_in_or_taken_out_is_one_change),
        cmocka_unit_test(a_note_affects_no_scenario_but_an_attribute_of_its_name_does),
        cmocka_unit_test(a_broken_scenario_is_blamed_on_the_pack_that_has_the_fault),
        cmocka_unit_test(a_diff_that_is_planned_again_keeps_the_pack_over_its_new_version),
        cmocka_unit_test(frame_data_comes_before_the_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
