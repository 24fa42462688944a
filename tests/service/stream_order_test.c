/* A stream's commands take effect in the order sent, though the client waits for none of them. */
#include "core/base/hash.h"
#include "tests/service/support/client.h"

#define LIVE_STANDOFF "{'scenario': 'standoff', 'live': true}"

enum { ONE_SLASH_TICKS = 120, END = -1, ERROR = -2 };

/* What the manual says that a paused stream sends: ticks by their numbers, END and ERROR. */
typedef struct Script {
    Client *client;
    uint64_t luck;
    json_t *expected;
    int tick, length;
    bool ended;
} Script;

static int roll(Script *script, int sides)
{
    return (int)(hash_scramble(++script->luck) % (uint64_t)sides);
}

static void expect(Script *script, int message)
{
    json_array_append_new(script->expected, json_integer(message));
}

static void expect_replayed(Script *script, int ticks)
{
    for (; ticks > 0 && script->tick < script->length; ticks--)
        expect(script, script->tick++);
    if (script->tick >= script->length && !script->ended)
        expect(script, END);
    script->ended = script->tick >= script->length;
}

static void send_nonsense(Script *script)
{
    client_send(script->client, "{'type': 'nonsense'}");
    expect(script, ERROR);
}

/* A `clock` tells of the present, so it has no place in the order. */
static void assert_sent_as_expected(Script *script)
{
    send_nonsense(script);
    json_t *sent = kept(json_array());
    while (json_array_size(sent) < json_array_size(script->expected)) {
        const json_t *message = client_read(script->client);
        const char *type = text_at(message, "type");
        if (strcmp(type, "tick") == 0)
            json_array_append(sent, value_at(message, "tick"));
        else if (strcmp(type, "clock") != 0)
            json_array_append_new(sent, json_integer(strcmp(type, "end") == 0 ? END : ERROR));
    }
    assert_same(sent, script->expected);
}

static void a_replay_answers_any_mix_in_order(void **state)
{
    const char *simulation = instance_simulate(*state, "{'scenario': 'one_slash'}");
    Script script = {.client = client_watch(*state, simulation, "paused=true"),
                     .expected = kept(json_array()),
                     .length = ONE_SLASH_TICKS};
    for (int i = 0; i < 300; i++) {
        const int choice = roll(&script, 5), ticks = 1 + roll(&script, 20);
        if (choice == 0) {
            client_send(script.client, text_printf("{'type': 'step', 'ticks': %d}", ticks));
            expect_replayed(&script, ticks);
        } else if (choice == 1) {
            script.tick = roll(&script, ONE_SLASH_TICKS + 10);
            script.ended = false;
            client_send(script.client, text_printf("{'type': 'seek', 'tick': %d}", script.tick));
            expect_replayed(&script, 1);
        } else if (choice == 2) {
            client_send(script.client, text_printf("{'type': 'speed', 'speed': %d}", ticks));
        } else if (choice == 3) {
            client_send(script.client, "{'type': 'pause'}");
        } else {
            send_nonsense(&script);
        }
    }
    assert_sent_as_expected(&script);
    client_close(script.client);
}

static void step_live(Script *script, int ticks)
{
    client_send(script->client, text_printf("{'type': 'step', 'ticks': %d}", ticks));
    for (script->length += ticks; script->tick < script->length;)
        expect(script, script->tick++);
}

static json_t *stored_inputs(const Instance *spar, const char *simulation)
{
    return value_at(EXPECT(200, spar, "GET", text_printf("%s/pack", simulation)),
                    "scenarios.standoff.inputs");
}

static void lockstep_puts_each_input_on_its_tick(void **state)
{
    const char *simulation = instance_simulate(*state, LIVE_STANDOFF);
    Script script = {.client = client_watch(*state, simulation, "paused=true"),
                     .expected = kept(json_array())};
    json_t *inputs = kept(json_array());
    for (int i = 0; i < 400; i++) {
        const int choice = roll(&script, 7), number = 1 + roll(&script, 10);
        if (choice <= 1) {
            client_send(script.client,
                        text_printf("{'type': 'input', 'actor': 'a', 'camera': %d}", i % 180));
            json_array_append_new(inputs, json_pack("{si ss si}", "tick", script.length, "actor",
                                                    "a", "camera", i % 180));
        } else if (choice == 2) {
            step_live(&script, number);
        } else if (choice == 3) {
            script.tick = script.length > 2 * number ? script.length - 2 * number + 5 : 0;
            client_send(script.client, text_printf("{'type': 'seek', 'tick': %d}", script.tick));
            step_live(&script, 5);
        } else if (choice == 4) {
            client_send(script.client, text_printf("{'type': 'speed', 'speed': %d}", number));
        } else if (choice == 5) {
            client_send(script.client, "{'type': 'pause'}");
        } else {
            send_nonsense(&script);
        }
    }
    step_live(&script, 5);
    client_send(script.client, "{'type': 'stop'}");
    expect(&script, END);
    client_send(script.client, "{'type': 'seek', 'tick': 0}");
    expect(&script, 0);
    assert_sent_as_expected(&script);
    assert_same(stored_inputs(*state, simulation), inputs);
    client_close(script.client);
}

static void a_seek_ahead_of_a_live_fight_holds_up_no_command(void **state)
{
    const char *simulation = instance_simulate(*state, "{'scenario': 'standoff', 'live': true}");
    Client *client = client_watch(*state, simulation, "paused=true");
    client_send(client, "{'type': 'seek', 'tick': 30}");
    client_send(client, "{'type': 'step', 'ticks': 30}");
    client_send(client, "{'type': 'nonsense'}");
    assert_has(client_read(client), "{'type': 'error'}");
    client_send(client, "{'type': 'step'}");
    assert_has(client_read(client), "{'type': 'tick', 'tick': 30}");
    client_send(client, "{'type': 'seek', 'tick': 100}");
    client_send(client, "{'type': 'stop'}");
    assert_has(client_read(client), "{'type': 'end', 'result': {'ticks': 31}}");
    client_close(client);
}

static void input_after_the_last_tick_is_refused(void **state)
{
    const char *request =
        "{'scenario': 'standoff', 'live': true, 'overrides': {'/scenario/duration': 10}}";
    for (int ticks = 10; ticks <= 11; ticks++) {
        Client *client = client_watch(*state, instance_simulate(*state, request), "paused=true");
        client_send(client, text_printf("{'type': 'step', 'ticks': %d}", ticks));
        client_send(client, "{'type': 'input', 'actor': 'a', 'press': 'attack'}");
        assert_int_equal(json_array_size(client_read_until(client, "end")), 11);
        assert_has(client_read(client), "{'type': 'error', 'code': 'ended'}");
        client_close(client);
    }
}

static void input_faster_than_the_clock_is_slowed_and_not_lost(void **state)
{
    enum { INPUTS = 1500 };
    const char *simulation = instance_simulate(*state, LIVE_STANDOFF);
    Client *client = client_watch(*state, simulation, "speed=0.25");
    for (int i = 0; i < INPUTS; i++)
        client_send(client, text_printf("{'type': 'input', 'actor': 'a', 'aim': [%d, 0, 0]}", i));
    client_send(client, "{'type': 'stop'}");
    assert_null(strstr(dumped(client_read_until(client, "end")), "\"error\""));
    const json_t *inputs = stored_inputs(*state, simulation);
    assert_int_equal(json_array_size(inputs), INPUTS);
    for (int i = 0; i < INPUTS; i++)
        assert_int_equal(number_at(json_array_get(inputs, i), "aim.0"), i);
    client_close(client);
}

static void a_paused_fight_refuses_input_that_one_tick_cannot_take(void **state)
{
    Client *client = client_watch(*state, instance_simulate(*state, LIVE_STANDOFF), "paused=true");
    for (int i = 0; i < 257; i++)
        client_send(client, "{'type': 'input', 'actor': 'a', 'guard': true}");
    client_send(client, "{'type': 'step'}");
    assert_contains(text_at(client_read(client), "detail"), "256 inputs");
    assert_has(client_read(client), "{'tick': 0}");
    client_close(client);
}

static void a_live_fight_does_not_wait_for_its_ticks_to_be_read(void **state)
{
    /* These ticks come to 16 MB, far more than a socket holds. */
    const char *simulation = instance_simulate(*state, LIVE_STANDOFF);
    Client *deaf = client_watch(*state, simulation, "paused=true");
    client_send(deaf, "{'type': 'step', 'ticks': 50000}");
    client_send(deaf, "{'type': 'input', 'actor': 'a', 'press': 'attack'}");
    client_send(deaf, "{'type': 'stop'}");
    Client *watcher = client_watch(*state, simulation, "watch=true&from=50000");
    assert_has(client_await(watcher, "end"), "{'result': {'ticks': 50001}}");
    assert_has(stored_inputs(*state, simulation), "[{'tick': 50000}]");
    client_close(watcher);
    client_close(deaf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_answers_any_mix_in_order),
        cmocka_unit_test(lockstep_puts_each_input_on_its_tick),
        cmocka_unit_test(a_seek_ahead_of_a_live_fight_holds_up_no_command),
        cmocka_unit_test(input_after_the_last_tick_is_refused),
        cmocka_unit_test(input_faster_than_the_clock_is_slowed_and_not_lost),
        cmocka_unit_test(a_paused_fight_refuses_input_that_one_tick_cannot_take),
        cmocka_unit_test(a_live_fight_does_not_wait_for_its_ticks_to_be_read),
    };
    return cmocka_run_group_tests(tests, instance_set_up, instance_tear_down);
}
