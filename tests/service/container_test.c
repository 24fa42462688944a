/* The program as a container runs it: as PID 1, and under the image's health check. */
#include "tests/service/support/cluster.h"
#include "tests/service/support/raw.h"
#include "tests/support/program.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_signal_ends_any_command_as_the_first_process(void **state)
{
    (void)state;
    /* Each command waits to read a pack that never comes. */
    const char *pack = text_printf("%s/pack.yaml", temp_folder());
    assert_int_equal(mkfifo(pack, 0600), 0);
    static const char *const commands[] = {"run",    "balance",  "frames", "diff",
                                           "combos", "validate", "import", "serve"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *more = strcmp(commands[i], "diff") == 0     ? pack
                           : strcmp(commands[i], "combos") == 0 ? "--character=knight"
                                                                : NULL;
        Process process = process_start_first(LIST_OF(program_path(), commands[i], pack, more));
        int writer;
        for (int waited = 0; (writer = open(pack, O_WRONLY | O_NONBLOCK)) < 0;)
            wait_a_little(&waited, commands[i]);
        const int signal = i % 2 ? SIGTERM : SIGINT;
        assert_int_equal(process_end(&process, signal), 128 + signal);
        close(writer);
    }
}

static void a_second_signal_ends_the_service_as_the_first_process(void **state)
{
    (void)state;
    Instance spar = {.process = process_start_first(LIST_OF(program_path(), "serve", "--port=0",
                                                            "--data", temp_folder(), TEST_PACK))};
    spar.port = (int)strtol(process_await(&spar.process, "http://127.0.0.1:"), NULL, 10);
    /* The service waits for this request's body before it stops. */
    const int unfinished = raw_send(
        &spar, text_printf("%sExpect: 100-continue\r\n\r\n", raw_post_head("/v1/packs", 10)));
    assert_contains(raw_read(unfinished), "100 Continue");
    kill(spar.process.id, SIGTERM);
    process_await(&spar.process, "stopping");
    assert_int_equal(process_end(&spar.process, SIGTERM), 128 + SIGTERM);
    close(unfinished);
}

static int check_health(const Process *process)
{
    return program_run(LIST_OF("docker/healthcheck", text_printf("%d", process->id))).status;
}

static void the_health_check_asks_where_the_service_listens(void **state)
{
    (void)state;
    Instance first = {0};
    instance_start(&first, LIST_OF(TEST_PACK));
    const char *port = text_printf("%d", first.port);
    instance_stop(&first);

    const char *const *const ways[][2] = {
        {LIST_OF("--port", port), LIST_OF("SPAR_PORT=0")},
        {LIST_OF("--host=127.0.0.2", text_printf("--port=%s", port)), NULL},
        {LIST_OF("--host", "127.0.0.1"), LIST_OF(text_printf("SPAR_PORT=%s", port))},
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        Process service = process_start(
            LIST_OF(program_path(), "serve", "--data", first.data, ways[i][0][0], ways[i][0][1]),
            ways[i][1]);
        process_await(&service, "listening on");
        assert_int_equal(check_health(&service), 0);
        assert_int_equal(process_end(&service, SIGTERM), 0);
    }

    /* This one never gets as far as listening. */
    const char *pack = text_printf("%s/pack.yaml", temp_folder());
    assert_int_equal(mkfifo(pack, 0600), 0);
    Process stuck = process_start(LIST_OF(program_path(), "serve", "--port", port, pack), NULL);
    const int writer = open(pack, O_WRONLY);
    assert_int_equal(check_health(&stuck), 1);
    process_end(&stuck, SIGKILL);
    close(writer);
}

static void a_worker_is_healthy_while_it_reaches_nats(void **state)
{
    (void)state;
    Broker broker = {0};
    broker_start(&broker, "");
    Process worker = broker_add_worker(&broker);
    process_await(&worker, "waiting for a service");
    assert_int_equal(check_health(&worker), 0);
    process_end(&broker.process, SIGKILL);
    process_await(&worker, "the connection is lost");
    assert_int_equal(check_health(&worker), 1);
    assert_int_equal(process_end(&worker, SIGTERM), 0);
}

static void options_may_follow_arguments_whatever_the_environment(void **state)
{
    (void)state;
    const Outcome outcome =
        program_run(LIST_OF("env", "POSIXLY_CORRECT=1", "POSIX_ME_HARDER=1", program_path(), "run",
                            "tests/service/pack.yaml", "--scenario", "one_slash"));
    assert_string_equal(outcome.err, "");
    assert_int_equal(outcome.status, 0);
}

int main(void)
{
    /* A second signal ends the service before it has joined its threads. */
    setenv("TSAN_OPTIONS", "report_thread_leaks=0", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_ends_any_command_as_the_first_process),
        cmocka_unit_test(a_second_signal_ends_the_service_as_the_first_process),
        cmocka_unit_test(the_health_check_asks_where_the_service_listens),
        cmocka_unit_test(a_worker_is_healthy_while_it_reaches_nats),
        cmocka_unit_test(options_may_follow_arguments_whatever_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
