#include "core/base/hash.h"
#include "tests/service/support/client.h"

#include <signal.h>

#define LIVE_STANDOFF "{'scenario': 'standoff', 'live': true}"

static json_t *step(Client *client, int ticks)
{
    client_send(client, text_printf("{'type': 'step', 'ticks': %d}", ticks));
    json_t *last = NULL;
    while (ticks-- > 0)
        last = client_await(client, "tick");
    return last;
}

static json_t *await_result(const Instance *spar, const char *simulation)
{
    for (int waited = 0;; wait_a_little(&waited, "a live simulation to end")) {
        json_t *result = value_at(EXPECT(200, spar, "GET", simulation), "result");
        if (json_is_object(result))
            return result;
    }
}

static void one_plays_while_another_watches(void **state)
{
    const char *simulation = instance_simulate(*state, LIVE_STANDOFF);
    assert_has(EXPECT(200, *state, "GET", simulation), "{'live': true, 'result': null}");
    EXPECT(409, *state, "GET", text_printf("%s/events", simulation));
    EXPECT(409, *state, "POST", text_printf("%s/scenario", simulation), "{'id': 'early'}");

    Client *player = client_watch(*state, simulation, "paused=true");
    step(player, 300);
    client_send(player, "{'type': 'input', 'actor': 'a', 'press': 'attack'}");
    assert_has(step(player, 13), "{'tick': 312, 'actors': [{'skill': 'slash'}, {'hp': 260}]}");
    client_send(player, "{'type': 'input', 'actor': 'c', 'press': 'attack'}");
    assert_has(client_read(player), "{'type': 'error'}");

    Client *watcher = client_watch(*state, simulation, "from=312");
    assert_has(client_hello(watcher), "{'live': true, 'length': 313, 'paused': true}");
    assert_has(client_read(watcher), "{'tick': 312, 'actors': [{}, {'hp': 260}]}");
    client_send(player, "{'type': 'play'}");
    assert_has(client_await(watcher, "clock"), "{'paused': false, 'speed': 1}");
    client_await(watcher, "tick");
    client_send(player, "{'type': 'stop'}");

    const json_t *result = value_at(client_await(player, "end"), "result");
    assert_same(value_at(client_await(watcher, "end"), "result"), result);
    assert_same(value_at(EXPECT(200, *state, "GET", simulation), "result"), result);
    client_close(player);
    client_close(watcher);
}

static void a_stream_that_watches_changes_nothing_for_a_tool(void **state)
{
    const char *simulation = instance_simulate(*state, LIVE_STANDOFF);
    Client *watcher = client_watch(*state, simulation, "watch=true&speed=max");
    assert_has(client_hello(watcher), "{'live': true, 'length': 0, 'paused': true}");
    static const char *const commands[] = {"'play'", "'step'", "'stop'", "'speed', 'speed': 2",
                                           "'input', 'actor': 'a', 'cast': 'slash'"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        client_send(watcher, text_printf("{'type': %s}", commands[i]));
        assert_has(client_read(watcher), "{'type': 'error', 'code': 'watching'}");
    }

    Client *tool = client_watch(*state, simulation, "paused=true&speed=3");
    assert_has(client_hello(tool), "{'length': 0, 'paused': true, 'speed': 3}");
    assert_has(client_read(watcher), "{'type': 'clock', 'paused': true, 'speed': 3}");
    assert_has(step(tool, 1), "{'tick': 0, 'actors': [{'skill': null}, {}]}");
    assert_has(client_read(watcher), "{'tick': 0}");
    client_send(tool, "{'type': 'stop'}");
    assert_has(client_await(watcher, "end"),
               "{'result': {'ticks': 1}, 'differs_from_stored': false}");
    client_close(tool);
    client_close(watcher);
}

static void says_that_input_came_after_the_end(void **state)
{
    const char *press = "{'type': 'input', 'actor': 'a', 'press': 'attack'}";
    Client *player = client_watch(*state, instance_simulate(*state, LIVE_STANDOFF), "paused=true");
    client_send(player, "{'type': 'stop'}");
    client_send(player, press);
    assert_has(client_await(player, "error"), "{'code': 'ended'}");
    await_result(*state, "/v1/simulations/1");
    client_send(player, press);
    assert_has(client_await(player, "error"), "{'code': 'ended'}");
    client_send(player, "{'type': 'input', 'actor': 'nobody', 'press': 'attack'}");
    assert_null(value_at(client_await(player, "error"), "code"));
    client_close(player);
}

static void replays_to_the_same_hash_and_becomes_a_scenario(void **state)
{
    const char *simulation = instance_simulate(
        *state, "{'scenario': 'luck', 'seed': 9, 'live': true, 'players': ['a']}");
    Client *player = client_watch(*state, simulation, "paused=true");
    assert_has(step(player, 5), "{'actors': [{'skill': null}, {'skill': 'gamble'}]}");

    /* From here the clock runs, so the inputs fall where they fall. */
    client_send(player, "{'type': 'speed', 'speed': 5}");
    client_send(player, "{'type': 'input', 'actor': 'a', 'cast': 'gamble'}");
    client_send(player, "{'type': 'play'}");
    client_send(player, "{'type': 'input', 'actor': 'a', 'stick': [0.3333333333333333, -0.7]}");
    client_await(player, "tick");
    client_send(player, "{'type': 'input', 'actor': 'a', 'camera': 12.5}");
    const json_t *result = value_at(client_await(player, "end"), "result");
    assert_has(result, "{'winner': 'b', 'reason': 'elimination'}");
    assert_true(number_at(result, "actors.a.damage_dealt") >= 20);
    client_close(player);

    Client *replay = client_watch(*state, simulation, "speed=max");
    assert_has(client_hello(replay), "{'live': false, 'players': ['a']}");
    assert_same(value_at(client_await(replay, "end"), "result"), result);
    client_close(replay);

    const char *save = text_printf("%s/scenario", simulation);
    assert_has(EXPECT(201, *state, "POST", save, "{'id': 'my round'}"), "{'warnings': []}");
    assert_same(value_at(EXPECT(201, *state, "POST", "/v1/simulations", "{'scenario': 'my round'}"),
                         "result"),
                result);
    EXPECT(412, *state, "POST", save, "{'id': 'luck'}");
    EXPECT(422, *state, "POST", save, "{'id': 'a/b'}");
    EXPECT(204, *state, "DELETE", "/v1/skills/gamble");
    assert_contains(dumped(EXPECT(201, *state, "POST", save, "{'id': 'again'}")), "gamble");
}

/* Seeded input to every example, cut short while scripted input is still to come. */
static void every_example_replays_as_it_was_played(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, NULL);
    uint64_t luck = 0;
    size_t i;
    const json_t *scenario;
    const json_t *scenarios = value_at(EXPECT(200, &spar, "GET", "/v1/scenarios"), "items");
    json_array_foreach (scenarios, i, scenario) {
        const char *simulation = instance_simulate(
            &spar, text_printf("{'scenario': '%s', 'live': true}", text_at(scenario, "id")));
        Client *player = client_watch(&spar, simulation, "paused=true");
        const char *actor = text_at(client_hello(player), "actors.0.id");
        for (int turn = 0; turn < 12; turn++) {
            static const char *const inputs[] = {
                "'press': 'jump'", "'release': 'jump'", "'stick': [0.6, 0.8]", "'stick': [0, 0]",
                "'guard': true",   "'guard': false",    "'aim': [1, 0, 3]",    "'press': 'crouch'"};
            client_send(player, text_printf("{'type': 'input', 'actor': '%s', %s}", actor,
                                            inputs[hash_scramble(++luck) % 8]));
            step(player, 4);
        }
        client_send(player, "{'type': 'stop'}");
        const json_t *played = value_at(client_await(player, "end"), "result");
        assert_same(value_at(EXPECT(200, &spar, "GET", simulation), "result"), played);
        client_close(player);
    }
    instance_stop(&spar);
}

static void forecasts_live_casts(void **state)
{
    Client *player =
        client_watch(*state, instance_simulate(*state, LIVE_STANDOFF), "paused=true&forecast=true");
    client_send(player, "{'type': 'input', 'actor': 'b', 'cast': 'slash'}");
    step(player, 1);
    assert_has(client_read(player), "{'type': 'forecast', 'hits': [{'tick': 12, 'target': 'a'}]}");
    client_close(player);
}

static void ends_when_left_alone(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--limits", "live_alone_seconds=1"));
    assert_has(await_result(&spar, instance_simulate(&spar, LIVE_STANDOFF)), "{'ticks': 1}");
    Client *watcher = client_watch(&spar, instance_simulate(&spar, LIVE_STANDOFF), "watch=true");
    assert_has(client_await(watcher, "end"), "{'result': {'ticks': 1}}");
    client_close(watcher);
    instance_stop(&spar);

    instance_start(&spar, LIST_OF("--limits", "live_idle_seconds=1"));
    Client *silent = client_watch(&spar, instance_simulate(&spar, LIVE_STANDOFF), "");
    assert_has(client_await(silent, "end"), "{'result': {'reason': 'timeout'}}");
    client_close(silent);
    instance_stop(&spar);
}

static void ends_when_it_is_deleted(void **state)
{
    const char *simulation = instance_simulate(*state, LIVE_STANDOFF);
    Client *player = client_watch(*state, simulation, "");
    EXPECT(204, *state, "DELETE", simulation);
    client_await(player, "end");
    EXPECT(404, *state, "GET", simulation);
    client_close(player);
}

static void is_kept_when_the_service_stops_or_dies(void **state)
{
    Instance *spar = *state;
    const char *stopped = instance_simulate(spar, LIVE_STANDOFF);
    Client *player = client_watch(spar, stopped, "paused=true");
    client_send(player, "{'type': 'input', 'actor': 'a', 'cast': 'slash'}");
    step(player, 20);
    client_close(player);
    instance_stop(spar);

    instance_start(spar, NULL);
    assert_has(EXPECT(200, spar, "GET", stopped),
               "{'result': {'ticks': 20, 'actors': {'b': {'hp': 260}}}}");
    const char *killed = instance_simulate(spar, LIVE_STANDOFF);
    const char *unopened = instance_simulate(spar, LIVE_STANDOFF);
    player = client_watch(spar, killed, "paused=true");
    client_send(player, "{'type': 'input', 'actor': 'a', 'cast': 'slash'}");
    step(player, 20);
    const char *saved = text_printf("%s/pack", killed);
    for (int waited = 0;
         number_at(EXPECT(200, spar, "GET", saved), "scenarios.standoff.duration") < 20;
         step(player, 1))
        wait_a_little(&waited, "its progress to be saved");
    process_end(&spar->process, SIGKILL);
    client_close(player);
    instance_start(spar, NULL);
    assert_has(EXPECT(200, spar, "GET", killed), "{'result': {'actors': {'b': {'hp': 260}}}}");
    assert_has(EXPECT(200, spar, "GET", unopened), "{'result': {'ticks': 1}}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_SERVICE(one_plays_while_another_watches),
        TEST_WITH_SERVICE(a_stream_that_watches_changes_nothing_for_a_tool),
        TEST_WITH_SERVICE(says_that_input_came_after_the_end),
        TEST_WITH_SERVICE(replays_to_the_same_hash_and_becomes_a_scenario),
        cmocka_unit_test(every_example_replays_as_it_was_played),
        TEST_WITH_SERVICE(forecasts_live_casts),
        cmocka_unit_test(ends_when_left_alone),
        TEST_WITH_SERVICE(ends_when_it_is_deleted),
        TEST_WITH_SERVICE(is_kept_when_the_service_stops_or_dies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
