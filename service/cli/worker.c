#include "service/cluster/worker.h"
#include "service/base/limits.h"
#include "service/base/log_queue.h"
#include "service/base/process.h"
#include "service/cli/cli.h"

static const Usage usage = {
    "--nats URL [OPTION...]",
    "Runs studies' work for a service that has the same --nats, until it is stopped.\n"
    "The options are also the variables SPAR_NATS, SPAR_NATS_CA, SPAR_THREADS and SPAR_LIMITS.",
    "  spar worker --nats nats://127.0.0.1:4222\n",
    0,
    0,
};

int command_worker(int argc, const char **argv)
{
    static const char *nats, *nats_ca, *threads, **limits;
    static struct poptOption options[] = {
        {"nats", 0, POPT_ARG_STRING, &nats, 0, "NATS servers with JetStream", "URL,..."},
        NATS_CA_OPTION(nats_ca),
        THREADS_OPTION(threads),
        {"limits", 0, POPT_ARG_ARGV, &limits, 0, "Change the limits on time and memory",
         "NAME=N,..."},
        POPT_TABLEEND,
    };
    cli_parse(argc, argv, &usage, options);
    const NatsSettings settings = {cli_setting(nats, "SPAR_NATS", NULL),
                                   cli_setting(nats_ca, "SPAR_NATS_CA", NULL)};
    const int thread_count = cli_threads(cli_setting(threads, "SPAR_THREADS", NULL));
    if (!settings.urls)
        cli_bad_usage("--nats is missing");
    if (!limits_set(cli_list_setting(limits, "SPAR_LIMITS")))
        cli_bad_usage("--limits cannot be read");

    signals_hold();
    log_queue_start();
    NatsLink link;
    if (!link_open(&link, settings))
        return EXIT_BAD_INPUT;
    Worker *worker = worker_start(&link, thread_count);
    signals_await_stop();
    const bool accepted = worker_stop(worker);
    link_close(&link);
    return accepted ? EXIT_OK : EXIT_BAD_INPUT;
}
