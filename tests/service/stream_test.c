#include "service/base/clock.h"
#include "tests/service/support/client.h"

#include <signal.h>

/* Commands are answered in order, so nothing else was on its way if this one's error comes next. */
static void assert_quiet(Client *client)
{
    client_send(client, "{'type': 'nonsense'}");
    assert_has(client_read(client), "{'type': 'error'}");
}

static void streams_the_ticks_of_a_preview(void **state)
{
    const char *request = "{'scenario': 'luck', 'seed': 5}";
    const json_t *preview = EXPECT(200, *state, "POST", "/v1/previews", request);
    const int length = count_at(preview, "ticks");
    const char *simulation = instance_simulate(*state, request);
    EXPECT(204, *state, "DELETE", "/v1/skills/gamble");

    Client *client = client_watch(*state, simulation, "speed=max");
    assert_has(client_hello(client),
               text_printf("{'id': '1', 'scenario': 'luck', 'seed': 5, 'live': false, 'length': %d,"
                           " 'from': 0, 'speed': 'max', 'tick_rate': 60}",
                           length));
    for (int tick = 0; tick < length; tick++)
        assert_same(client_read(client), json_array_get(value_at(preview, "ticks"), tick));
    assert_same(value_at(client_read(client), "result"), value_at(preview, "result"));
    assert_quiet(client);
    client_close(client);
}

static void is_never_ahead_of_its_speed(void **state)
{
    const char *simulation = instance_simulate(*state, "{'scenario': 'one_slash'}");
    const double start = clock_now();
    Client *client = client_watch(*state, simulation, "speed=4");
    assert_int_equal(json_array_size(client_read_until(client, "end")), 121);
    assert_true(clock_now() - start >= 119 / 240.0);
    client_close(client);
}

static void pauses_steps_and_seeks(void **state)
{
    Client *client = client_watch(*state, instance_simulate(*state, "{'scenario': 'one_slash'}"),
                                  "paused=true&from=10");
    assert_quiet(client);
    client_send(client, "{'type': 'step'}");
    assert_has(client_read(client), "{'tick': 10}");
    client_send(client, "{'type': 'step', 'ticks': 2}");
    assert_has(client_read(client), "{'tick': 11}");
    assert_has(client_read(client), "{'tick': 12, 'actors': [{}, {'hp': 260}]}");
    client_send(client, "{'type': 'seek', 'tick': 3}");
    assert_has(client_read(client), "{'tick': 3, 'actors': [{}, {'hp': 300}]}");
    assert_quiet(client);

    client_send(client, "{'type': 'speed', 'speed': 0.001}");
    client_send(client, "{'type': 'play'}");
    assert_has(client_read(client), "{'tick': 4}");
    client_send(client, "{'type': 'pause'}");
    client_send(client, "{'type': 'speed', 'speed': 'max'}");
    assert_quiet(client);
    client_send(client, "{'type': 'play'}");
    assert_int_equal(json_array_size(client_read_until(client, "end")), 116);

    client_send(client, "{'type': 'seek', 'tick': 119}");
    assert_has(client_read(client), "{'tick': 119}");
    assert_has(client_read(client), "{'type': 'end'}");
    client_send(client, "{'type': 'seek', 'tick': 5000}");
    assert_has(client_read(client), "{'type': 'end'}");
    client_close(client);
}

static void seeks_anywhere_in_a_long_fight(void **state)
{
    /* A slash every 1,000 ticks, so the hp says how far the fight has gone. */
    const char *simulation = instance_simulate(
        *state,
        "{'scenario': 'standoff', 'overrides': {'/characters/knight/attributes/hp': 100000,"
        " '/skills/slash/cooldown': 500, '/scenario/actors/0/policy': [{'cast': 'slash'}]}}");
    Client *client = client_watch(*state, simulation, "paused=true");
    static const int ticks[] = {215999, 11, 100012, 100011, 65536, 1012, 131071, 0};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        client_send(client, text_printf("{'type': 'seek', 'tick': %d}", ticks[i]));
        assert_has(client_await(client, "tick"),
                   text_printf("{'tick': %d, 'actors': [{}, {'hp': %d}]}", ticks[i],
                               100000 - (ticks[i] + 988) / 1000 * 40));
    }
    client_close(client);
}

static void refuses_bad_commands_and_goes_on(void **state)
{
    static const char *const commands[][2] = {
        {"{'type': 'seek'", "column"},
        {"[]", "must be an object"},
        {"{}", "a command needs \"type\""},
        {"{'type': 'paws', 'actor': 'a'}", "\"seek\""},
        {"{'type': 'stop', 'actor': 'a'}", "has no effect"},
        {"{'type': 'seek', 'tick': -1}", "\"tick\""},
        {"{'type': 'step', 'ticks': 0.5}", "\"ticks\""},
        {"{'type': 'speed', 'speed': 0}", "\"speed\""},
        {"{'type': 'pause', 'for': 1}", "\"for\""},
        {"{'type': 'input', 'actor': 'a', 'cast': 'slash'}", "has ended"},
    };
    const char *simulation = instance_simulate(*state, "{'scenario': 'one_slash'}");
    Client *client = client_watch(*state, simulation, "paused=true");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        client_send(client, commands[i][0]);
        assert_contains(text_at(client_read(client), "detail"), commands[i][1]);
    }
    client_send(client, text_printf("%5000s", "{}"));
    assert_int_equal(client_close_code(client), 1009);
    client_close(client);
}

static void refuses_a_bad_handshake(void **state)
{
    const char *const *headers = LIST_OF(HANDSHAKE);
    instance_simulate(*state, "{'scenario': 'one_slash'}");
    EXPECT(404, *state, "GET", "/v1/simulations/2/stream", .headers = headers);
    EXPECT(400, *state, "GET", "/v1/simulations/1/stream?speed=nan", .headers = headers);
    EXPECT(400, *state, "GET", "/v1/simulations/1/stream?from=-1", .headers = headers);
}

static void sends_heartbeats_to_a_quiet_client_that_asks(void **state)
{
    const char *simulation = instance_simulate(*state, "{'scenario': 'one_slash'}");
    Client *plain = client_watch(*state, simulation, "paused=true");
    Client *feed = client_open(*state, "/v1/feed?heartbeat=0.1");
    assert_has(client_read(feed), "{'type': 'hello'}");
    Client *slow = client_watch(*state, simulation, "speed=0.001&heartbeat=0.1");
    client_await(slow, "tick"); /* The next is 16 seconds away. */
    for (int i = 0; i < 3; i++) {
        assert_has(client_read(feed), "{'type': 'heartbeat'}");
        assert_has(client_read(slow), "{'type': 'heartbeat'}");
    }
    assert_quiet(plain);
    EXPECT(400, *state, "GET", "/v1/feed?heartbeat=0", .headers = LIST_OF(HANDSHAKE));
    client_close(slow);
    client_close(feed);
    client_close(plain);
}

static void a_stalled_viewer_delays_nobody(void **state)
{
    /* Its ticks come to 70 MB, far more than a socket holds. */
    const char *simulation = instance_simulate(*state, "{'scenario': 'standoff'}");
    Client *stalled = client_watch(*state, simulation, "speed=max");
    Client *vanished = client_watch(*state, simulation, "speed=max");
    Client *reader = client_watch(*state, simulation, "speed=max&from=213000");
    client_close(vanished);
    assert_int_equal(json_array_size(client_read_until(reader, "end")), 3001);
    for (int tick = 0; tick < 3000; tick++)
        assert_int_equal(number_at(client_read(stalled), "tick"), tick);
    client_close(reader);
    client_close(stalled);
}

static void says_goodbye_when_the_service_stops(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK));
    const char *simulation = instance_simulate(&spar, "{'scenario': 'standoff'}");
    Client *stalled = client_watch(&spar, simulation, "speed=max");
    Client *paused = client_watch(&spar, simulation, "paused=true");
    kill(spar.process.id, SIGTERM);
    assert_int_equal(client_close_code(paused), 1001);
    assert_int_equal(process_end(&spar.process, 0), 0);
    client_close(paused);
    client_close(stalled);
}

/* The forecasts and corrections of a whole fight. */
static json_t *forecasts_of(const Instance *spar, const char *overrides)
{
    const char *simulation = instance_simulate(
        spar, text_printf("{'scenario': 'one_slash', 'overrides': %s}", overrides));
    Client *client = client_watch(spar, simulation, "speed=max&forecast=true");
    json_t *messages = client_read_until(client, "end");
    for (size_t i = json_array_size(messages); i-- > 0;) {
        if (!value_at(json_array_get(messages, i), "cast_tick"))
            json_array_remove(messages, i);
    }
    client_close(client);
    return messages;
}

#define SLASH_FORECAST                                                                             \
    "{'type': 'forecast', 'tick': 0, 'cast_tick': 0, 'actor': 'a', 'skill': 'slash', 'hits': "     \
    "[{'tick': 12, 'target': 'b', 'blocked': false, 'damage': 40}]}"

static void forecasts_hits_and_corrects_them(void **state)
{
    assert_has(forecasts_of(*state, "{}"), "[" SLASH_FORECAST "]");

    /* It must not know of input that is yet to come. */
    const json_t *guarded =
        forecasts_of(*state, "{'/scenario/inputs': [{'tick': 0, 'actor': 'a', 'cast': 'slash'},"
                             " {'tick': 5, 'actor': 'b', 'guard': true}]}");
    assert_has(guarded, "[" SLASH_FORECAST ", {'type': 'correction', 'cast_tick': 0,"
                        " 'hits': [{'tick': 12, 'blocked': true, 'damage': 0}]}]");
    assert_in_range(number_at(guarded, "1.tick"), 5, 12);

    const json_t *dodged =
        forecasts_of(*state, "{'/scenario/inputs': [{'tick': 0, 'actor': 'a', 'cast': 'slash'},"
                             " {'tick': 1, 'actor': 'b', 'stick': [0, 1]}],"
                             " '/scenario/actors/1/attributes': {'move_speed': 20}}");
    assert_has(dodged, "[" SLASH_FORECAST ", {'type': 'correction', 'tick': 1, 'hits': []}]");
}

static void gives_each_cast_its_own_projectile(void **state)
{
    /* Each flies for a second, and the next is cast before it lands. */
    const json_t *messages = forecasts_of(
        *state,
        "{'/skills/slash': {'frames': 5, 'timeline': [{'type': 'projectile', 'frame': 1, 'offset': "
        "[0, 1, 0],"
        "   'projectile': {'speed': 10, 'range': 20, 'radius': 0.1, 'hit': {'damage': 5}}}]},"
        " '/scenario/actors/1/position': [0, 0, 10.45],"
        " '/scenario/inputs': [{'tick': 0, 'actor': 'a', 'cast': 'slash'},"
        "                      {'tick': 20, 'actor': 'a', 'cast': 'slash'}]}");
    assert_has(messages,
               "[{'type': 'forecast', 'cast_tick': 0, 'hits': [{'tick': 60, 'damage': 5}]},"
               " {'type': 'forecast', 'cast_tick': 20, 'hits': [{'tick': 80, 'damage': 5}]}]");
}

static void count_hit(json_t *counts, const json_t *source, const json_t *hit, int change)
{
    const char *key = text_printf("%s %s %s %d", text_at(source, "actor"), text_at(source, "skill"),
                                  text_at(hit, "target"), json_is_true(value_at(hit, "blocked")));
    const json_int_t count = json_integer_value(json_object_get(counts, key)) + change;
    json_object_set_new(counts, key, json_integer(count));
    if (count == 0)
        json_object_del(counts, key);
}

static int assert_promised(const json_t *tick, json_t *promises)
{
    json_t *surplus = kept(json_object());
    int landed = 0;
    size_t i;
    const json_t *item;
    json_array_foreach (value_at(tick, "events"), i, item) {
        if (strcmp(text_at(item, "type"), "hit") == 0 && json_is_string(value_at(item, "skill"))) {
            count_hit(surplus, item, item, 1);
            landed++;
        }
    }
    const char *cast;
    const json_t *promise;
    json_object_foreach (promises, cast, promise) {
        json_array_foreach (value_at(promise, "hits"), i, item) {
            if (number_at(item, "tick") == number_at(tick, "tick"))
                count_hit(surplus, promise, item, -1);
        }
    }
    if (json_object_size(surplus))
        fail_msg("tick %.0f: %s", number_at(tick, "tick"), dumped(surplus));
    return landed;
}

static void corrected_forecasts_are_the_hits_of_every_example(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, NULL);
    int landed = 0;
    size_t i;
    const json_t *scenario;
    const json_t *scenarios = value_at(EXPECT(200, &spar, "GET", "/v1/scenarios"), "items");
    json_array_foreach (scenarios, i, scenario) {
        const char *request =
            text_printf("{'scenario': '%s', 'overrides': {'/scenario/duration': '10s'}}",
                        text_at(scenario, "id"));
        Client *client =
            client_watch(&spar, instance_simulate(&spar, request), "speed=max&forecast=true");
        json_t *promises = kept(json_object()), *tick = NULL;
        do {
            json_t *message = client_read(client);
            if (value_at(message, "cast_tick")) {
                json_object_set(promises,
                                text_printf("%.0f %s %s", number_at(message, "cast_tick"),
                                            text_at(message, "actor"), text_at(message, "skill")),
                                message);
                continue;
            }
            landed += tick ? assert_promised(tick, promises) : 0;
            tick = message;
        } while (!value_at(tick, "result"));
        client_close(client);
    }
    assert_true(landed > 100);
    instance_stop(&spar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_SERVICE(streams_the_ticks_of_a_preview),
        TEST_WITH_SERVICE(is_never_ahead_of_its_speed),
        TEST_WITH_SERVICE(pauses_steps_and_seeks),
        TEST_WITH_SERVICE(seeks_anywhere_in_a_long_fight),
        TEST_WITH_SERVICE(refuses_bad_commands_and_goes_on),
        TEST_WITH_SERVICE(refuses_a_bad_handshake),
        TEST_WITH_SERVICE(sends_heartbeats_to_a_quiet_client_that_asks),
        TEST_WITH_SERVICE(a_stalled_viewer_delays_nobody),
        cmocka_unit_test(says_goodbye_when_the_service_stops),
        TEST_WITH_SERVICE(forecasts_hits_and_corrects_them),
        TEST_WITH_SERVICE(gives_each_cast_its_own_projectile),
        cmocka_unit_test(corrected_forecasts_are_the_hits_of_every_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
