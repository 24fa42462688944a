#include "core/base/hash.h"
#include "tests/service/support/cluster.h"
#include "tests/support/program.h"

#include <nats/nats.h>
#include <signal.h>

/* Enough to last a second or two. The long time limit makes the chunks small, and so many. */
#ifdef SANITIZED
#define RUNS "8000"
#else
#define RUNS "40000"
#endif
#define STUDY "{'scenario': 'luck', 'runs': " RUNS ", 'overrides': {'/scenario/duration': 100000}}"

typedef struct Cluster {
    Broker broker;
    Instance spar;
} Cluster;

static void start_service(Cluster *cluster)
{
    instance_start(&cluster->spar, LIST_OF(TEST_PACK, "--nats", cluster->broker.url));
}

static Cluster start_cluster(const char *settings)
{
    Cluster cluster = {0};
    broker_start(&cluster.broker, settings);
    start_service(&cluster);
    return cluster;
}

static void stop_cluster(Cluster *cluster)
{
    instance_stop(&cluster->spar);
    process_end(&cluster->broker.process, SIGKILL);
}

static json_t *result_on_one_thread(const char *request)
{
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--threads", "1"));
    json_t *result = instance_study_result(&spar, instance_begin_study(&spar, request));
    instance_stop(&spar);
    return result;
}

static void signal_all(const Process *workers, int count, int signal)
{
    for (int i = 0; i < count; i++)
        kill(workers[i].id, signal);
}

static void survives_the_loss_of_a_worker_of_nats_and_of_the_service(void **state)
{
    (void)state;
    Cluster cluster = start_cluster("");
    Instance *spar = &cluster.spar;
    Process workers[3];
    for (int i = 0; i < 3; i++) {
        workers[i] = broker_add_worker(&cluster.broker);
        process_await(&workers[i], "working for a service");
    }
    const char *study = instance_begin_study(spar, STUDY);
    instance_await_progress(spar, study, 0);
    process_end(&workers[2], SIGKILL);

    /* The others stand still through each blow, so that the study cannot finish first. They then
     * report chunks that have been issued again. */
    signal_all(workers, 2, SIGSTOP);
    process_end(&cluster.broker.process, SIGKILL);
    broker_start(&cluster.broker, "");
    double runs = instance_await_progress(spar, study, 0);
    signal_all(workers, 2, SIGCONT);
    runs = instance_await_progress(spar, study, runs + 500);

    signal_all(workers, 2, SIGSTOP);
    process_end(&spar->process, SIGKILL);
    start_service(&cluster);
    assert_true(number_at(EXPECT(200, spar, "GET", study), "partial.runs") >= runs);
    signal_all(workers, 2, SIGCONT);

    assert_same(instance_study_result(spar, study), result_on_one_thread(STUDY));
    for (int i = 0; i < 2; i++)
        assert_int_equal(process_end(&workers[i], SIGTERM), 0);
    stop_cluster(&cluster);
}

static void waits_for_a_worker_and_takes_up_a_dead_ones_chunk(void **state)
{
    (void)state;
    Cluster cluster = start_cluster("");
    const char *study = instance_begin_study(&cluster.spar, STUDY);
    assert_has(EXPECT(200, &cluster.spar, "GET", study),
               "{'state': 'queued', 'waiting_for_worker': true}");

    Process first = broker_add_worker(&cluster.broker);
    instance_await_progress(&cluster.spar, study, 0);
    process_end(&first, SIGKILL);
    process_await(&cluster.spar.process, "has gone");
    assert_has(EXPECT(200, &cluster.spar, "GET", study), "{'waiting_for_worker': true}");

    Process second = broker_add_worker(&cluster.broker);
    assert_has(instance_study_result(&cluster.spar, study), "{'runs': " RUNS "}");
    assert_int_equal(process_end(&second, SIGTERM), 0);
    stop_cluster(&cluster);
}

static void sends_what_is_over_the_message_limit_in_pieces(void **state)
{
    (void)state;
    /* Ids that do not compress make the plan and each report several messages long. */
    const char *actors = "";
    for (uint64_t i = 0; i < 200; i++)
        actors = text_printf(
            "%s%s{'id': '%llx%llx', 'character': 'gambler', 'team': '%d', 'position': [%d, 0, 0]}",
            actors, i ? "," : "", (unsigned long long)hash_scramble(i + 1),
            (unsigned long long)hash_scramble(i + 1000), (int)i % 2, (int)i);
    const char *request =
        text_printf("{'runs': 6, 'scenario': {'duration': 90, 'actors': [%s]}}", actors);

    Cluster cluster = start_cluster("max_payload: 1024");
    Process worker = broker_add_worker(&cluster.broker);
    assert_same(instance_study_result(&cluster.spar, instance_begin_study(&cluster.spar, request)),
                result_on_one_thread(request));
    assert_int_equal(process_end(&worker, SIGTERM), 0);
    stop_cluster(&cluster);
}

/* The test plays the other version on each side. */
static void refuses_a_worker_with_other_rules(void **state)
{
    (void)state;
    Cluster cluster = start_cluster("");
    natsConnection *connection;
    natsMsg *message = NULL;
    assert_int_equal(natsConnection_ConnectTo(&connection, cluster.broker.url), NATS_OK);
    const char *hello = requoted("{'worker': 'old', 'rules': '0.9.0+0', 'threads': 4}");
    for (int waited = 0;
         natsConnection_RequestString(&message, connection, "spar.hello", hello, 1000) != NATS_OK;)
        wait_a_little(&waited, "an answer to hello");
    natsMsg_Destroy(message);
    process_await(&cluster.spar.process, "worker old is refused");
    assert_has(EXPECT(202, &cluster.spar, "POST", "/v1/studies", STUDY),
               "{'waiting_for_worker': true}");
    instance_stop(&cluster.spar);

    natsSubscription *hellos;
    assert_int_equal(natsConnection_SubscribeSync(&hellos, connection, "spar.hello"), NATS_OK);
    Process worker = broker_add_worker(&cluster.broker);
    assert_int_equal(natsSubscription_NextMsg(&message, hellos, 60000), NATS_OK);
    natsConnection_PublishString(connection, natsMsg_GetReply(message),
                                 requoted("{'rules': '9.0.0+0'}"));
    assert_contains(process_await(&worker, "refused: "), "9.0.0+0");
    assert_int_equal(process_end(&worker, 0), 1);

    natsMsg_Destroy(message);
    natsSubscription_Destroy(hellos);
    natsConnection_Destroy(connection);
    nats_CloseAndWait(0);
    process_end(&cluster.broker.process, SIGKILL);
}

static void says_that_nats_refuses_the_password(void **state)
{
    (void)state;
    Cluster cluster = {0};
    broker_start(&cluster.broker, "authorization { user: spar, password: first }");
    const char *url = text_printf("nats://spar:second@127.0.0.1:%s", cluster.broker.port);
    const Outcome refused = SPAR("worker", "--nats", url);
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "Authentication");
    assert_null(strstr(refused.err, "second"));

    cluster.broker.url = text_printf("nats://spar:first@127.0.0.1:%s", cluster.broker.port);
    start_service(&cluster);
    Process worker = broker_add_worker(&cluster.broker);
    process_await(&worker, "working for a service");
    process_end(&cluster.broker.process, SIGKILL);
    broker_start(&cluster.broker, "authorization { user: spar, password: second }");
    process_await(&cluster.spar.process, "refuses the credentials");
    assert_int_equal(process_end(&worker, 0), 1);
    EXPECT(202, &cluster.spar, "POST", "/v1/studies", STUDY);
    stop_cluster(&cluster);
}

static void may_start_before_nats(void **state)
{
    (void)state;
    Cluster cluster = {0};
    broker_start(&cluster.broker, ""); /* To find a port. */
    process_end(&cluster.broker.process, SIGKILL);
    Process worker = broker_add_worker(&cluster.broker);
    process_await(&worker, "no server answers");
    start_service(&cluster);
    const char *study = instance_begin_study(&cluster.spar, "{'scenario': 'luck', 'runs': 10}");
    broker_start(&cluster.broker, "");
    assert_has(instance_study_result(&cluster.spar, study), "{'runs': 10}");
    assert_int_equal(process_end(&worker, SIGTERM), 0);
    stop_cluster(&cluster);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_the_loss_of_a_worker_of_nats_and_of_the_service),
        cmocka_unit_test(waits_for_a_worker_and_takes_up_a_dead_ones_chunk),
        cmocka_unit_test(sends_what_is_over_the_message_limit_in_pieces),
        cmocka_unit_test(refuses_a_worker_with_other_rules),
        cmocka_unit_test(says_that_nats_refuses_the_password),
        cmocka_unit_test(may_start_before_nats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
