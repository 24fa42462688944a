/* What each release wrote must open in every later one. Nothing in tests/service/releases/VERSION
 * is ever changed:
 *
 *     spar.db           the database of a service that was killed in a live fight and a study
 *     replies.json      what that service had answered, by path
 *     pack.json         the release's examples
 *     small-packs.json  packs that use what the examples do not
 */
#include "tests/service/support/client.h"

#define RELEASE "tests/service/releases/1.0.0"

static json_t *load(const char *path)
{
    json_t *value = kept(json_load_file(path, 0, NULL));
    assert_non_null(value);
    return value;
}

static int start_on_old_data(void **state)
{
    static Instance spar;
    size_t size;
    const char *database = file_read(RELEASE "/spar.db", &size);
    spar = (Instance){.data = temp_folder()};
    file_write(text_printf("%s/spar.db", spar.data), database, size);
    instance_start(&spar, NULL);
    *state = &spar;
    return 0;
}

static void answers_as_1_0_0_did(void **state)
{
    const char *path;
    json_t *reply;
    json_t *replies = load(RELEASE "/replies.json");
    assert_true(json_object_size(replies) > 20);
    json_object_foreach (replies, path, reply) {
        const Answer answer = instance_call(*state, CALL("GET", path));
        if (json_is_string(reply))
            assert_string_equal(answer.body, json_string_value(reply));
        else if (!value_has(answer.json, reply))
            fail_msg("%s gave %.700s", path, answer.body);
    }
}

static void goes_on_from_the_data_of_1_0_0(void **state)
{
    const char *slashed = "{'result': {'actors': {'b': {'hp': 260}}}}";
    Client *viewer = client_watch(*state, "/v1/simulations/1", "speed=max");
    assert_has(client_await(viewer, "end"), slashed);
    client_close(viewer);
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations/5"), slashed);

    /* Another release may decline to finish it, and then says so. */
    const json_t *unfinished = EXPECT(200, *state, "GET", "/v1/studies/10");
    assert_true(value_at(unfinished, "partial.runs") || value_at(unfinished, "error"));
    EXPECT(204, *state, "DELETE", "/v1/studies/10");

    for (int study = 1; study <= 8; study++)
        EXPECT(200, *state, "GET", text_printf("/v1/studies/%d/csv", study));
    assert_has(EXPECT(201, *state, "POST", "/v1/simulations", "{'study': '1', 'run': 3}"),
               "{'id': '6'}");
    assert_has(EXPECT(200, *state, "PUT", "/v1/buffs/glow", "{}"), "{'revision': 3}");
}

static void run_every_scenario(const Instance *spar, json_t *pack)
{
    const char *id;
    const json_t *scenario;
    assert_true(count_at(pack, "scenarios") > 0);
    json_object_foreach (value_at(pack, "scenarios"), id, scenario) {
        const char *request = dumped(kept(json_pack("{sO ss}", "pack", pack, "scenario", id)));
        EXPECT(201, spar, "POST", "/v1/simulations", request, strlen(request));
    }
}

static void runs_the_packs_of_1_0_0(void **state)
{
    const json_t *small = load(RELEASE "/small-packs.json");
    assert_true(json_array_size(small) > 50);
    for (size_t i = 0; i < json_array_size(small); i++)
        run_every_scenario(*state, json_array_get(small, i));

    size_t size;
    const char *examples = file_read(RELEASE "/pack.json", &size);
    EXPECT(200, *state, "POST", "/v1/packs", examples, size);
    run_every_scenario(*state, load(RELEASE "/pack.json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(answers_as_1_0_0_did, start_on_old_data,
                                        instance_tear_down),
        cmocka_unit_test_setup_teardown(goes_on_from_the_data_of_1_0_0, start_on_old_data,
                                        instance_tear_down),
        TEST_WITH_SERVICE(runs_the_packs_of_1_0_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
