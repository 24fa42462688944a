/* What each release wrote must open in every later one. tests/service/releases/VERSION has a data
 * folder's database and a pack of its examples; neither is ever changed. */
#include "tests/service/support/client.h"

#define RELEASE "tests/service/releases/1.0.0"

static void opens_the_data_folder_of_1_0_0(void **state)
{
    (void)state;
    size_t size;
    const char *database = file_read(RELEASE "/spar.db", &size);
    Instance spar = {.data = temp_folder()};
    file_write(text_printf("%s/spar.db", spar.data), database, size);
    instance_start(&spar, NULL);

    assert_has(EXPECT(200, &spar, "GET", "/v1/skills"),
               "{'items': [{'id': 'gamble'}, {'id': 'slash'}]}");
    assert_has(EXPECT(200, &spar, "GET", "/v1/buffs/glow?revision=1"), "{'duration': 1}");
    assert_has(EXPECT(200, &spar, "PUT", "/v1/buffs/glow", "{}"), "{'revision': 3}");
    assert_has(EXPECT(200, &spar, "GET", "/v1/models/empty.gltf"), "{'asset': {'version': '2.0'}}");

    const char *outcome = "{'result': {'ticks': 120, 'actors': {'b': {'hp': 260}}}}";
    assert_has(EXPECT(200, &spar, "GET", "/v1/simulations/1"), outcome);
    assert_contains(instance_call(&spar, CALL("GET", "/v1/simulations/1/events")).body,
                    "{\"tick\":12,\"type\":\"damage\"");
    Client *viewer = client_watch(&spar, "/v1/simulations/1", "speed=max");
    assert_has(client_await(viewer, "end"), outcome);
    client_close(viewer);

    assert_has(instance_study_result(&spar, "/v1/studies/1"), "{'runs': 10}");
    assert_has(EXPECT(201, &spar, "POST", "/v1/simulations", "{'study': '1', 'run': 3}"),
               "{'id': '2'}");
    instance_stop(&spar);
}

static void runs_the_pack_of_1_0_0(void **state)
{
    size_t size;
    const char *pack = file_read(RELEASE "/pack.json", &size);
    EXPECT(200, *state, "POST", "/v1/packs", pack, size);
    const json_t *scenarios = value_at(EXPECT(200, *state, "GET", "/v1/scenarios"), "items");
    assert_true(json_array_size(scenarios) > 10);
    for (size_t i = 0; i < json_array_size(scenarios); i++)
        instance_simulate(
            *state, text_printf("{'scenario': '%s'}", text_at(json_array_get(scenarios, i), "id")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_the_data_folder_of_1_0_0),
        TEST_WITH_SERVICE(runs_the_pack_of_1_0_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
