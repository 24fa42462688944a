#include "service/base/threads.h"
#include "tests/service/support/client.h"
#include "tests/service/support/raw.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

static void a_body_has_a_limit_however_it_is_sent(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("body_bytes=1000");
    EXPECT(200, &spar, "POST", "/v1/packs", text_printf("%1000s", "{}"));
    assert_has(EXPECT(413, &spar, "POST", "/v1/packs", text_printf("%1001s", "{}")),
               "{'limit': 'body_bytes', 'maximum': 1000}");
    const char *large = text_printf("%3000000s", "{}");
    EXPECT_LIMIT("body_bytes", &spar, "POST", "/v1/packs", large,
                 .headers = LIST_OF("Expect: 100-continue"));
    EXPECT_LIMIT("body_bytes", &spar, "POST", "/v1/packs", large, .headers = LIST_OF("Expect:"));
    EXPECT_LIMIT("body_bytes", &spar, "POST", "/v1/packs", large,
                 .headers = LIST_OF("Transfer-Encoding: chunked"));

    const int boaster =
        raw_send(&spar, text_printf("%s\r\n", raw_post_head("/v1/packs", 1L << 40)));
    assert_contains(raw_read(boaster), " 413 ");
    close(boaster);
    instance_stop(&spar);
}

static void nesting_has_a_limit(void **state)
{
    char *deep = (char *)text_printf("%100000s", "");
    memset(deep, '[', strlen(deep));
    assert_contains(text_at(EXPECT(400, *state, "POST", "/v1/packs", deep), "detail"), "128");
}

static void bytes_in_transit_have_a_limit(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("transit_bytes=1000000");
    const char *large = text_printf("{'meta': '%600000s'}", "");
    EXPECT(201, &spar, "PUT", "/v1/buffs/first", large);
    EXPECT(201, &spar, "PUT", "/v1/buffs/second", large);
    EXPECT_LIMIT("transit_bytes", &spar, "GET", "/v1/export");
    EXPECT_LIMIT("transit_bytes", &spar, "POST", "/v1/packs", text_printf("%1000001s", "{}"));
    instance_stop(&spar);
}

static void a_run_has_limits_on_what_it_gives(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("events=30,preview_bytes=100000,simulations=2");
    EXPECT_LIMIT("events", &spar, "POST", "/v1/simulations", "{'scenario': 'luck'}");
    EXPECT_LIMIT("preview_bytes", &spar, "POST", "/v1/previews", "{'scenario': 'standoff'}");
    const char *first = instance_simulate(&spar, "{'scenario': 'one_slash'}");
    instance_simulate(&spar, "{'scenario': 'one_slash'}");
    EXPECT_LIMIT("simulations", &spar, "POST", "/v1/simulations", "{'scenario': 'one_slash'}");
    EXPECT(204, &spar, "DELETE", first);
    instance_simulate(&spar, "{'scenario': 'one_slash'}");
    instance_stop(&spar);
}

#define HOURS_OF_WORK                                                                              \
    "{'runs': 100000000, 'pack': {'skills': {'gamble': {'frames': 2, 'timeline': [{'type': "       \
    "'hit', 'frame': 1, 'damage': 9}]}}}}"

static void work_has_a_limit(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("work_seconds=1");
    EXPECT_LIMIT("work_seconds", &spar, "POST", "/v1/diff", HOURS_OF_WORK);
    instance_stop(&spar);
}

static void the_queue_has_a_limit_and_a_vanished_clients_work_stops(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("queue=1,work_seconds=100000");
    const char *body = requoted(HOURS_OF_WORK);
    const unsigned count =
        4 * (unsigned)threads_available() + 2; /* Those that work, one that waits and one more. */
    struct pollfd *peers = calloc(count, sizeof *peers);
    assert_non_null(peers);
    for (unsigned i = 0; i < count; i++)
        peers[i] = (struct pollfd){
            raw_send(&spar,
                     text_printf("%s\r\n%s", raw_post_head("/v1/diff", (long)strlen(body)), body)),
            POLLIN, 0};
    assert_int_equal(poll(peers, count, 60000), 1);
    EXPECT_BUSY("queue", &spar, "POST", "/v1/diff", "{}");
    EXPECT(200, &spar, "POST", "/v1/packs", "{}");
    EXPECT(200, &spar, "GET", "/v1/skills");

    for (unsigned i = 0; i < count; i++)
        close(peers[i].fd);
    free(peers);
    for (int waited = 0; instance_call(&spar, CALL("POST", "/v1/diff", "{}")).status != 200;)
        wait_a_little(&waited, "the work to stop");
    instance_stop(&spar);
}

static void streams_studies_and_live_fights_have_limits(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("streams=1,studies=1,live_simulations=1,live_inputs=1");
    const char *endless = "{'scenario': 'luck', 'runs': 1000000000}";
    const char *study = instance_begin_study(&spar, endless);
    EXPECT_BUSY("studies", &spar, "POST", "/v1/studies", endless);
    EXPECT(204, &spar, "DELETE", study);

    const char *live = "{'scenario': 'standoff', 'live': true}";
    Client *player = client_watch(&spar, instance_simulate(&spar, live), "paused=true");
    EXPECT_BUSY("live_simulations", &spar, "POST", "/v1/simulations", live);
    EXPECT_BUSY("streams", &spar, "GET", "/v1/feed", .headers = LIST_OF(HANDSHAKE));
    for (int i = 0; i < 2; i++)
        client_send(player, "{'type': 'input', 'actor': 'a', 'guard': true}");
    assert_contains(text_at(client_read(player), "detail"), "live_inputs");
    client_close(player);
    instance_stop(&spar);
}

static void finishes_what_is_under_way_when_told_to_stop(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    const char *study = instance_begin_study(&spar, "{'scenario': 'luck', 'runs': 1000000000}");
    const char *pack = requoted("{'buffs': {'last': {}}}");
    const int uploader =
        raw_send(&spar, text_printf("%sExpect: 100-continue\r\n\r\n",
                                    raw_post_head("/v1/packs", (long)strlen(pack))));
    assert_contains(raw_read(uploader), " 100 ");
    const int waiter =
        raw_send(&spar, text_printf("GET %s?wait=1000 HTTP/1.1\r\nHost: localhost\r\n"
                                    "Content-Length: 1\r\nExpect: 100-continue\r\n\r\n",
                                    study));
    assert_contains(raw_read(waiter), " 100 ");
    assert_int_equal(write(waiter, " ", 1), 1);

    kill(spar.process.id, SIGTERM);
    assert_contains(raw_read(waiter), " 200 ");
    assert_int_equal(write(uploader, pack, strlen(pack)), strlen(pack));
    assert_contains(raw_read(uploader), " 200 ");
    assert_int_equal(process_end(&spar.process, 0), 0);
    close(uploader);
    close(waiter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_has_a_limit_however_it_is_sent),
        TEST_WITH_SERVICE(nesting_has_a_limit),
        cmocka_unit_test(bytes_in_transit_have_a_limit),
        cmocka_unit_test(a_run_has_limits_on_what_it_gives),
        cmocka_unit_test(work_has_a_limit),
        cmocka_unit_test(the_queue_has_a_limit_and_a_vanished_clients_work_stops),
        cmocka_unit_test(streams_studies_and_live_fights_have_limits),
        cmocka_unit_test(finishes_what_is_under_way_when_told_to_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
