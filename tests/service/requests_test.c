/* Packs, bodies, queries and commands are read by one reader, so a mistake has one message. */
#include "tests/service/support/client.h"

static const char *body_error(const Instance *spar, const char *path, const char *body)
{
    const json_t *reply = EXPECT(422, spar, "POST", path, body);
    assert_int_equal(count_at(reply, "errors"), 1);
    return text_at(reply, "errors.0.detail");
}

static const char *query_error(const Instance *spar, const char *path)
{
    return text_at(EXPECT(400, spar, "GET", path, .headers = LIST_OF(HANDSHAKE)), "detail");
}

static const char *command_error(const Instance *spar, const char *command)
{
    Client *client = client_watch(spar, "/v1/simulations/1", "paused=true");
    client_send(client, command);
    const char *detail = text_at(client_read(client), "detail");
    client_close(client);
    return detail;
}

static int set_up(void **state)
{
    const int status = instance_set_up(state);
    instance_simulate(*state, "{'scenario': 'one_slash'}");
    return status;
}

static void a_fraction_for_a_whole_number(void **state)
{
    const char *const messages[][2] = {
        {"max_stacks", body_error(*state, "/v1/packs", "{'buffs': {'b': {'max_stacks': 2.5}}}")},
        {"from", body_error(*state, "/v1/previews", "{'scenario': 'luck', 'from': 2.5}")},
        {"runs", body_error(*state, "/v1/studies", "{'scenario': 'luck', 'runs': 2.5}")},
        {"from", query_error(*state, "/v1/simulations/1/stream?from=2.5")},
        {"limit", query_error(*state, "/v1/skills?limit=2.5")},
        {"tick", command_error(*state, "{'type': 'seek', 'tick': 2.5}")},
    };
    for (size_t i = 0; i < sizeof messages / sizeof *messages; i++)
        assert_string_equal(messages[i][1],
                            text_printf("\"%s\" must be a whole number, not 2.5", messages[i][0]));
}

static void a_whole_number_may_have_a_point(void **state)
{
    assert_has(EXPECT(200, *state, "POST", "/v1/previews",
                      "{'scenario': 'luck', 'seed': 5.0, 'from': 5.0, 'to': 5.0}"),
               "{'ticks': [{'tick': 5}]}");
    EXPECT(202, *state, "POST", "/v1/studies", "{'scenario': 'luck', 'runs': 5.0}");
    assert_int_equal(count_at(EXPECT(200, *state, "GET", "/v1/skills?limit=1.0"), "items"), 1);
    Client *client = client_watch(*state, "/v1/simulations/1", "paused=true&from=1.0");
    client_send(client, "{'type': 'seek', 'tick': 5.0}");
    assert_has(client_read(client), "{'tick': 5}");
    client_close(client);
}

static void a_misspelt_field(void **state)
{
    const char *seed = " has no field \"sead\"; did you mean \"seed\"?";
    assert_contains(body_error(*state, "/v1/simulations", "{'scenario': 'luck', 'sead': 1}"), seed);
    assert_contains(body_error(*state, "/v1/previews", "{'scenario': 'luck', 'sead': 1}"), seed);
    assert_contains(body_error(*state, "/v1/studies", "{'scenario': 'luck', 'sead': 1}"), seed);
    assert_contains(body_error(*state, "/v1/frame-data", "{'skil': 'slash'}"),
                    " has no field \"skil\"; did you mean \"skill\"?");
    const char *speed = " has no field \"sped\"; did you mean \"speed\"?";
    assert_contains(query_error(*state, "/v1/simulations/1/stream?sped=2"), speed);
    assert_contains(command_error(*state, "{'type': 'speed', 'sped': 2}"), speed);
}

static void a_bad_value(void **state)
{
    static const char *const paths[] = {"/v1/simulations", "/v1/previews", "/v1/studies"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_string_equal(body_error(*state, paths[i], "{'scenario': 'luck', 'seed': -1}"),
                            "\"seed\" must be a whole number from 0 to 9007199254740991, not -1");
        assert_string_equal(body_error(*state, paths[i], "{'scenario': 'luck', 'library': 'no'}"),
                            "\"library\" must be true or false, not the text \"no\"");
    }
    assert_string_equal(query_error(*state, "/v1/skills?full=no"),
                        "\"full\" must be true or false, not the text \"no\"");
    const char *speed = "\"speed\" must be a number from 0.001, or \"max\", not the text \"fast\"";
    assert_string_equal(query_error(*state, "/v1/simulations/1/stream?speed=fast"), speed);
    assert_string_equal(command_error(*state, "{'type': 'speed', 'speed': 'fast'}"), speed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fraction_for_a_whole_number),
        cmocka_unit_test(a_whole_number_may_have_a_point),
        cmocka_unit_test(a_misspelt_field),
        cmocka_unit_test(a_bad_value),
    };
    return cmocka_run_group_tests(tests, set_up, instance_tear_down);
}
