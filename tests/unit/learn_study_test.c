/* A `learn` study is a study like any other. tests/learning has what it learns. */
#include "api/document/members.h"
#include "tests/support/files.h"
#include "tests/unit/studying.h"

static const char *const duel =
    "{skills: {jab: {frames: 6, range: 2, timeline: [{type: hit, frame: 3, damage: 'random(1, "
    "9)'}]}},"
    " characters: {boxer: {attributes: {hp: 6}, skills: [jab], policy: [{cast: jab}]},"
    " post: {attributes: {hp: 6}}}, scenarios: {s: {duration: 1s, actors: ["
    " {id: red, character: boxer}, {id: blue, character: boxer, position: [0, 0, 1]}]}}}";

static const char *const small = "{kind: learn, effort: 0.001, runs: 8, seed: 5}";

/* Each round's chunks are run last first, and every report goes through its text. */
static json_t *result_backward(const json_t *plan)
{
    Study *study = study_open(plan);
    while (!study_over(study)) {
        json_auto_t *chunks = json_array();
        for (json_t *chunk; (chunk = study_next(study));)
            json_array_insert_new(chunks, 0, chunk);
        FOR_EACH_ITEM (i, chunk, chunks) {
            json_auto_t *report = study_run_chunk(plan, chunk);
            json_auto_t *sent = json_loads(dumped(report), 0, NULL);
            assert_int_equal(study_merge(study, sent), MERGE_COUNTED);
            json_auto_t *partial = study_result(study);
            assert_int_equal(json_object_get(partial, "pack") != NULL, study_over(study));
        }
    }
    json_t *result = kept(study_result(study));
    study_free(study);
    return result;
}

static void assert_replays(const json_t *plan, const json_t *result, const json_t *run)
{
    Problems problems = {0};
    const json_t *request =
        kept(study_replay(plan, result, 0, member_whole(run, "run"), &problems));
    const json_t *ended = found_at(replay_of(request), "result");
    assert_int_equal(member_whole(ended, "ticks"), member_whole(run, "ticks"));
    assert_true(json_equal(json_object_get(ended, "winner"), json_object_get(run, "winner")));
}

static void the_order_of_the_chunks_changes_nothing_and_runs_replay(void **state)
{
    (void)state;
    const json_t *plan = plan_of(duel, small), *result = result_of_plan(plan);
    assert_string_equal(dumped(result_backward(plan)), dumped(result));
    assert_json(result, "{runs: 128, bots: {red: s.red.boxer, blue: s.blue.boxer},"
                        " counters: {red: {bot: s.red.boxer.counter}}, training: {sets: 4}}");
    assert_int_equal(json_object_size(found_at(result, "pack.bots")), 4);
    FOR_EACH_MEMBER (name, run, found_at(result, "notable"))
        if (json_is_object(run))
            assert_replays(plan, result, run);
    FOR_EACH_ITEM (i, pairing, found_at(result, "pairings")) {
        const double rate = member_number_at(pairing, "win_rate.red");
        assert_true(member_number_at(result, "win_rate.red.low") <= rate &&
                    rate <= member_number_at(result, "win_rate.red.high"));
    }
}

static void the_bots_that_are_handed_out_play_as_they_were_measured(void **state)
{
    (void)state;
    const json_t *result = result_of(duel, "{kind: learn, team: red, effort: 0.001, runs: 20}");
    const json_t *batch = result_of(
        duel, text_printf("{runs: 20, pack: %s, overrides: {/scenario/actors/0/bot: %s}}",
                          dumped(found_at(result, "pack")), dumped(found_at(result, "bots.red"))));
    assert_string_equal(member_text(batch, "digest"), member_text(result, "digest"));
}

static const char *controls_with(const char *overrides)
{
    return dumped(found_at(plan_of(duel, text_printf("{kind: learn, overrides: {%s}}", overrides)),
                           "pupils.0.controls"));
}

static void a_bot_has_the_controls_that_its_pack_shows(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "[strafe]"},
        {"/characters/boxer/facing: target", "[]"},
        {"/skills/jab/timeline/0/blockstun: 3", "[strafe, guard]"},
        {"/scenario/rules: {blocks: target.crouching}", "[strafe, guard, crouch]"},
        {"/characters/boxer/attributes/jump_height: 1", "[strafe, jump]"},
        {"/scenario/arena: {solids: [{kind: box, min: [5, 0, 5], max: [6, 1, 6]}]}",
         "[strafe, jump]"},
        {"/characters/boxer/policy/-: {press: roll}", "[strafe, roll]"},
        {"/characters/boxer/attributes/sprint_factor: 2", "[strafe, sprint]"},
        {"/characters/boxer/training/controls: []", "[]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(controls_with(cases[i][0]), dumped(flow(cases[i][1])));
}

static void each_control_gives_its_actions(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"strafe", "\"move left\""}, {"guard", "\"guard\""},          {"crouch", "\"crouch\""},
        {"jump", "\"press:jump\""},  {"roll", "\"press away:roll\""}, {"sprint", "\"sprint away\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const json_t *plan = plan_of(
            duel, text_printf("{kind: learn, overrides: {/characters/boxer/training/controls: %s}}",
                              cases[i][0]));
        for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
            assert_int_equal(strstr(dumped(found_at(plan, "pupils.0.does")), cases[k][1]) != NULL,
                             i == k);
    }
}

static void a_level_replaces_only_the_learners_timing(void **state)
{
    (void)state;
    const json_t *plan =
        plan_of(duel, "{kind: learn, team: red, player_level: beginner, effort: 0.001, runs: 8,"
                      " overrides: {/characters/boxer/reaction_time: 1}}");
    assert_json(found_at(plan, "pupils.0"), "{level: beginner, reaction_time: 21, think_every: 9}");
    assert_json(result_of_plan(plan),
                "{players: [{actors: [blue], played_by: policy, level: null, reaction_ms: 17},"
                " {actors: [red], bot: s.red.boxer, level: beginner, reaction_ms: 350}]}");
}

static void a_scenario_in_which_nobody_can_learn_is_refused(void **state)
{
    (void)state;
    const char *post = "overrides: {/scenario/actors/1/character: post}";
    assert_contains(refusal_of(duel, text_printf("{kind: learn, %s}", post)),
                    "/scenario: there is nothing to learn: nobody in \"blue\" has a skill");
    assert_contains(refusal_of(duel, text_printf("{kind: learn, team: blue, %s}", post)),
                    "/team: there is nothing to learn");
    assert_contains(refusal_of(duel, "{kind: learn, overrides: {/scenario/actors/1/team: red}}"),
                    "there is no way to win: \"red\" has no enemy");
    assert_contains(refusal_of(duel, "{kind: learn, team: green}"),
                    "/team: the team must be one of");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_the_chunks_changes_nothing_and_runs_replay),
        cmocka_unit_test(the_bots_that_are_handed_out_play_as_they_were_measured),
        cmocka_unit_test(a_bot_has_the_controls_that_its_pack_shows),
        cmocka_unit_test(each_control_gives_its_actions),
        cmocka_unit_test(a_level_replaces_only_the_learners_timing),
        cmocka_unit_test(a_scenario_in_which_nobody_can_learn_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
