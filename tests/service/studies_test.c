#include "tests/service/support/instance.h"
#include "tests/support/program.h"

#define ENDLESS "{'scenario': 'luck', 'runs': 1000000000}"
#define HP "/scenario/actors/0/attributes/hp"

static json_t *balance(const char *request)
{
    const Outcome outcome = SPAR("balance", "tests/service/pack.yaml", "--json", "--study",
                                 temp_file("study.json", requoted(request)));
    assert_int_equal(outcome.status, 0);
    return kept(json_loads(outcome.out, 0, NULL));
}

static void every_kind_gives_what_the_command_line_gives(void **state)
{
    static const char *const requests[] = {
        "{'kind': 'batch', 'scenario': 'luck', 'runs': 300, 'seed': 4}",
        "{'kind': 'compare', 'scenario': 'luck', 'runs': 100, 'variant': {'" HP "': 400}}",
        "{'kind': 'sweep', 'scenario': 'luck', 'runs': 50, 'vary': {'" HP "': [200, 300]}}",
        "{'kind': 'tune', 'scenario': 'luck', 'runs': 100, 'goal': {'team': 'a', 'win_rate': 0.7},"
        " 'vary': {'" HP "': {'low': 200, 'high': 500}}}",
        "{'kind': 'matrix', 'scenario': 'luck', 'runs': 20, 'characters': ['knight', 'gambler']}",
        "{'kind': 'combos', 'character': 'knight', 'max_length': 2}",
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        const char *study = instance_begin_study(*state, requests[i]);
        assert_same(instance_study_result(*state, study), balance(requests[i]));
        const Answer table = instance_call(*state, CALL("GET", text_printf("%s/csv", study)));
        assert_contains(table.headers, "text/csv");
        assert_contains(table.body, "\n");
    }
    assert_has(EXPECT(200, *state, "GET", "/v1/studies?limit=1"),
               "{'items': [{'id': '6', 'kind': 'combos', 'state': 'done'}], 'total': 6}");
}

static void replays_a_run_whatever_the_library_holds(void **state)
{
    const json_t *result = instance_study_result(
        *state,
        instance_begin_study(*state, "{'kind': 'compare', 'scenario': 'luck', 'runs': 50,"
                                     " 'variant': {'/characters/gambler/attributes/hp': 900}}"));
    EXPECT(204, *state, "DELETE", "/v1/characters/gambler");
    const json_t *longest = value_at(result, "variant.notable.longest");
    const json_t *replay =
        EXPECT(201, *state, "POST", "/v1/simulations",
               text_printf("{'study': '1', 'point': 1, 'run': %.0f}", number_at(longest, "run")));
    assert_same(value_at(replay, "seed"), value_at(longest, "seed"));
    assert_same(value_at(replay, "result.ticks"), value_at(longest, "ticks"));
    assert_has(EXPECT(422, *state, "POST", "/v1/simulations", "{'study': '1', 'run': 50}"),
               "{'errors': [{'pointer': '/run'}]}");
}

static void refuses_a_bad_study_before_any_work(void **state)
{
    EXPECT(422, *state, "POST", "/v1/studies", "{'kind': 'guess', 'scenario': 'luck'}");
    EXPECT(422, *state, "POST", "/v1/studies",
           "{'kind': 'compare', 'scenario': 'luck', 'variant': {'/skills/none/frames': 1}}");
    EXPECT(422, *state, "POST", "/v1/studies",
           "{'kind': 'sweep', 'scenario': 'luck', 'vary': {'/skills/gamble/startup': [6, -1]}}");
    assert_has(EXPECT(200, *state, "GET", "/v1/studies"), "{'total': 0}");
}

static void a_long_study_shares_the_threads_and_can_be_stopped(void **state)
{
    const char *endless = instance_begin_study(*state, ENDLESS);
    assert_has(instance_study_result(
                   *state, instance_begin_study(*state, "{'scenario': 'luck', 'runs': 10}")),
               "{'runs': 10}");
    instance_await_progress(*state, endless, 0);
    const json_t *running = EXPECT(200, *state, "GET", text_printf("%s?wait=0.05", endless));
    assert_has(running, "{'state': 'running', 'result': null, 'request': {'runs': 1000000000}}");
    assert_true(number_at(running, "seconds_left") > 0);
    assert_has(EXPECT(200, *state, "GET", "/v1/studies"),
               "{'items': [{'state': 'done'}, {'state': 'running'}]}");
    EXPECT(409, *state, "GET", text_printf("%s/csv", endless));

    assert_has(EXPECT(200, *state, "POST", text_printf("%s/cancel", endless)),
               "{'state': 'cancelled', 'result': null}");
    assert_has(EXPECT(200, *state, "POST", "/v1/studies/2/cancel"), "{'state': 'done'}");
    const char *other = instance_begin_study(*state, ENDLESS);
    EXPECT(204, *state, "DELETE", other);
    EXPECT(404, *state, "GET", text_printf("%s?wait=100", other));
    assert_contains(instance_call(*state, CALL("GET", "/metrics")).body,
                    "\nspar_studies_unfinished 0\n");
}

static void a_stopped_study_keeps_its_figures(void **state)
{
    const char *study = instance_begin_study(*state, ENDLESS);
    const double runs = instance_await_progress(*state, study, 0);
    const json_t *stopped = EXPECT(200, *state, "POST", text_printf("%s/cancel", study));
    assert_has(stopped, "{'state': 'cancelled', 'result': null, 'partial': {'kind': 'batch'}}");
    assert_true(number_at(stopped, "partial.runs") >= runs);
    instance_stop(*state);

    instance_start(*state, NULL);
    assert_same(EXPECT(200, *state, "GET", study), stopped);
    EXPECT(409, *state, "GET", text_printf("%s/csv", study));
    const json_t *longest = value_at(stopped, "partial.notable.longest");
    assert_same(
        value_at(EXPECT(201, *state, "POST", "/v1/simulations",
                        text_printf("{'study': '1', 'run': %.0f}", number_at(longest, "run"))),
                 "result.ticks"),
        value_at(longest, "ticks"));
}

static void a_list_tells_studies_apart_in_short_rows(void **state)
{
    instance_begin_study(
        *state, "{'kind': 'compare', 'scenario': 'luck', 'runs': 2, 'seed': 8, 'variant': {'" HP
                "': 400}}");
    const char *values = "100";
    for (int value = 101; value < 300; value++)
        values = text_printf("%s, %d", values, value);
    instance_begin_study(
        *state,
        text_printf("{'kind': 'sweep', 'scenario': 'luck', 'runs': 1, 'vary': {'" HP "': [%s]},"
                    " 'pack': {'buffs': {'glow': {'meta': '%9000s'}}}}",
                    values, ""));
    instance_begin_study(*state, "{'kind': 'combos', 'character': 'knight', 'max_length': 2}");
    const json_t *page = EXPECT(200, *state, "GET", "/v1/studies");
    assert_has(page, "{'items': [{'outline': {'character': 'knight'}},"
                     " {'seed': 0, 'outline': {'vary': {'" HP
                     "': '…'}, 'pack': {'buffs': {'glow': {'meta': '…'}}}}},"
                     " {'seed': 8, 'outline': {'runs': 2, 'variant': {'" HP "': 400}}}]}");
    assert_null(value_at(page, "items.0.seed"));
}

static void reviews_a_change(void **state)
{
    const char *request =
        "{'runs': 20, 'pack': {'skills': {'gamble': {'startup': 4, 'active': 1, 'recovery': 8,"
        " 'timeline': [{'type': 'hit', 'frame': 5, 'damage': 'random(20, 60)'}]}}}}";
    const json_t *diff = EXPECT(200, *state, "POST", "/v1/diff", request);
    assert_has(diff, "{'definitions': [{'id': 'gamble', 'change': 'changed'}],"
                     " 'frame_data': [{'changes': {'startup': {'old': 6, 'new': 4}}}]}");
    assert_has(EXPECT(200, *state, "GET", "/v1/studies"), "{'total': 0}");
    assert_same(
        instance_study_result(
            *state, instance_begin_study(*state, text_printf("{'kind': 'diff', %s", request + 1))),
        diff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_SERVICE(every_kind_gives_what_the_command_line_gives),
        TEST_WITH_SERVICE(replays_a_run_whatever_the_library_holds),
        TEST_WITH_SERVICE(refuses_a_bad_study_before_any_work),
        TEST_WITH_SERVICE(a_long_study_shares_the_threads_and_can_be_stopped),
        TEST_WITH_SERVICE(a_stopped_study_keeps_its_figures),
        TEST_WITH_SERVICE(a_list_tells_studies_apart_in_short_rows),
        TEST_WITH_SERVICE(reviews_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
