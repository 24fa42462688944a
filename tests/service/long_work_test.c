/* Work that outlasts its request: studies, live fights, streams, and what a start takes up. */
#include "tests/service/support/client.h"
#include "tests/service/support/cluster.h"
#include "tests/service/support/costly.h"
#include "tests/support/program.h"

#include <signal.h>
#include <unistd.h>

#define SMALL_STUDY "{'scenario': 'luck', 'runs': 50}"

/* A process that computes never takes so little of the processor. */
static void await_rest(const Process *process)
{
    for (int waited = 0;; waited += 300, wait_a_little(&waited, "the work to stop")) {
        const double before = process_worked(process);
        usleep(300000);
        if (process_worked(process) < before + 0.01)
            return;
    }
}

static json_t *small_result_alone(void)
{
    Instance spar = instance_with_limits("");
    json_t *result = instance_study_result(&spar, instance_begin_study(&spar, SMALL_STUDY));
    instance_stop(&spar);
    return result;
}

/* `runner` is the process that runs the chunks, on one thread. */
static void check_fairness_and_cancelling(const Instance *spar, const Process *runner)
{
    const char *huge = instance_begin_study(spar, text_printf("{%s}", fight_of_one_long_tick()));
    process_await_work(runner, 0.2);
    assert_same(instance_study_result(spar, instance_begin_study(spar, SMALL_STUDY)),
                small_result_alone());
    assert_has(EXPECT(200, spar, "POST", text_printf("%s/cancel", huge)),
               "{'state': 'cancelled', 'progress': 0, 'result': null}");
    await_rest(runner);
}

static void a_small_study_ends_beside_one_long_tick_which_can_be_cancelled(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--threads", "1"));
    check_fairness_and_cancelling(&spar, &spar.process);
    instance_stop(&spar);
}

static void the_same_holds_on_a_worker(void **state)
{
    (void)state;
    Broker broker = {0};
    broker_start(&broker, "");
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--nats", broker.url));
    Process worker = broker_add_worker(&broker);
    check_fairness_and_cancelling(&spar, &worker);
    assert_int_equal(process_end(&worker, SIGTERM), 0);
    instance_stop(&spar);
    process_end(&broker.process, SIGKILL);
}

/* `runner` has run_seconds=1. */
static void check_that_each_run_is_timed(const Instance *spar, const Process *runner,
                                         const char *host)
{
    const char *slow = instance_begin_study(spar, text_printf("{%s}", fight_of_one_long_tick()));
    const json_t *failed = EXPECT(200, spar, "GET", text_printf("%s?wait=100", slow));
    assert_has(failed, "{'state': 'failed', 'result': null}");
    assert_contains(text_at(failed, "error"),
                    text_printf("a run is too slow for %s: the limit run_seconds is 1 ", host));

    /* A chunk has thousands of these runs. */
    const char *many =
        instance_begin_study(spar, text_printf("{'runs': 1000000, %s}", fight_of_one_tick(6)));
    process_await_work(runner, 1.5);
    assert_has(EXPECT(200, spar, "POST", text_printf("%s/cancel", many)),
               "{'state': 'cancelled', 'progress': 0}");
}

static void a_study_fails_if_one_run_is_too_slow_but_not_if_its_chunk_is(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--threads", "1", "--limits", "run_seconds=1"));
    check_that_each_run_is_timed(&spar, &spar.process, "the service");
    instance_stop(&spar);
}

static void a_worker_times_each_run_by_its_own_limit(void **state)
{
    (void)state;
    Broker broker = {0};
    broker_start(&broker, "");
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--nats", broker.url));
    Process worker = process_start(LIST_OF(program_path(), "worker", "--threads", "1", "--nats",
                                           broker.url, "--limits", "run_seconds=1"),
                                   NULL);
    check_that_each_run_is_timed(&spar, &worker, "a worker");
    assert_int_equal(process_end(&worker, SIGTERM), 0);
    instance_stop(&spar);
    process_end(&broker.process, SIGKILL);
}

static void a_study_whose_result_outgrows_memory_fails(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("work_bytes=30000000");
    /* Each run fits easily. With 30 points only the result is too large, and with 100 the counts.
     */
    for (int points = 30; points <= 100; points += 70) {
        const char *study = instance_begin_study(
            &spar,
            text_printf("{'kind': 'sweep', 'runs': 1, 'scenario': %s, 'pack': {'characters': "
                        "{'c': {'attributes': {'hp': 1}}}}, 'vary': "
                        "{'/characters/c/attributes/hp': [%s]}}",
                        crowd_of(300, "1"), repeated("1%d", points)));
        const json_t *failed = EXPECT(200, &spar, "GET", text_printf("%s?wait=100", study));
        assert_has(failed, "{'state': 'failed', 'result': null}");
        assert_contains(text_at(failed, "error"), "its result is too large: the limit work_bytes");
        assert_int_equal(number_at(failed, "progress") == 1, points == 30);
    }
    instance_stop(&spar);
}

static void restart(Instance *spar, int signal, const char *limits)
{
    process_end(&spar->process, signal);
    instance_start(spar, LIST_OF("--threads", "1", "--limits", limits));
}

static void a_study_at_which_the_service_keeps_dying_is_given_up(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    const char *study = instance_begin_study(&spar, text_printf("{%s}", fight_of_hours()));
    /* A stop in good order is not held against the study. */
    const int signals[] = {SIGKILL, SIGKILL, SIGTERM, SIGKILL};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        restart(&spar, signals[i], "");
        assert_null(value_at(EXPECT(200, &spar, "GET", study), "error"));
    }
    restart(&spar, SIGKILL, "");
    const json_t *failed = EXPECT(200, &spar, "GET", study);
    assert_has(failed, "{'state': 'failed', 'result': null}");
    assert_contains(text_at(failed, "error"), "died");
    instance_stop(&spar);
}

static const json_t *await_end(const Instance *spar, const char *simulation)
{
    for (int waited = 0;; wait_a_little(&waited, "the simulation's end")) {
        const json_t *record = EXPECT(200, spar, "GET", simulation);
        if (value_at(record, "error") || !json_is_null(value_at(record, "result")))
            return record;
    }
}

static void stored_work_that_is_too_large_at_a_start_is_marked_as_failed(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    const char *large = text_printf("'scenario': 'standoff', 'overrides': "
                                    "{'/characters/knight/meta': [%s]}",
                                    repeated("{}", 40000));
    const char *study = instance_begin_study(&spar, text_printf("{'runs': 1000000000, %s}", large));
    const char *live = instance_simulate(&spar, text_printf("{'live': true, %s}", large));
    restart(&spar, SIGKILL, "work_bytes=4000000");
    assert_contains(text_at(await_end(&spar, live), "error"), "work_bytes");
    restart(&spar, SIGTERM, "");
    assert_contains(text_at(EXPECT(200, &spar, "GET", study), "error"), "work_bytes");
    EXPECT(409, &spar, "GET", text_printf("%s/events", live));
    instance_stop(&spar);
}

static void a_cut_off_fight_is_played_again_beside_the_service_and_not_for_ever(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    const char *live =
        instance_simulate(&spar, text_printf("{'live': true, %s}", fight_of_one_long_tick()));
    for (int i = 0; i < 2; i++) {
        restart(&spar, SIGKILL, "work_seconds=100000");
        assert_null(value_at(EXPECT(200, &spar, "GET", live), "error"));
    }
    restart(&spar, SIGKILL, "work_seconds=100000");
    assert_contains(text_at(await_end(&spar, live), "error"), "died");
    instance_stop(&spar);
}

static const char *events_of(const Instance *spar, const char *simulation)
{
    const Answer answer = instance_call(spar, CALL("GET", text_printf("%s/events", simulation)));
    assert_int_equal(answer.status, 200);
    return answer.body;
}

static void assert_replays_alike(const Instance *spar, const char *live)
{
    const json_t *record = await_end(spar, live);
    const char *again =
        instance_simulate(spar, text_printf("{'simulation': '%s'}", text_at(record, "id")));
    assert_same(value_at(record, "result"), value_at(await_end(spar, again), "result"));
    assert_string_equal(events_of(spar, live), events_of(spar, again));
}

static const char *play_forty_ticks(const Instance *spar, Client **player)
{
    const char *live = instance_simulate(
        spar, "{'live': true, 'scenario': {'actors': [{'id': 'a', 'character': {'attributes': "
              "{'hp': 1}}}]}}");
    *player = client_watch(spar, live, "paused=true");
    client_send(*player, "{'type': 'step', 'ticks': 40}");
    for (int tick = 0; tick < 40; tick++)
        client_await(*player, "tick");
    return live;
}

static void a_paused_fight_is_saved_and_says_that_a_crash_cut_it_off(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    Client *player;
    const char *live = play_forty_ticks(&spar, &player);
    const char *pack = text_printf("%s/pack", live);
    for (int tries = 0; !strstr(instance_call(&spar, CALL("GET", pack)).body, ":40"); tries++) {
        assert_true(tries < 600);
        usleep(100000);
    }
    restart(&spar, SIGKILL, "");
    assert_has(await_end(&spar, live),
               "{'result': {'ticks': 40}, 'warnings': [{'code': 'cut_off'}]}");
    client_close(player);
    instance_stop(&spar);
}

static void a_fight_that_ends_while_the_folder_is_away_is_stored_on_its_return(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    Client *player;
    const char *live = play_forty_ticks(&spar, &player);
    const char *away = text_printf("%s.away", spar.data);
    assert_int_equal(rename(spar.data, away), 0);
    client_send(player, "{'type': 'stop'}");
    const json_t *end = client_await(player, "end");
    assert_int_equal(rename(away, spar.data), 0);
    assert_same(value_at(await_end(&spar, live), "result"), value_at(end, "result"));
    client_close(player);
    instance_stop(&spar);
}

static void a_live_fight_is_stored_as_its_replay_would_be(void **state)
{
    const Instance *spar = *state;
    const char *live =
        instance_simulate(spar, "{'live': true, 'scenario': 'luck', 'players': ['a']}");
    Client *player = client_watch(spar, live, "paused=true");
    client_send(player, "{'type': 'input', 'actor': 'a', 'cast': 'gamble'}");
    client_send(player, "{'type': 'step', 'ticks': 40}");
    client_send(player, "{'type': 'input', 'actor': 'a', 'cast': 'gamble'}");
    client_send(player, "{'type': 'input', 'actor': 'a', 'stick': [1, 0]}");
    client_send(player, "{'type': 'step', 'ticks': 5}");
    client_send(player, "{'type': 'stop'}");
    assert_has(client_await(player, "end"), "{'result': {'ticks': 45}}");
    client_close(player);
    assert_replays_alike(spar, live);
}

static void a_live_fight_ends_before_the_tick_that_passes_a_limit(void **state)
{
    (void)state;
    /* The sounds come on ticks 0, 2, 4 and so on, and the fourth does not fit. */
    Instance spar = instance_with_limits("event_bytes=350000");
    const char *live =
        instance_simulate(&spar, text_printf("{'live': true, %s}", fight_of_loud_ticks(100000)));
    Client *player = client_watch(&spar, live, "speed=max");
    assert_has(client_await(player, "end"),
               "{'result': {'ticks': 6}, 'differs_from_stored': false}");
    client_close(player);
    assert_replays_alike(&spar, live);
    instance_stop(&spar);
}

static void a_live_fight_whose_first_tick_never_ends_fails_and_closes_its_stream(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("work_seconds=1");
    const char *live =
        instance_simulate(&spar, text_printf("{'live': true, %s}", fight_of_one_long_tick()));
    Client *player = client_watch(&spar, live, "speed=max");
    assert_int_equal(client_close_code(player), 1008);
    client_close(player);
    assert_contains(text_at(await_end(&spar, live), "error"), "work_seconds");
    instance_stop(&spar);
}

static void a_stream_whose_tick_is_too_large_is_closed(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    const char *simulation = instance_simulate(
        &spar,
        text_printf("{'pack': {'skills': {'s': {'frames': 1, 'timeline': [{'type': 'sound', "
                    "'frame': 1, 'name': '%0500000d'}]}}, 'characters': {'c': {'attributes': "
                    "{'hp': 1}, 'skills': ['s'], 'policy': [{'cast': 's'}]}}}, 'scenario': %s}",
                    0, crowd_of(40, "1")));
    restart(&spar, SIGTERM, "work_bytes=15000000");
    Client *viewer = client_watch(&spar, simulation, "speed=max");
    assert_null(client_read(viewer));
    assert_int_equal(client_close_code(viewer), 1008);
    client_close(viewer);
    instance_stop(&spar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_study_ends_beside_one_long_tick_which_can_be_cancelled),
        cmocka_unit_test(the_same_holds_on_a_worker),
        cmocka_unit_test(a_study_fails_if_one_run_is_too_slow_but_not_if_its_chunk_is),
        cmocka_unit_test(a_worker_times_each_run_by_its_own_limit),
        cmocka_unit_test(a_study_whose_result_outgrows_memory_fails),
        cmocka_unit_test(a_study_at_which_the_service_keeps_dying_is_given_up),
        cmocka_unit_test(stored_work_that_is_too_large_at_a_start_is_marked_as_failed),
        cmocka_unit_test(a_cut_off_fight_is_played_again_beside_the_service_and_not_for_ever),
        cmocka_unit_test(a_paused_fight_is_saved_and_says_that_a_crash_cut_it_off),
        cmocka_unit_test(a_fight_that_ends_while_the_folder_is_away_is_stored_on_its_return),
        TEST_WITH_SERVICE(a_live_fight_is_stored_as_its_replay_would_be),
        cmocka_unit_test(a_live_fight_ends_before_the_tick_that_passes_a_limit),
        cmocka_unit_test(a_live_fight_whose_first_tick_never_ends_fails_and_closes_its_stream),
        cmocka_unit_test(a_stream_whose_tick_is_too_large_is_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
