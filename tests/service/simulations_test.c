#include "tests/service/support/client.h"
#include "tests/support/program.h"

static void runs_and_stores_a_fight(void **state)
{
    const json_t *made =
        EXPECT(201, *state, "POST", "/v1/simulations", "{'scenario': 'one_slash', 'seed': 7}");
    assert_has(made,
               "{'id': '1', 'scenario': 'one_slash', 'seed': 7, 'live': false, 'warnings': [],"
               " 'result': {'ticks': 120, 'winner': null, 'actors': {'b': {'hp': 260}}}}");
    assert_same(value_at(EXPECT(200, *state, "GET", "/v1/simulations/1"), "result"),
                value_at(made, "result"));

    const char *events = instance_call(*state, CALL("GET", "/v1/simulations/1/events")).body;
    assert_contains(events, "{\"tick\":12,\"type\":\"damage\"");
    assert_contains(events, "{\"tick\":44,\"type\":\"stun_end\"");
    assert_string_equal(
        events, SPAR("run", "tests/service/pack.yaml", "--scenario", "one_slash", "--events").out);
}

static void a_simulation_outlasts_its_definitions(void **state)
{
    const char *path = instance_simulate(*state, "{'scenario': 'luck', 'seed': 3}");
    const char *events_path = text_printf("%s/events", path);
    const json_t *record = EXPECT(200, *state, "GET", path);
    const char *events = instance_call(*state, CALL("GET", events_path)).body;
    EXPECT(204, *state, "DELETE", "/v1/skills/gamble");

    assert_same(EXPECT(200, *state, "GET", path), record);
    assert_string_equal(instance_call(*state, CALL("GET", events_path)).body, events);
    const json_t *used = EXPECT(200, *state, "GET", text_printf("%s/pack", path));
    assert_int_equal(count_at(used, "skills"), 1);
    assert_contains(SPAR("run", temp_file("used.json", dumped(used)), "--json").out,
                    text_at(record, "result.hash"));
}

static void lays_a_pack_and_overrides_over_one_run(void **state)
{
    assert_has(
        EXPECT(
            201, *state, "POST", "/v1/simulations",
            "{'scenario': 'one_slash', 'overrides': {'/characters/knight/attributes/attack': 100},"
            " 'pack': {'characters': {'knight':"
            "   {'attributes': {'hp': 500, 'attack': 0}, 'skills': ['slash']}}}}"),
        "{'result': {'actors': {'b': {'hp': 430}}}}");
    assert_has(EXPECT(200, *state, "GET", "/v1/characters/knight"),
               "{'attributes': {'hp': 300, 'attack': 40}}");
    assert_has(
        EXPECT(201, *state, "POST", "/v1/simulations",
               "{'scenario': {'duration': 5, 'actors': [{'id': 'x', 'character': 'knight'}]}}"),
        "{'scenario': null, 'result': {'ticks': 5}}");
}

static void plays_a_stored_simulation_anew(void **state)
{
    const json_t *first =
        EXPECT(201, *state, "POST", "/v1/simulations", "{'scenario': 'luck', 'seed': 3}");
    EXPECT(204, *state, "DELETE", "/v1/skills/gamble");
    const json_t *again = EXPECT(201, *state, "POST", "/v1/simulations", "{'simulation': '1'}");
    assert_has(again,
               "{'id': '2', 'simulation': '1', 'scenario': 'luck', 'seed': 3, 'warnings': []}");
    assert_null(value_at(again, "original_rules_version"));
    assert_same(value_at(again, "result"), value_at(first, "result"));
    assert_has(EXPECT(200, *state, "POST", "/v1/previews",
                      "{'simulation': '1', 'overrides': {'/scenario/duration': 9}}"),
               "{'result': {'ticks': 9}}");

    instance_simulate(*state, "{'scenario': 'standoff', 'live': true}");
    EXPECT(409, *state, "POST", "/v1/simulations", "{'simulation': '3'}");
    EXPECT(422, *state, "POST", "/v1/simulations", "{'simulation': '1', 'scenario': 'luck'}");
}

static void runs_a_pack_without_the_library(void **state)
{
    const char *pack =
        "'pack': {'skills': {'cut': {'frames': 9, 'timeline': [{'type': 'hit', 'frame': 2,"
        "  'damage': 1, 'effects': [{'type': 'buff', 'buff': 'wound'}]}]}},"
        " 'characters': {'cutter': {'attributes': {'hp': 9}, 'skills': ['cut']}},"
        " 'scenarios': {'bout': {'duration': 9, 'actors': [{'id': 'a', 'character': 'cutter'}]}}";
    EXPECT(201, *state, "PUT", "/v1/buffs/wound", "{}");
    static const struct {
        const char *route, *asked;
        int status;
    } cases[] = {{"/v1/simulations", "'scenario': 'bout'", 201},
                 {"/v1/previews", "'scenario': 'bout'", 200},
                 {"/v1/previews", "'skill': 'cut'", 200},
                 {"/v1/frame-data", "'skill': 'cut'", 200},
                 {"/v1/studies", "'scenario': 'bout', 'runs': 1", 202},
                 {"/v1/studies", "'kind': 'combos', 'character': 'cutter', 'max_length': 2", 202}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *route = cases[i].route, *asked = cases[i].asked;
        EXPECT(cases[i].status, *state, "POST", route,
               text_printf("{%s, 'library': true, %s}}", asked, pack));
        assert_has(EXPECT(422, *state, "POST", route,
                          text_printf("{%s, 'library': false, %s}}", asked, pack)),
                   "{'errors': [{'pointer': '/pack/skills/cut/timeline/0/effects/0/buff'}]}");
        EXPECT(cases[i].status, *state, "POST", route,
               text_printf("{%s, 'library': false, %s, 'buffs': {'wound': {}}}}", asked, pack));
        assert_has(EXPECT(422, *state, "POST", route,
                          text_printf("{%s, 'library': 'no', %s}}", asked, pack)),
                   "{'errors': [{'pointer': '/library'}]}");
    }
    assert_has(EXPECT(200, *state, "GET", "/v1/studies/2"), "{'request': {'library': false}}");
}

static void carries_the_warnings_of_the_pack_and_of_the_run(void **state)
{
    const char *pack =
        "'pack': {'skills': {'slash': {'frames': 21, 'timeline': [{'type': 'hit', 'frame': 7,"
        " 'damage': '1 / (self.hp - 300)', 'effects': [{'type': 'buff', 'buff': 'weak'}]}]}},"
        " 'buffs': {'weak': {'duration': 5, 'modifiers': [{'attribute': 'atack', 'add': 1}]}}}";
    const char *both = "{'warnings': [{'pointer': '/pack/buffs/weak/modifiers/0/attribute'},"
                       " {'code': 'division_by_zero', 'tick': 12}]}";
    assert_has(EXPECT(201, *state, "POST", "/v1/simulations",
                      text_printf("{'scenario': 'one_slash', %s}", pack)),
               both);
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations/1"), both);
    static const char *const previews[] = {
        "'scenario': 'one_slash'", "'scenario': 'one_slash', 'to': 3",
        "'scenario': 'one_slash', 'from': 50", "'skill': 'slash'"};
    for (size_t i = 0; i < sizeof previews / sizeof *previews; i++)
        assert_has(
            EXPECT(200, *state, "POST", "/v1/previews", text_printf("{%s, %s}", previews[i], pack)),
            both);

    const char *live = instance_simulate(
        *state, text_printf("{'scenario': 'one_slash', 'live': true, 'players': ['b'], %s}", pack));
    Client *player = client_watch(*state, live, "speed=max");
    client_await(player, "end");
    client_close(player);
    assert_has(EXPECT(200, *state, "GET", live), both);

    instance_begin_study(*state, text_printf("{'scenario': 'one_slash', 'runs': 1, %s}", pack));
    assert_has(EXPECT(201, *state, "POST", "/v1/simulations", "{'study': '1', 'run': 0}"),
               "{'warnings': [{'pointer': '/buffs/weak/modifiers/0/attribute'}, {'tick': 12}]}");
}

static void names_what_is_wrong_with_a_request(void **state)
{
    static const char *const cases[][2] = {
        {"[]", ""},
        {"{'scenario': 'one_slahs'}", "/scenario"},
        {"{'scenario': 'luck', 'sed': 1}", "/sed"},
        {"{'scenario': 'luck', 'seed': -1}", "/seed"},
        {"{'scenario': 'luck', 'run': 1}", "/run"},
        {"{'scenario': 'luck', 'live': 'yes'}", "/live"},
        {"{'scenario': 'luck', 'players': ['a']}", "/players"},
        {"{'scenario': 'luck', 'live': true, 'players': ['a', 'c']}", "/players/1"},
        {"{'study': '9', 'run': 0}", "/study"},
        {"{'simulation': '9'}", "/simulation"},
        {"{'simulation': 9}", "/simulation"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_has(EXPECT(422, *state, "POST", "/v1/simulations", cases[i][0]),
                   text_printf("{'errors': [{'pointer': '%s'}]}", cases[i][1]));
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations"), "{'items': [], 'total': 0}");
}

static void lists_and_removes_simulations(void **state)
{
    for (int i = 0; i < 4; i++)
        instance_simulate(*state, "{'scenario': 'one_slash'}");
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations?limit=2"),
               "{'items': [{'id': '4'}, {'id': '3'}], 'next': '3', 'total': 4}");
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations?after=3"),
               "{'items': [{'id': '2'}, {'id': '1'}], 'next': null}");

    EXPECT(204, *state, "DELETE", "/v1/simulations/4");
    EXPECT(404, *state, "GET", "/v1/simulations/4/events");
    EXPECT(404, *state, "GET", "/v1/simulations/3x");
    EXPECT(400, *state, "GET", "/v1/simulations?after=x");
    EXPECT(400, *state, "DELETE", "/v1/simulations");
    EXPECT(204, *state, "DELETE", "/v1/simulations?before=3");
    assert_string_equal(instance_simulate(*state, "{'scenario': 'one_slash'}"),
                        "/v1/simulations/5");
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations"),
               "{'items': [{'id': '5'}, {'id': '3'}], 'total': 2}");
}

static void previews_every_tick_and_stores_nothing(void **state)
{
    const json_t *preview =
        EXPECT(200, *state, "POST", "/v1/previews", "{'scenario': 'one_slash'}");
    assert_has(preview, "{'tick_rate': 60, 'result': {'ticks': 120},"
                        " 'characters': {'knight': {'display': {'color': '#3366ff'}}}}");
    assert_int_equal(count_at(preview, "ticks"), 120);
    assert_has(value_at(preview, "ticks.11"),
               "{'tick': 11, 'actors': [{'frame': 6}, {'hp': 300}]}");
    assert_has(value_at(preview, "ticks.12"), "{'actors': [{'phase': 'active'}, {'hp': 260}]}");
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations"), "{'total': 0}");

    const json_t *plain = EXPECT(200, *state, "POST", "/v1/previews",
                                 "{'scenario': {'duration': 1, 'actors': [{'id': 'x', 'character':"
                                 "  {'attributes': {'hp': 1}, 'display': {'model': 'x.glb'}}}]}}");
    assert_has(json_object_get(value_at(plain, "characters"), text_at(plain, "actors.0.character")),
               "{'display': {'model': 'x.glb'}}");
}

static void previews_a_span_of_ticks(void **state)
{
    const json_t *whole = EXPECT(200, *state, "POST", "/v1/previews", "{'scenario': 'one_slash'}");
    const struct {
        const char *span;
        int first, count;
    } cases[] = {{"'from': 12, 'to': 14", 12, 3},
                 {"'to': 0", 0, 1},
                 {"'from': 100, 'to': 500", 100, 20},
                 {"'from': 119", 119, 1},
                 {"'from': 9000000000", 0, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const json_t *part = EXPECT(200, *state, "POST", "/v1/previews",
                                    text_printf("{'scenario': 'one_slash', %s}", cases[i].span));
        assert_same(value_at(part, "result"), value_at(whole, "result"));
        assert_int_equal(count_at(part, "ticks"), cases[i].count);
        for (int at = 0; at < cases[i].count; at++)
            assert_same(json_array_get(value_at(part, "ticks"), at),
                        json_array_get(value_at(whole, "ticks"), cases[i].first + at));
    }
    EXPECT(422, *state, "POST", "/v1/previews", "{'scenario': 'one_slash', 'from': -1}");
    EXPECT(422, *state, "POST", "/v1/previews", "{'scenario': 'one_slash', 'from': 5, 'to': 4}");
}

static const json_t *preview_slash(const Instance *spar, const char *dummy)
{
    return EXPECT(200, spar, "POST", "/v1/previews",
                  text_printf("{'skill': 'slash', 'dummy': '%s'}", dummy));
}

static void previews_a_skill_against_each_dummy(void **state)
{
    assert_has(preview_slash(*state, "stand"),
               "{'result': {'actors': {'dummy': {'damage_taken': 40}}},"
               " 'frame_data': {'on_hit': 1, 'on_block': -7}}");
    assert_has(preview_slash(*state, "guard"),
               "{'result': {'actors': {'dummy': {'damage_taken': 0}}}}");
    assert_true(number_at(preview_slash(*state, "fight"), "result.actors.attacker.damage_taken") >
                0);
    EXPECT(422, *state, "POST", "/v1/previews", "{'skill': 'slash', 'dummy': 'dance'}");
    EXPECT(422, *state, "POST", "/v1/previews", "{'skill': 'slash', 'scenario': 'luck'}");
}

static void measures_frame_data(void **state)
{
    assert_has(EXPECT(200, *state, "GET", "/v1/skills/slash/frame-data"),
               "{'startup': 6, 'active': 3, 'recovery': 12, 'total': 21, 'first_active': 7,"
               " 'on_hit': 1, 'on_block': -7, 'damage': 40}");
    assert_has(EXPECT(200, *state, "POST", "/v1/frame-data",
                      "{'skill': 'slash', 'overrides': {'/skills/slash/recovery': 10}}"),
               "{'total': 19, 'on_hit': 3}");
    EXPECT(404, *state, "GET", "/v1/skills/never/frame-data");

    EXPECT(201, *state, "PUT", "/v1/skills/broken",
           "{'frames': 2, 'timeline': [{'type': 'buff', 'frame': 1, 'buff': 'absent'}]}");
    const json_t *page = EXPECT(200, *state, "GET", "/v1/frame-data");
    assert_has(page,
               "{'items': [{'id': 'broken'}, {'id': 'gamble'}, {'frame_data': {'damage': 40}}]}");
    assert_contains(text_at(page, "items.0.error"), "absent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_SERVICE(runs_and_stores_a_fight),
        TEST_WITH_SERVICE(a_simulation_outlasts_its_definitions),
        TEST_WITH_SERVICE(lays_a_pack_and_overrides_over_one_run),
        TEST_WITH_SERVICE(plays_a_stored_simulation_anew),
        TEST_WITH_SERVICE(runs_a_pack_without_the_library),
        TEST_WITH_SERVICE(carries_the_warnings_of_the_pack_and_of_the_run),
        TEST_WITH_SERVICE(names_what_is_wrong_with_a_request),
        TEST_WITH_SERVICE(lists_and_removes_simulations),
        TEST_WITH_SERVICE(previews_every_tick_and_stores_nothing),
        TEST_WITH_SERVICE(previews_a_span_of_ticks),
        TEST_WITH_SERVICE(previews_a_skill_against_each_dummy),
        TEST_WITH_SERVICE(measures_frame_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
