/* Training is a study like any other: on threads or workers, cancelled, resumed, and limited. */
#include "tests/service/support/cluster.h"

#include <signal.h>
#include <unistd.h>

#define LEARN                                                                                      \
    "'kind': 'learn', 'scenario': 'luck', 'runs': 8, 'overrides': {'/scenario/duration': 60}"
#define TINY "{" LEARN ", 'effort': 0.001}"
/* One stage of this takes many seconds. */
#define HUGE_EFFORT "{" LEARN ", 'effort': 100}"

static json_t *result_on(const char *threads)
{
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--threads", threads));
    json_t *result = instance_study_result(&spar, instance_begin_study(&spar, TINY));
    instance_stop(&spar);
    return result;
}

static int find_reference(void **state)
{
    *state = result_on("1");
    return count_at(*state, "pack.bots") == 4 ? 0 : -1;
}

static void two_threads_train_the_same_bots(void **state)
{
    assert_true(json_equal(result_on("2"), *state));
}

/* The worker stands still through the restart, so that the study cannot finish first. */
static void so_does_a_worker_whose_service_is_killed_on_the_way(void **state)
{
    Broker broker = {0};
    broker_start(&broker, "");
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--nats", broker.url));
    Process worker = broker_add_worker(&broker);
    process_await(&worker, "working for a service");
    kill(worker.id, SIGSTOP);
    const char *study = instance_begin_study(&spar, TINY);
    const json_t *before;
    for (int waited = 0;; wait_a_little(&waited, "a stage of training")) {
        before = EXPECT(200, &spar, "GET", study);
        if (value_at(before, "partial.training.curve.0"))
            break;
        kill(worker.id, SIGCONT);
        usleep(5000);
        kill(worker.id, SIGSTOP);
    }
    process_end(&spar.process, SIGKILL);
    instance_start(&spar, LIST_OF(TEST_PACK, "--nats", broker.url));
    assert_true(number_at(EXPECT(200, &spar, "GET", study), "partial.training.decisions") >=
                number_at(before, "partial.training.decisions"));
    kill(worker.id, SIGCONT);
    assert_true(json_equal(instance_study_result(&spar, study), *state));
    assert_int_equal(process_end(&worker, SIGTERM), 0);
    instance_stop(&spar);
    process_end(&broker.process, SIGKILL);
}

static void a_stage_outlasts_a_runs_limit_and_stops_when_cancelled(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--threads", "1", "--limits", "run_seconds=1"));
    const char *study = instance_begin_study(&spar, HUGE_EFFORT);
    process_await_work(&spar.process, 1.2);
    assert_has(EXPECT(200, &spar, "POST", text_printf("%s/cancel", study)),
               "{'state': 'cancelled', 'result': null}");
    const double cancelled = process_worked(&spar.process);
    for (double before = 0; process_worked(&spar.process) > before + 0.01; usleep(300000)) {
        before = process_worked(&spar.process);
        assert_true(before < cancelled + 1);
    }
    instance_stop(&spar);
}

static void training_that_needs_too_much_memory_fails_by_name(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("work_bytes=2000000");
    const char *study = instance_begin_study(&spar, TINY);
    const json_t *failed = EXPECT(200, &spar, "GET", text_printf("%s?wait=100", study));
    assert_has(failed, "{'state': 'failed'}");
    assert_contains(text_at(failed, "error"), "work_bytes");
    instance_stop(&spar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_train_the_same_bots),
        cmocka_unit_test(so_does_a_worker_whose_service_is_killed_on_the_way),
        cmocka_unit_test(a_stage_outlasts_a_runs_limit_and_stops_when_cancelled),
        cmocka_unit_test(training_that_needs_too_much_memory_fails_by_name),
    };
    return cmocka_run_group_tests(tests, find_reference, NULL);
}
