/* Clients that are slow, stall or vanish. */
#include "service/base/clock.h"
#include "tests/service/support/client.h"
#include "tests/service/support/raw.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static void await_status(const Instance *spar, const char *path, long status)
{
    for (int waited = 0; instance_call(spar, CALL("GET", path)).status != status;)
        wait_a_little(&waited, path);
}

static bool has_streams(const Instance *spar, int count)
{
    return strstr(instance_call(spar, CALL("GET", "/metrics")).body,
                  text_printf("\nspar_streams %d\n", count));
}

static void await_streams(const Instance *spar, int count)
{
    for (int waited = 0; !has_streams(spar, count);)
        wait_a_little(&waited, "streams to close");
}

static const char *half_a_request(int which)
{
    return which % 2 ? "GET /v1/ski" : text_printf("%s\r\n", raw_post_head("/v1/packs", 100000));
}

static void half_sent_requests_hold_nobody_up_and_are_dropped(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("stall_seconds=1");
    int stalled[50];
    for (int i = 0; i < 50; i++)
        stalled[i] = raw_send(&spar, half_a_request(i));
    EXPECT(201, &spar, "PUT", "/v1/buffs/x", "{}");
    for (int i = 0; i < 50; i++) {
        assert_string_equal(raw_read(stalled[i]), "");
        close(stalled[i]);
    }
    process_await(&spar.process, " POST /v1/packs dropped ");
    instance_stop(&spar);
}

static void a_trickle_does_not_keep_a_connection(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("stall_seconds=1");
    for (int i = 0; i < 2; i++) {
        const int slow = raw_send(&spar, half_a_request(i));
        for (int waited = 0; send(slow, "l", 1, MSG_NOSIGNAL) == 1 &&
                             poll(&(struct pollfd){slow, POLLIN, 0}, 1, 0) == 0;)
            wait_a_little(&waited, "a trickle to be dropped");
        assert_string_equal(raw_read(slow), "");
        close(slow);
    }
    instance_stop(&spar);
}

static void an_upload_or_a_wait_may_take_longer(void **state)
{
    (void)state;
    enum { PIECES = 50, PIECE_BYTES = 300000 };
    Instance spar = instance_with_limits("stall_seconds=3");
    const char *study = instance_begin_study(&spar, "{'scenario': 'luck', 'runs': 1000000000}");
    const int waiter = raw_send(&spar, raw_get(text_printf("%s?wait=5", study)));
    const int uploader = raw_send(
        &spar, text_printf("%s\r\n{}", raw_post_head("/v1/packs", 2 + (long)PIECES * PIECE_BYTES)));
    const char *piece = text_printf("%*s", PIECE_BYTES, "");
    for (int i = 0; i < PIECES; i++) {
        usleep(100000);
        assert_int_equal(send(uploader, piece, PIECE_BYTES, MSG_NOSIGNAL), PIECE_BYTES);
    }
    assert_contains(raw_read(uploader), " 200 ");
    assert_contains(raw_read(waiter), " 200 ");
    close(uploader);
    close(waiter);
    instance_stop(&spar);
}

static void a_stalled_client_gives_its_connection_to_a_newcomer(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("connections=2,stall_seconds=100000");
    Client *feed = client_open(&spar, "/v1/feed");
    const int stalled = raw_send(&spar, half_a_request(0));
    await_status(&spar, "/healthz", 200);
    assert_string_equal(raw_read(stalled), "");

    EXPECT(201, &spar, "PUT", "/v1/buffs/x", "{}");
    client_await(feed, "library");
    close(stalled);
    client_close(feed);
    instance_stop(&spar);
}

static void a_connection_past_the_limit_is_told_so(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("connections=1");
    Client *feed = client_open(&spar, "/v1/feed");
    EXPECT_BUSY("connections", &spar, "PUT", "/v1/buffs/x", "{}");
    const int silent = raw_send(&spar, "");
    assert_string_equal(raw_read(silent), "");
    close(silent);

    client_close(feed);
    await_status(&spar, "/v1/buffs/x", 404);
    instance_stop(&spar);
}

static void a_stalled_reader_gives_its_memory_to_another(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("transit_bytes=30000000,stall_seconds=100000");
    EXPECT(201, &spar, "PUT", "/v1/buffs/large", text_printf("{'meta': '%20000000s'}", ""));
    const int stalled = raw_send(&spar, raw_get("/v1/buffs/large"));
    assert_contains(raw_read(stalled), " 200 ");
    EXPECT(201, &spar, "PUT", "/v1/buffs/small", "{}");
    await_status(&spar, "/v1/buffs/large", 200);

    size_t received = 0;
    static char bytes[1 << 16];
    for (ssize_t size; (size = read(stalled, bytes, sizeof bytes)) > 0;)
        received += (size_t)size;
    assert_true(received < 19000000);
    close(stalled);
    instance_stop(&spar);
}

static void a_stream_is_dropped_only_if_its_client_stalls(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("stall_seconds=4");
    const char *stream = raw_handshake(
        text_printf("%s/stream?speed=max", instance_simulate(&spar, "{'scenario': 'standoff'}")));
    const int stalled = raw_send(&spar, stream), slow = raw_send(&spar, stream);
    const int vanished = raw_send(&spar, raw_handshake("/v1/feed"));
    assert_contains(raw_read(stalled), " 101 ");
    assert_contains(raw_read(vanished), " 101 ");

    /* It reads on, but never answers a ping. */
    static char bytes[1 << 13];
    const double until = clock_now() + 6;
    for (int waited = 0; clock_now() < until || !has_streams(&spar, 1);) {
        assert_true(read(slow, bytes, sizeof bytes) > 0);
        wait_a_little(&waited, "stalled streams to be dropped");
    }
    close(stalled);
    close(slow);
    close(vanished);
    instance_stop(&spar);
}

static void many_streams_may_vanish_at_once(void **state)
{
    enum { STREAMS = 400 };
    const char *head = raw_handshake(text_printf(
        "%s/stream?paused=true", instance_simulate(*state, "{'scenario': 'one_slash'}")));
    for (int round = 0; round < 4; round++) {
        int peers[STREAMS];
        for (int i = 0; i < STREAMS; i++)
            assert_contains(raw_read(peers[i] = raw_send(*state, head)), " 101 ");
        for (int i = 0; i < STREAMS; i++)
            close(peers[i]);
        await_streams(*state, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_sent_requests_hold_nobody_up_and_are_dropped),
        cmocka_unit_test(a_trickle_does_not_keep_a_connection),
        cmocka_unit_test(an_upload_or_a_wait_may_take_longer),
        cmocka_unit_test(a_stalled_client_gives_its_connection_to_a_newcomer),
        cmocka_unit_test(a_connection_past_the_limit_is_told_so),
        cmocka_unit_test(a_stalled_reader_gives_its_memory_to_another),
        cmocka_unit_test(a_stream_is_dropped_only_if_its_client_stalls),
        TEST_WITH_SERVICE(many_streams_may_vanish_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
