/* A study through a NATS cluster of three nodes, each of which stops in turn. */
#include "tests/service/support/cluster.h"

#include <nats/nats.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { NODES = 3, FIRST_ROUTE_PORT = 16222 };

/* The long time limit makes the chunks small, and so many. */
#ifdef SANITIZED
#define RUNS "8000"
#else
#define RUNS "40000"
#endif
#define STUDY "{'scenario': 'luck', 'runs': " RUNS ", 'overrides': {'/scenario/duration': 100000}}"

/* Nodes must know each other's ports before they start. A loopback address that follows from the
 * test's process id keeps those free. */
static void start_node(Broker *nodes, int index)
{
    const int id = getpid();
    const char *host = text_printf("127.%d.%d.%d", 1 + (id >> 16), id >> 8 & 255, id & 255);
    const char *routes = "";
    for (int i = 0; i < NODES; i++)
        routes = text_printf("%s'nats://%s:%d', ", routes, host, FIRST_ROUTE_PORT + i);
    broker_start(&nodes[index],
                 text_printf("server_name: n%d\ncluster { name: c, listen: '%s:%d', routes: [%s] }",
                             index, host, FIRST_ROUTE_PORT + index, routes));
}

/* Gives the node that leads the work queue, or -1 unless all three hold it. */
static int find_leader(jsCtx *jetstream)
{
    jsStreamInfoList *streams = NULL;
    int leader = -1;
    if (js_Streams(&streams, jetstream, NULL, NULL) == NATS_OK && streams->Count == 1) {
        const jsClusterInfo *cluster = streams->List[0]->Cluster;
        if (cluster && cluster->Leader && cluster->ReplicasLen == NODES - 1 &&
            cluster->Replicas[0]->Current && cluster->Replicas[1]->Current)
            leader = cluster->Leader[1] - '0';
    }
    jsStreamInfoList_Destroy(streams);
    return leader;
}

static int await_whole_cluster(const Broker *node)
{
    natsConnection *connection;
    jsCtx *jetstream;
    assert_int_equal(natsConnection_ConnectTo(&connection, node->url), NATS_OK);
    assert_int_equal(natsConnection_JetStream(&jetstream, connection, &(jsOptions){.Wait = 500}),
                     NATS_OK);
    int leader;
    const time_t deadline = time(NULL) + 120;
    while ((leader = find_leader(jetstream)) < 0 && time(NULL) < deadline)
        usleep(50000);
    jsCtx_Destroy(jetstream);
    natsConnection_Destroy(connection);
    assert_in_range(leader, 0, NODES - 1);
    return leader;
}

static void a_study_has_the_same_result_whichever_node_stops(void **state)
{
    (void)state;
    Broker nodes[NODES] = {0};
    for (int i = 0; i < NODES; i++)
        start_node(nodes, i);
    const Broker all = {.url = text_printf("%s,%s,%s", nodes[0].url, nodes[1].url, nodes[2].url)};
    Instance spar = {0}, alone = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--nats", all.url));
    instance_start(&alone, LIST_OF(TEST_PACK, "--threads", "1"));
    const char *reference = instance_begin_study(&alone, STUDY);
    Process worker = broker_add_worker(&all);
    const int leader = await_whole_cluster(&nodes[0]);
    const char *study = instance_begin_study(&spar, STUDY);
    instance_await_progress(&spar, study, 0);

    /* The worker stands still between the blows, so that the study outlasts them. */
    for (int turn = 0; turn < NODES; turn++) {
        const int victim = (leader + turn) % NODES;
        kill(worker.id, SIGSTOP);
        if (turn > 0) {
            start_node(nodes, (victim + NODES - 1) % NODES);
            await_whole_cluster(&nodes[victim]);
        }
        process_end(&nodes[victim].process, turn == 0 ? SIGKILL : SIGINT);
        const double runs = instance_await_progress(&spar, study, 0);
        kill(worker.id, SIGCONT);
        instance_await_progress(&spar, study, runs + 1000);
    }
    assert_same(instance_study_result(&spar, study), instance_study_result(&alone, reference));

    assert_int_equal(process_end(&worker, SIGTERM), 0);
    instance_stop(&spar);
    instance_stop(&alone);
    for (int turn = 0; turn < NODES - 1; turn++)
        process_end(&nodes[(leader + turn) % NODES].process, SIGKILL);
    nats_CloseAndWait(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_study_has_the_same_result_whichever_node_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
