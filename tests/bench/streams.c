/* 200 viewers of a team fight in real time, each from a tick of its own, and one that stalls. */
#include "service/base/clock.h"
#include "tests/service/support/client.h"
#include "tests/support/bench.h"

#include <libwebsockets.h>

enum { VIEWERS = 200, TICKS = 480, TICK_RATE = 60, STAGGER_TICKS = 2 };

typedef struct Viewer {
    int messages;
    double first_tick_at;
} Viewer;

static struct {
    double worst_delay;
    int late, finished;
} seen;

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)in, (void)size;
    Viewer *viewer = user;
    assert_true(reason != LWS_CALLBACK_CLIENT_CONNECTION_ERROR);
    if (reason != LWS_CALLBACK_CLIENT_RECEIVE || !lws_is_final_fragment(wsi))
        return 0;
    const int tick = viewer->messages++ - 1; /* After the hello. */
    if (tick == 0)
        viewer->first_tick_at = clock_now();
    if (tick > 0 && tick <= TICKS) {
        const double delay = clock_now() - viewer->first_tick_at - (double)tick / TICK_RATE;
        seen.worst_delay = fmax(seen.worst_delay, delay);
        seen.late += delay > 1.0 / TICK_RATE;
        seen.finished += tick == TICKS;
    }
    return 0;
}

static void watch(const Instance *spar, const char *simulation)
{
    static const struct lws_protocols protocols[] = {
        {.name = "bench", .callback = on_event, .rx_buffer_size = 1 << 16}, {0}};
    static Viewer viewers[VIEWERS];
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN, .protocols = protocols, .uid = -1, .gid = -1});
    for (int i = 0; i < VIEWERS; i++) {
        lws_client_connect_via_info(&(struct lws_client_connect_info){
            .context = context,
            .address = "127.0.0.1",
            .host = "127.0.0.1",
            .port = spar->port,
            .path = text_printf("%s/stream?from=%d", simulation, i * STAGGER_TICKS),
            .userdata = &viewers[i]});
        while (viewers[i].messages == 0)
            lws_service(context, 0);
    }
    while (seen.finished < VIEWERS)
        lws_service(context, 0);
    lws_context_destroy(context);
}

int main(void)
{
    Instance spar = {0};
    instance_start(&spar, LIST_OF("--no-examples", BENCH_FIGHTS));
    const char *fight = instance_simulate(&spar, "{'scenario': 'teamfight'}");
    assert_true(number_at(EXPECT(200, &spar, "GET", fight), "result.ticks") >
                TICKS + VIEWERS * STAGGER_TICKS);
    const char *hour =
        instance_simulate(&spar, "{'scenario': {'duration': '3600s', 'actors': [{'id': 'a', "
                                 "'character': {'attributes': {'hp': 1}}}]}}");

    Client *stalled = client_watch(&spar, hour, "speed=max");
    const double before = process_megabytes(&spar.process, "VmRSS:");
    sleep(3);
    bench_print("MB grown for a viewer stalled before 50 MB of ticks",
                process_megabytes(&spar.process, "VmRSS:") - before, AT_MOST, 2);

    const double worked = process_worked(&spar.process), start = clock_now();
    watch(&spar, fight);
    bench_print("ticks over a tick late, of 96,000 to 200 viewers", seen.late, AT_MOST, 0);
    bench_print("ms by which the latest was late", seen.worst_delay * 1000, NO_BOUND, 0);
    bench_print("cores that the service used for them",
                (process_worked(&spar.process) - worked) / (clock_now() - start), NO_BOUND, 0);
    client_close(stalled);
    instance_stop(&spar);
    return 0;
}
