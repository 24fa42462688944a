#include "tests/service/support/cluster.h"

#include "tests/support/program.h"

#include <unistd.h>

void broker_start(Broker *broker, const char *settings)
{
    /* Debian's is not on every user's PATH. */
    const char *program =
        access("/usr/sbin/nats-server", X_OK) == 0 ? "/usr/sbin/nats-server" : "nats-server";
    broker->process = process_start(LIST_OF(program, "-js", "-a", "127.0.0.1", "-p",
                                            broker->port ? broker->port : "-1", "-sd",
                                            temp_folder(), "-c", temp_file("nats.conf", settings)),
                                    NULL);
    broker->port = process_await(&broker->process, "client connections on 127.0.0.1:");
    broker->url = text_printf("nats://127.0.0.1:%s", broker->port);
}

Process broker_add_worker(const Broker *broker)
{
    return process_start(LIST_OF(program_path(), "worker", "--threads", "1"),
                         LIST_OF(text_printf("SPAR_NATS=%s", broker->url)));
}
