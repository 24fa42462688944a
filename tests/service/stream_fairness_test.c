/* A costly stream holds up no other. */
#include "service/base/threads.h"
#include "tests/service/support/client.h"

#include <signal.h>

enum { CROWD = 150, COSTLY_MAX = 32 };

/* Everyone starts a skill on tick 0 that hits all others on each frame, for ten seconds. That
 * tick's forecast thus lands millions of hits. */
static const char *start_crowd(const Instance *spar)
{
    json_t *actors = kept(json_array()), *inputs = kept(json_array());
    for (int i = 0; i < CROWD; i++) {
        const char *id = text_printf("a%d", i);
        json_array_append_new(actors, json_pack("{ss ss s[iii]}", "id", id, "character", "knight",
                                                "position", i % 15 * 2, 0, i / 15 * 2));
        json_array_append_new(inputs,
                              json_pack("{si ss ss}", "tick", 0, "actor", id, "cast", "slash"));
    }
    return instance_simulate(
        spar,
        text_printf("{'live': true, 'scenario': {'actors': %s, 'inputs': %s}, 'overrides': {"
                    " '/skills/slash': {'frames': 300, 'timeline': [{'type': 'hit', 'from': 9,"
                    " 'to': 300, 'every': 1, 'shape': {'kind': 'sphere', 'radius': 50}}]}}}",
                    dumped(actors), dumped(inputs)));
}

static void others_are_served_while_costly_streams_fill_every_core(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK));
    const char *crowd = start_crowd(&spar);
    Client *player = client_watch(&spar, crowd, "paused=true");
    client_send(player, "{'type': 'step'}");
    assert_int_equal(count_at(client_read(player), "actors"), CROWD);

    const int count = threads_available() + 2 < COSTLY_MAX ? threads_available() + 2 : COSTLY_MAX;
    Client *costly[COSTLY_MAX];
    for (int i = 0; i < count; i++)
        costly[i] = client_watch(&spar, crowd, "watch=true&forecast=true");

    Client *feed = client_open(&spar, "/v1/feed");
    const char *small = instance_simulate(&spar, "{'scenario': 'one_slash'}");
    client_await(feed, "simulation");
    Client *viewer = client_watch(&spar, small, "speed=max");
    assert_int_equal(json_array_size(client_read_until(viewer, "end")), 121);
    client_send(player, "{'type': 'step'}");
    assert_has(client_read(player), "{'tick': 1}");

    /* What a killed service had sent can still be read. */
    process_end(&spar.process, SIGKILL);
    for (int i = 0; i < count; i++) {
        assert_null(client_read(costly[i]));
        client_close(costly[i]);
    }
    client_close(viewer);
    client_close(feed);
    client_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(others_are_served_while_costly_streams_fill_every_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
