#include "service/base/threads.h"
#include "tests/service/support/client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

static Instance start_with(const char *limits)
{
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--limits", limits));
    return spar;
}

#define EXPECT_LIMIT(name, ...) assert_has(EXPECT(413, __VA_ARGS__), "{'limit': '" name "'}")

/* For requests that no HTTP library would leave as they are. */
static int send_raw(const Instance *spar, const char *text)
{
    const struct sockaddr_in address = {
        AF_INET, htons((uint16_t)spar->port), {htonl(INADDR_LOOPBACK)}, {0}};
    const int peer = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(peer, (const struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(peer, text, strlen(text)), strlen(text));
    return peer;
}

static const char *post_head(const char *path, long length)
{
    return text_printf("POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %ld\r\n", path,
                       length);
}

static const char *read_raw(int peer)
{
    char text[2048];
    assert_int_equal(poll(&(struct pollfd){peer, POLLIN, 0}, 1, 60000), 1);
    const ssize_t size = read(peer, text, sizeof text);
    return text_printf("%.*s", size > 0 ? (int)size : 0, text);
}

static void a_body_has_a_limit_however_it_is_sent(void **state)
{
    (void)state;
    Instance spar = start_with("body_bytes=1000");
    EXPECT(200, &spar, "POST", "/v1/packs", text_printf("%1000s", "{}"));
    assert_has(EXPECT(413, &spar, "POST", "/v1/packs", text_printf("%1001s", "{}")),
               "{'limit': 'body_bytes', 'maximum': 1000}");
    const char *large = text_printf("%3000000s", "{}");
    EXPECT_LIMIT("body_bytes", &spar, "POST", "/v1/packs", large,
                 .headers = LIST_OF("Expect: 100-continue"));
    EXPECT_LIMIT("body_bytes", &spar, "POST", "/v1/packs", large, .headers = LIST_OF("Expect:"));
    EXPECT_LIMIT("body_bytes", &spar, "POST", "/v1/packs", large,
                 .headers = LIST_OF("Transfer-Encoding: chunked"));

    const int boaster = send_raw(&spar, text_printf("%s\r\n", post_head("/v1/packs", 1L << 40)));
    assert_contains(read_raw(boaster), " 413 ");
    close(boaster);
    instance_stop(&spar);
}

static void nesting_has_a_limit(void **state)
{
    char *deep = (char *)text_printf("%100000s", "");
    memset(deep, '[', strlen(deep));
    assert_contains(text_at(EXPECT(400, *state, "POST", "/v1/packs", deep), "detail"), "128");
}

static void half_sent_requests_hold_nobody_up_and_are_dropped(void **state)
{
    (void)state;
    Instance spar = start_with("silent_seconds=1");
    int stalled[50];
    for (int i = 0; i < 50; i++)
        stalled[i] =
            send_raw(&spar, i % 2 ? "GET /v1/ski"
                                  : text_printf("%s\r\n%100s", post_head("/v1/packs", 900), ""));
    EXPECT(201, &spar, "PUT", "/v1/buffs/x", "{}");
    for (int i = 0; i < 50; i++) {
        assert_string_equal(read_raw(stalled[i]), "");
        close(stalled[i]);
    }
    instance_stop(&spar);
}

static void a_stalled_reader_holds_up_only_large_bodies(void **state)
{
    (void)state;
    Instance spar = start_with("transit_bytes=30000000");
    const char *large = text_printf("{'meta': '%20000000s'}", "");
    EXPECT(201, &spar, "PUT", "/v1/buffs/large", large);
    const int stalled = send_raw(&spar, "GET /v1/buffs/large HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assert_contains(read_raw(stalled), " 200 ");

    EXPECT_LIMIT("transit_bytes", &spar, "GET", "/v1/buffs/large");
    EXPECT_LIMIT("transit_bytes", &spar, "PUT", "/v1/buffs/large", large);
    EXPECT(201, &spar, "PUT", "/v1/buffs/small", "{}");
    close(stalled);
    for (int waited = 0; instance_call(&spar, CALL("GET", "/v1/buffs/large")).status != 200;)
        wait_a_little(&waited, "the stalled reply to be dropped");
    instance_stop(&spar);
}

static void a_run_has_limits_on_what_it_gives(void **state)
{
    (void)state;
    Instance spar = start_with("events=30,preview_bytes=100000,simulations=2");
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
    Instance spar = start_with("work_seconds=1");
    EXPECT_LIMIT("work_seconds", &spar, "POST", "/v1/diff", HOURS_OF_WORK);
    instance_stop(&spar);
}

static void the_queue_has_a_limit_and_a_vanished_clients_work_stops(void **state)
{
    (void)state;
    Instance spar = start_with("queue=1,work_seconds=100000");
    const char *body = requoted(HOURS_OF_WORK);
    const unsigned count =
        4 * (unsigned)threads_available() + 2; /* Those that work, one that waits and one more. */
    struct pollfd *peers = calloc(count, sizeof *peers);
    assert_non_null(peers);
    for (unsigned i = 0; i < count; i++)
        peers[i] = (struct pollfd){
            send_raw(&spar,
                     text_printf("%s\r\n%s", post_head("/v1/diff", (long)strlen(body)), body)),
            POLLIN, 0};
    assert_int_equal(poll(peers, count, 60000), 1);
    EXPECT_LIMIT("queue", &spar, "POST", "/v1/packs", "{}");
    EXPECT(200, &spar, "GET", "/v1/skills");

    for (unsigned i = 0; i < count; i++)
        close(peers[i].fd);
    free(peers);
    for (int waited = 0; instance_call(&spar, CALL("POST", "/v1/packs", "{}")).status != 200;)
        wait_a_little(&waited, "the work to stop");
    instance_stop(&spar);
}

static void streams_studies_and_live_fights_have_limits(void **state)
{
    (void)state;
    Instance spar = start_with("streams=1,studies=1,live=1,live_inputs=1");
    const char *endless = "{'scenario': 'luck', 'runs': 1000000000}";
    const char *study = instance_begin_study(&spar, endless);
    EXPECT_LIMIT("studies", &spar, "POST", "/v1/studies", endless);
    EXPECT(204, &spar, "DELETE", study);

    const char *live = "{'scenario': 'standoff', 'live': true}";
    Client *player = client_watch(&spar, instance_simulate(&spar, live), "paused=true");
    EXPECT_LIMIT("live", &spar, "POST", "/v1/simulations", live);
    EXPECT_LIMIT("streams", &spar, "GET", "/v1/feed", .headers = LIST_OF(HANDSHAKE));
    for (int i = 0; i < 2; i++)
        client_send(player, "{'type': 'input', 'actor': 'a', 'guard': true}");
    assert_contains(text_at(client_read(player), "detail"), "live_inputs");
    client_close(player);
    instance_stop(&spar);
}

static void many_streams_may_vanish_at_once(void **state)
{
    enum { STREAMS = 400 };
    const char *head = text_printf("GET %s/stream?paused=true HTTP/1.1\r\nHost: localhost\r\n",
                                   instance_simulate(*state, "{'scenario': 'one_slash'}"));
    for (const char *const *header = LIST_OF(HANDSHAKE, ""); *header; header++)
        head = text_printf("%s%s\r\n", head, *header);
    for (int round = 0; round < 4; round++) {
        int peers[STREAMS];
        for (int i = 0; i < STREAMS; i++)
            assert_contains(read_raw(peers[i] = send_raw(*state, head)), " 101 ");
        for (int i = 0; i < STREAMS; i++)
            close(peers[i]);
        for (int waited = 0;
             !strstr(instance_call(*state, CALL("GET", "/metrics")).body, "\nspar_streams 0\n");)
            wait_a_little(&waited, "the streams to close");
    }
}

static void connections_have_a_limit(void **state)
{
    (void)state;
    Instance spar = start_with("connections=1");
    const int first = send_raw(&spar, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assert_contains(read_raw(first), " 200 ");
    assert_int_equal(instance_call(&spar, CALL("GET", "/healthz")).status, 0);
    close(first);
    for (int waited = 0; instance_call(&spar, CALL("GET", "/healthz")).status != 200;)
        wait_a_little(&waited, "room for a connection");
    instance_stop(&spar);
}

static void finishes_what_is_under_way_when_told_to_stop(void **state)
{
    (void)state;
    Instance spar = start_with("");
    const char *study = instance_begin_study(&spar, "{'scenario': 'luck', 'runs': 1000000000}");
    const char *pack = requoted("{'buffs': {'last': {}}}");
    const int uploader = send_raw(&spar, text_printf("%sExpect: 100-continue\r\n\r\n",
                                                     post_head("/v1/packs", (long)strlen(pack))));
    assert_contains(read_raw(uploader), " 100 ");
    const int waiter =
        send_raw(&spar, text_printf("GET %s?wait=1000 HTTP/1.1\r\nHost: localhost\r\n"
                                    "Content-Length: 1\r\nExpect: 100-continue\r\n\r\n",
                                    study));
    assert_contains(read_raw(waiter), " 100 ");
    assert_int_equal(write(waiter, " ", 1), 1);

    kill(spar.process.id, SIGTERM);
    assert_contains(read_raw(waiter), " 200 ");
    assert_int_equal(write(uploader, pack, strlen(pack)), strlen(pack));
    assert_contains(read_raw(uploader), " 200 ");
    assert_int_equal(process_end(&spar.process, 0), 0);
    close(uploader);
    close(waiter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_has_a_limit_however_it_is_sent),
        TEST_WITH_SERVICE(nesting_has_a_limit),
        cmocka_unit_test(half_sent_requests_hold_nobody_up_and_are_dropped),
        cmocka_unit_test(a_stalled_reader_holds_up_only_large_bodies),
        cmocka_unit_test(a_run_has_limits_on_what_it_gives),
        cmocka_unit_test(work_has_a_limit),
        cmocka_unit_test(the_queue_has_a_limit_and_a_vanished_clients_work_stops),
        cmocka_unit_test(streams_studies_and_live_fights_have_limits),
        TEST_WITH_SERVICE(many_streams_may_vanish_at_once),
        cmocka_unit_test(connections_have_a_limit),
        cmocka_unit_test(finishes_what_is_under_way_when_told_to_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
