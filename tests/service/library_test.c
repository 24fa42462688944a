#include "tests/service/support/client.h"

static void gives_back_what_was_put(void **state)
{
    const char *skill =
        "{\"recovery\":5,\"startup\":3,\"description\":\"旋风 <b>\\\"斩\\\"</b>; --\","
        "\"meta\":{\"short\":0.1,\"big\":9007199254740993}}\n";
    assert_has(EXPECT(201, *state, "PUT", "/v1/skills/jab", skill),
               "{'revision': 1, 'warnings': []}");
    assert_string_equal(instance_call(*state, CALL("GET", "/v1/skills/jab")).body, skill);

    EXPECT(200, *state, "PUT", "/v1/skills/jab", "{'frames': 1, 'meta': 0.30000000000000004}");
    assert_true(number_at(EXPECT(200, *state, "GET", "/v1/skills/jab"), "meta") == 0.1 + 0.2);
}

static void keeps_every_revision(void **state)
{
    EXPECT(201, *state, "PUT", "/v1/skills/jab", "{'frames': 1}");
    assert_has(EXPECT(200, *state, "PUT", "/v1/skills/jab", "{'frames': 2}"), "{'revision': 2}");
    assert_has(EXPECT(200, *state, "PUT", "/v1/skills/jab", "{'frames': 2}"), "{'revision': 2}");
    EXPECT(204, *state, "DELETE", "/v1/skills/jab");
    EXPECT(404, *state, "GET", "/v1/skills/jab");
    EXPECT(404, *state, "DELETE", "/v1/skills/jab");
    assert_has(EXPECT(201, *state, "PUT", "/v1/skills/jab", "{'frames': 2}"), "{'revision': 4}");

    assert_has(EXPECT(200, *state, "GET", "/v1/skills/jab?revision=1"), "{'frames': 1}");
    EXPECT(404, *state, "GET", "/v1/skills/jab?revision=3");
    assert_has(EXPECT(200, *state, "GET", "/v1/skills/jab/revisions?limit=2"),
               "{'items': [{'revision': 4, 'deleted': false}, {'revision': 3, 'deleted': true}],"
               " 'next': '3', 'total': 4}");
    assert_has(EXPECT(200, *state, "GET", "/v1/skills/jab/revisions?limit=2&after=3"),
               "{'items': [{'revision': 2}, {'revision': 1}], 'next': null}");
    EXPECT(404, *state, "GET", "/v1/skills/never/revisions");
}

static void refuses_a_write_over_someone_elses(void **state)
{
    const char *path = "/v1/skills/jab";
    EXPECT(412, *state, "PUT", path, "{'frames': 1}", .headers = LIST_OF("If-Match: *"));
    EXPECT(201, *state, "PUT", path, "{'frames': 1}", .headers = LIST_OF("If-None-Match: *"));
    EXPECT(412, *state, "PUT", path, "{'frames': 9}", .headers = LIST_OF("If-None-Match: *"));
    assert_contains(instance_call(*state, CALL("GET", path)).headers, "ETag: \"1\"");

    const char *const *first = LIST_OF("If-Match: \"1\"");
    assert_contains(
        instance_call(*state, CALL("PUT", path, "{'frames': 2}", .headers = first)).headers,
        "ETag: \"2\"");
    assert_has(EXPECT(412, *state, "PUT", path, "{'frames': 3}", .headers = first),
               "{'revision': 2, 'current': {'frames': 2}}");
    EXPECT(412, *state, "DELETE", path, .headers = first);
    EXPECT(412, *state, "DELETE", path, .headers = LIST_OF("If-Match: \"22\""));
    EXPECT(204, *state, "DELETE", path, .headers = LIST_OF("If-Match: \"7\", \"2\""));
}

static const char *renaming(const char *knight_revision)
{
    return text_printf("{'changes': [{'kind': 'skills', 'id': 'cut', 'revision': null, "
                       "'definition': {'frames': 9}},"
                       " {'kind': 'skills', 'id': 'slash', 'definition': null},"
                       " {'kind': 'characters', 'id': 'knight', 'revision': %s,"
                       "  'definition': {'attributes': {'hp': 1}, 'skills': ['cut']}}]}",
                       knight_revision);
}

static void makes_several_changes_or_none(void **state)
{
    const json_t *before = EXPECT(200, *state, "GET", "/v1/export");
    assert_has(
        EXPECT(412, *state, "POST", "/v1/changes", renaming("2")),
        "{'kind': 'characters', 'id': 'knight', 'revision': 1, 'current': {'skills': ['slash']}}");
    EXPECT(412, *state, "POST", "/v1/changes", renaming("null"));
    assert_same(EXPECT(200, *state, "GET", "/v1/export"), before);

    assert_has(EXPECT(200, *state, "POST", "/v1/changes", renaming("1")),
               "{'warnings': [], 'definitions': [{'id': 'cut', 'revision': 1, 'change': 'created'},"
               " {'revision': 2, 'change': 'deleted'}, {'revision': 2, 'change': 'updated'}]}");
    assert_has(EXPECT(200, *state, "GET", "/v1/skills"),
               "{'items': [{'id': 'cut'}, {'id': 'gamble'}]}");
    EXPECT(404, *state, "POST", "/v1/changes",
           "{'changes': [{'kind': 'skills', 'id': 'slash', 'definition': null}]}");
}

static void names_what_is_wrong_with_a_change(void **state)
{
    static const char *const cases[][2] = {
        {"7", ""},
        {"{'kind': 'spells', 'id': 'x', 'definition': {}}", "/kind"},
        {"{'kind': 'buffs', 'id': 'x/y', 'definition': {}}", "/id"},
        {"{'kind': 'buffs', 'id': 'first', 'definition': null}", "/id"},
        {"{'kind': 'buffs', 'id': 'x'}", ""},
        {"{'kind': 'buffs', 'id': 'x', 'definition': 7}", "/definition"},
        {"{'kind': 'buffs', 'id': 'x~', 'definition': {'duration': []}}", "/definition/duration"},
        {"{'kind': 'buffs', 'id': 'x', 'definition': {}, 'revision': '1'}", "/revision"},
        {"{'kind': 'buffs', 'id': 'x', 'definition': {}, 'revison': 1}", "/revison"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *body = text_printf(
            "{'changes': [{'kind': 'buffs', 'id': 'first', 'definition': {}}, %s]}", cases[i][0]);
        assert_has(EXPECT(422, *state, "POST", "/v1/changes", body),
                   text_printf("{'errors': [{'pointer': '/changes/1%s'}]}", cases[i][1]));
    }
    assert_has(EXPECT(422, *state, "POST", "/v1/changes", "{}"), "{'errors': [{'pointer': ''}]}");
    assert_has(EXPECT(200, *state, "GET", "/v1/buffs"), "{'total': 0}");
}

static void takes_ids_in_any_script(void **state)
{
    EXPECT(201, *state, "PUT", "/v1/buffs/236+K", "{}");
    EXPECT(200, *state, "GET", "/v1/buffs/236%2BK");
    EXPECT(201, *state, "PUT", "/v1/buffs/%E6%97%8B%E9%A3%8E", "{}");
    EXPECT(201, *state, "PUT", "/v1/buffs/50%25%20off%3F", "{}");
    EXPECT(422, *state, "PUT", "/v1/buffs/a%2Fb", "{}");
    EXPECT(422, *state, "PUT", "/v1/buffs/..", "{}");
    EXPECT(400, *state, "PUT", "/v1/buffs/a%00b", "{}");
    EXPECT(400, *state, "PUT", "/v1/buffs/a%FFb", "{}");

    assert_has(EXPECT(200, *state, "GET", "/v1/buffs?limit=1"),
               "{'items': [{'id': '236+K', 'revision': 1}], 'next': '236+K', 'total': 3}");
    assert_has(EXPECT(200, *state, "GET", "/v1/buffs?limit=2&after=236%2BK&full=true"),
               "{'items': [{'id': '50% off?', 'definition': {}}, {'id': '旋风'}], 'next': null}");
}

static void reports_every_error_and_stores_nothing(void **state)
{
    const json_t *before = EXPECT(200, *state, "GET", "/v1/export");
    assert_has(EXPECT(400, *state, "PUT", "/v1/skills/slash", "{\n  'startup': 3,\n  oops}"),
               "{'line': 3}");
    EXPECT(400, *state, "PUT", "/v1/skills/slash", "{'frames': 1, 'frames': 2}");
    EXPECT(400, *state, "PUT", "/v1/skills/slash", "",
           .headers = LIST_OF("Content-Type: application/json"));

    const json_t *problem = EXPECT(422, *state, "PUT", "/v1/skills/slash",
                                   "{'frames': 9, 'startpu': 3, 'charges': -1}");
    assert_int_equal(count_at(problem, "errors"), 2);
    assert_contains(dumped(problem), "\"/startpu\"");
    assert_contains(dumped(problem), "\"/charges\"");
    assert_contains(dumped(problem), "startup");

    assert_has(EXPECT(422, *state, "POST", "/v1/packs",
                      "{'skills': {'good': {'frames': 1}, 'bad': {'frames': true}}}"),
               "{'errors': [{'pointer': '/skills/bad/frames'}]}");
    assert_has(EXPECT(200, *state, "PUT", "/v1/skills/slash?store=false", "{'frames': 1}"),
               "{'revision': 1}");
    assert_same(EXPECT(200, *state, "GET", "/v1/export"), before);
}

static void a_dangling_reference_is_a_warning_until_a_run(void **state)
{
    assert_has(EXPECT(200, *state, "PUT", "/v1/characters/knight",
                      "{'attributes': {'hp': 1, 'attack': 1}, 'skills': ['slash', 'later']}"),
               "{'warnings': [{'pointer': '/skills/1'}]}");
    assert_has(EXPECT(422, *state, "POST", "/v1/simulations", "{'scenario': 'one_slash'}"),
               "{'errors': [{'pointer': '/characters/knight/skills/1'}]}");
}

static void reads_yaml_and_windows_files_alike(void **state)
{
    assert_has(
        EXPECT(200, *state, "POST", "/v1/packs", "skills:\r\n  jab: {frames: 4}\r\n"),
        "{'definitions': [{'kind': 'skills', 'id': 'jab', 'revision': 1, 'change': 'created'}]}");
    assert_has(EXPECT(200, *state, "POST", "/v1/packs",
                      "\xEF\xBB\xBF{'skills':\r\n{'jab': {'frames': 4}}}"),
               "{'definitions': [{'revision': 1, 'change': 'unchanged'}]}");
}

static void exports_a_pack_that_comes_back_in(void **state)
{
    EXPECT(200, *state, "POST", "/v1/packs",
           "{'skills': {'display': {'frames': 2, 'display': {'icon': 'x'}, 'meta': {'display': 1},"
           "  'markers': {'display': 1},"
           "  'timeline': [{'type': 'sound', 'name': 'a', 'frame': 1, 'display': {}}]}}}");
    const json_t *logic = EXPECT(200, *state, "GET", "/v1/export?display=false");
    assert_has(logic,
               "{'skills': {'display': {'meta': {'display': 1}, 'markers': {'display': 1}}}}");
    assert_null(value_at(logic, "skills.display.display"));
    assert_null(value_at(logic, "skills.display.timeline.0.display"));
    assert_null(value_at(logic, "characters.knight.display"));

    const Answer whole = instance_call(*state, CALL("GET", "/v1/export"));
    Instance other = {0};
    instance_start(&other, LIST_OF("--no-examples"));
    EXPECT(200, &other, "POST", "/v1/packs", whole.body, whole.size);
    assert_string_equal(instance_call(&other, CALL("GET", "/v1/export")).body, whole.body);
    instance_stop(&other);
}

static void imports_a_table(void **state)
{
    const char *table = "name of it,startup,active,recovery,damage,on hit\n"
                        "poke,4,2,8,30,+3\n"
                        "odd,soon,2,8,30,+3\n";
    const char *path = "/v1/import?name=moves.csv&startup=first-active&column=move%3Dname+of+it";
    assert_has(EXPECT(200, *state, "POST", text_printf("%s&store=false", path), table),
               "{'pack': {'skills': {'poke': {'startup': 3}}}, 'definitions': []}");
    EXPECT(404, *state, "GET", "/v1/skills/poke");

    assert_has(EXPECT(200, *state, "POST", path, table),
               "{'definitions': [{'id': 'poke'}], 'warnings': [{'line': 3}]}");
    assert_has(EXPECT(200, *state, "GET", "/v1/skills/poke/frame-data"),
               "{'first_active': 4, 'on_hit': 3}");
    EXPECT(400, *state, "POST", "/v1/import", table);
    EXPECT(400, *state, "POST", "/v1/import?name=moves.csv&fps=fast", table);
}

static void keeps_models_that_need_no_other_file(void **state)
{
    static const char glb[] =
        "glTF\2\0\0\0\x30\0\0\0\x1c\0\0\0JSON{\"asset\":{\"version\":\"2.0\"}} ";
    const size_t size = sizeof glb - 1;
    assert_has(EXPECT(201, *state, "PUT", "/v1/models/a.glb", glb, size),
               "{'name': 'a.glb', 'size': 48}");
    EXPECT(200, *state, "PUT", "/v1/models/a.glb", glb, size);
    EXPECT(422, *state, "PUT", "/v1/models/a.glb", glb, size - 4);
    EXPECT(422, *state, "PUT", "/v1/models/a.glb", "<html>");
    assert_has(EXPECT(422, *state, "PUT", "/v1/models/b.gltf",
                      "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'b.bin'}]}"),
               "{'errors': [{'pointer': '/buffers/0/uri'}]}");

    const Answer model = instance_call(*state, CALL("GET", "/v1/models/a.glb"));
    assert_int_equal(model.size, size);
    assert_memory_equal(model.body, glb, size);
    assert_has(EXPECT(200, *state, "GET", "/v1/models"),
               "{'items': [{'name': 'a.glb'}], 'total': 1}");
    EXPECT(204, *state, "DELETE", "/v1/models/a.glb");
    EXPECT(404, *state, "GET", "/v1/models/a.glb");
}

/* The hips rest 1 m up, so they bob to 1.1 m. */
static void tells_which_node_is_a_models_root(void **state)
{
    size_t size;
    const char *model = file_read("tests/fuzz/seeds/import_gltf/hips-root.gltf", &size);
    EXPECT(201, *state, "PUT", "/v1/models/hips.gltf", model, size);
    assert_has(EXPECT(200, *state, "GET", "/v1/models/hips.gltf/root"),
               "{'node': 1, 'hips': true, 'bob_height': 1.1}");
    assert_has(EXPECT(200, *state, "GET", "/v1/models/hips.gltf/root?root=Armature"),
               "{'node': 0, 'hips': false}");
    EXPECT(422, *state, "GET", "/v1/models/hips.gltf/root?root=Tail");
    EXPECT(204, *state, "DELETE", "/v1/models/hips.gltf");
    EXPECT(404, *state, "GET", "/v1/models/hips.gltf/root");
}

static void has_the_examples_on_the_first_start_only(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, NULL);
    EXPECT(201, &spar, "POST", "/v1/simulations", "{'scenario': 'duel'}");
    EXPECT(204, &spar, "DELETE", "/v1/scenarios/duel");
    instance_stop(&spar);

    instance_start(&spar, NULL);
    EXPECT(404, &spar, "GET", "/v1/scenarios/duel");
    EXPECT(200, &spar, "GET", "/v1/simulations/1");
    instance_stop(&spar);
}

static void tells_the_feed_of_each_change(void **state)
{
    Client *feed = client_open(*state, "/v1/feed");
    assert_has(client_read(feed), "{'type': 'hello'}");
    EXPECT(201, *state, "PUT", "/v1/buffs/glow", "{}");
    EXPECT(200, *state, "PUT", "/v1/buffs/glow", "{}");
    EXPECT(204, *state, "DELETE", "/v1/buffs/glow");
    EXPECT(204, *state, "DELETE", instance_simulate(*state, "{'scenario': 'one_slash'}"));
    instance_begin_study(*state, "{'scenario': 'luck', 'runs': 10}");

    assert_has(client_read(feed),
               "{'type': 'library', 'count': 1,"
               " 'changes': [{'kind': 'buffs', 'id': 'glow', 'change': 'created'}]}");
    assert_has(client_read(feed), "{'changes': [{'change': 'deleted', 'revision': 2}]}");
    assert_has(client_read(feed),
               "{'type': 'simulation', 'simulation': {'id': '1', 'result': {'ticks': 120}}}");
    assert_has(client_read(feed), "{'type': 'deleted', 'kind': 'simulations', 'id': '1'}");
    assert_has(client_read(feed), "{'type': 'study', 'study': {'id': '1', 'state': 'queued'}}");
    while (strcmp(text_at(client_read(feed), "study.state"), "done") != 0)
        continue;
    client_close(feed);
}

static void names_a_bad_route_or_parameter(void **state)
{
    EXPECT(404, *state, "GET", "/v1/spells");
    EXPECT(404, *state, "GET", "/../../build/openapi.json");
    EXPECT(404, *state, "POST", "/nowhere");
    assert_contains(instance_call(*state, CALL("POST", "/v1/skills/slash")).headers,
                    "Allow: GET, PUT, DELETE");
    assert_contains(text_at(EXPECT(400, *state, "GET", "/v1/skills/slash?revison=1"), "detail"),
                    "revison");
    EXPECT(400, *state, "GET", "/v1/skills?limit=0");
    EXPECT(400, *state, "GET", "/v1/skills?limit=1&limit=2");
    EXPECT(400, *state, "GET", "/v1/skills?full=perhaps");
    EXPECT(426, *state, "GET", "/v1/feed");
    EXPECT(200, *state, "HEAD", "/healthz");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_SERVICE(gives_back_what_was_put),
        TEST_WITH_SERVICE(keeps_every_revision),
        TEST_WITH_SERVICE(refuses_a_write_over_someone_elses),
        TEST_WITH_SERVICE(makes_several_changes_or_none),
        TEST_WITH_SERVICE(names_what_is_wrong_with_a_change),
        TEST_WITH_SERVICE(takes_ids_in_any_script),
        TEST_WITH_SERVICE(reports_every_error_and_stores_nothing),
        TEST_WITH_SERVICE(a_dangling_reference_is_a_warning_until_a_run),
        TEST_WITH_SERVICE(reads_yaml_and_windows_files_alike),
        TEST_WITH_SERVICE(exports_a_pack_that_comes_back_in),
        TEST_WITH_SERVICE(imports_a_table),
        TEST_WITH_SERVICE(keeps_models_that_need_no_other_file),
        TEST_WITH_SERVICE(tells_which_node_is_a_models_root),
        cmocka_unit_test(has_the_examples_on_the_first_start_only),
        TEST_WITH_SERVICE(tells_the_feed_of_each_change),
        TEST_WITH_SERVICE(names_a_bad_route_or_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
