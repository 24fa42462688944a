/* Studies through NATS, against the service's own threads. */
#include "service/base/clock.h"
#include "tests/service/support/cluster.h"
#include "tests/support/bench.h"

#include <signal.h>

#define STUDY "{'scenario': 'duel', 'runs': 100000}"

static double study_seconds(const Instance *spar)
{
    const double start = clock_now();
    instance_study_result(spar, instance_begin_study(spar, STUDY));
    return clock_now() - start;
}

int main(void)
{
    Broker broker = {0};
    Instance local = {0}, remote = {0};
    broker_start(&broker, "");
    instance_start(&local, LIST_OF("--no-examples", BENCH_FIGHTS, "--threads", "2"));
    instance_start(&remote, LIST_OF("--no-examples", BENCH_FIGHTS, "--nats", broker.url));
    Process workers[] = {broker_add_worker(&broker), broker_add_worker(&broker)};
    process_await(&workers[0], "working for a service");
    process_await(&workers[1], "working for a service");

    double threads_best = INFINITY, workers_best = INFINITY;
    for (int i = 0; i < 3; i++) {
        threads_best = fmin(threads_best, study_seconds(&local));
        workers_best = fmin(workers_best, study_seconds(&remote));
    }
    bench_print("two workers' rate over two threads'", threads_best / workers_best, AT_LEAST, 0.9);

    const char *study = instance_begin_study(&remote, "{'scenario': 'duel', 'runs': 40000}");
    instance_await_progress(&remote, study, 0);
    process_end(&workers[0], SIGKILL);
    const double killed = clock_now();
    instance_study_result(&remote, study);
    bench_print("seconds from a worker's death to its short study's end", clock_now() - killed,
                AT_MOST, 15);

    process_end(&workers[1], SIGTERM);
    instance_stop(&local);
    instance_stop(&remote);
    process_end(&broker.process, SIGKILL);
    return 0;
}
