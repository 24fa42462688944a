/* The ways to reach NATS, and what is said when it refuses. */
#include "tests/service/support/cluster.h"
#include "tests/support/program.h"

#include <signal.h>

#define SMALL_STUDY "{'scenario': 'luck', 'runs': 10}"
#define PASSWORD "authorization { user: spar, password: hunter2 }\n"

/* `more` is one further option, or null. */
static void assert_runs_a_study(const char *urls, const char *more)
{
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--nats", urls, more));
    Process worker = process_start(
        LIST_OF(program_path(), "worker", "--threads", "1", "--nats", urls, more), NULL);
    assert_has(instance_study_result(&spar, instance_begin_study(&spar, SMALL_STUDY)),
               "{'runs': 10}");
    kill(worker.id, SIGTERM);
    instance_stop(&spar);
    assert_int_equal(process_end(&worker, 0), 0);
}

static void assert_refused(const char *urls, const char *more, const char *reason)
{
    const Outcome outcome = SPAR("worker", "--nats", urls, more);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, reason);
    assert_null(strstr(outcome.err, "hunter2"));
}

static void await_broker_error(const Instance *spar, const char *study, const char *reason)
{
    for (int waited = 0; !strstr(dumped(EXPECT(200, spar, "GET", study)), reason);)
        wait_a_little(&waited, reason);
    assert_contains(text_at(EXPECT(200, spar, "GET", study), "broker_error"), reason);
}

/* Gives a port on which a broker of this test has listened, and none does now. */
static const char *deserted_port(void)
{
    Broker broker = {0};
    broker_start(&broker, "");
    process_end(&broker.process, SIGKILL);
    return broker.port;
}

static void takes_a_list_and_credentials_with_any_characters(void **state)
{
    (void)state;
    Broker broker = {0};
    broker_start(&broker, "authorization { user: 'a:b', password: 'p@/,:\"\\ %é' }");
    const char *credentials = "a%3Ab:p%40%2F%2c%3A%22%5C%20%25%C3%A9", *gone = deserted_port();
    assert_runs_a_study(text_printf("nats://%s@127.0.0.1:%s, nats://%s@127.0.0.1:%s", credentials,
                                    gone, credentials, broker.port),
                        NULL);
    process_end(&broker.process, SIGKILL);

    /* A password that needs no decoding may also be given as it is. */
    broker_start(&broker, "authorization { token: 'a@b/c,100%' }");
    assert_runs_a_study(text_printf("a@b/c,100%%@127.0.0.1:%s,127.0.0.1:%s", gone, broker.port),
                        NULL);
    process_end(&broker.process, SIGKILL);
}

static void a_mistake_never_shows_the_password(void **state)
{
    (void)state;
    const char *host = text_printf("127.0.0.1:%s", deserted_port());
    const char *url = text_printf("nats://spar:hunter2@%s", host);
    assert_refused(text_printf("wss://spar:hunter2@%s", host), NULL, "nats:// or tls://");
    assert_refused(text_printf("%s,nats://spar:other@%s", url, host), NULL, "different");
    assert_refused(text_printf("nats://spar:hunter2%%00@%s", host), NULL, "percent-encoded");
    assert_refused("nats://spar:hunter2@", NULL, "no host");
    assert_refused("nats://spar:hunter2", NULL, "cannot use --nats");

    const Outcome misplaced[] = {SPAR("worker", url), SPAR("worker", text_printf("--nat=%s", url)),
                                 SPAR("serve", url), SPAR(text_printf("--nats=%s", url))};
    for (size_t i = 0; i < sizeof misplaced / sizeof *misplaced; i++)
        assert_contains(misplaced[i].err, text_printf("nats://*@%s", host));
}

typedef struct Certificate {
    const char *option;   /* Makes Spar trust it. */
    const char *settings; /* Make a broker show it. */
} Certificate;

static Certificate make_certificate(const char *name)
{
    const char *key = temp_file("key.pem", ""), *certificate = temp_file("certificate.pem", "");
    const Outcome made = program_run(LIST_OF("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                                             "ec_paramgen_curve:P-256", "-nodes", "-keyout", key,
                                             "-out", certificate, "-days", "2", "-subj", "/CN=test",
                                             "-addext", text_printf("subjectAltName=%s", name)));
    assert_int_equal(made.status, 0);
    return (Certificate){text_printf("--nats-ca=%s", certificate),
                         text_printf(PASSWORD
                                     "tls { cert_file: '%s', key_file: '%s', timeout: 60 }",
                                     certificate, key)};
}

static void tls_is_verified(void **state)
{
    (void)state;
    const Certificate ours = make_certificate("IP:127.0.0.1");
    const Certificate misnamed = make_certificate("DNS:other.example");
    Broker broker = {0};
    broker_start(&broker, ours.settings);
    const char *url = text_printf("tls://spar:hunter2@127.0.0.1:%s", broker.port);
    assert_runs_a_study(url, ours.option);
    assert_refused(url, NULL, "self-signed certificate");
    assert_refused(url, misnamed.option, "self-signed certificate");
    assert_refused(url, "--nats-ca=README.md", "--nats-ca does not name");
    process_end(&broker.process, SIGKILL);

    broker_start(&broker, misnamed.settings);
    assert_refused(url, misnamed.option, "mismatch");
    process_end(&broker.process, SIGKILL);
}

static void tls_never_falls_back_to_plain_text(void **state)
{
    (void)state;
    const Certificate ours = make_certificate("IP:127.0.0.1");
    Broker broker = {0};
    broker_start(&broker, ours.settings);
    const char *url = text_printf("TLS://spar:hunter2@127.0.0.1:%s", broker.port);
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--nats", url, ours.option));
    process_end(&broker.process, SIGKILL);

    /* With `trace`, the broker logs each CONNECT, which is what carries the password. */
    broker_start(&broker, PASSWORD "trace: true");
    await_broker_error(&spar, instance_begin_study(&spar, SMALL_STUDY), "does not require TLS");
    assert_refused(url, NULL, "does not require TLS");
    assert_refused(broker.url, ours.option, "does not require TLS");
    assert_refused(text_printf("%s,%s", broker.url, url), NULL, "does not require TLS");
    instance_stop(&spar);
    assert_null(strstr(file_read(spar.process.log, NULL), "hunter2"));
    assert_null(strstr(file_read(broker.process.log, NULL), "CONNECT"));

    assert_refused(broker.url, NULL, "Authentication");
    process_await(&broker.process, "CONNECT");
    process_end(&broker.process, SIGKILL);
}

static void a_study_gives_the_reason_and_goes_on_once_it_is_gone(void **state)
{
    (void)state;
    static const char *const refusals[][2] = {
        {"accounts { A { jetstream { max_mem: 0 }, users: [{ user: u }] } }\nno_auth_user: u",
         "stream: insufficient memory resources"},
        {"jetstream { limits { max_ack_pending: 1000 } }",
         "consumer: consumer max ack pending exceeds system limit of 1000"},
        {"accounts { A { users: [{ user: u }] }, B { jetstream: true } }\nno_auth_user: u",
         "not enabled for account"},
    };
    Broker broker = {.port = deserted_port()};
    Instance spar = {0};
    instance_start(&spar,
                   LIST_OF(TEST_PACK, "--nats", text_printf("nats://127.0.0.1:%s", broker.port)));
    const char *study = instance_begin_study(&spar, SMALL_STUDY);
    await_broker_error(&spar, study, "no server answers");
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        broker_start(&broker, refusals[i][0]);
        await_broker_error(&spar, study, refusals[i][1]);
        process_end(&broker.process, SIGKILL);
    }

    broker_start(&broker, "");
    Process worker = broker_add_worker(&broker);
    assert_has(instance_study_result(&spar, study), "{'runs': 10}");
    assert_null(value_at(EXPECT(202, &spar, "POST", "/v1/studies", SMALL_STUDY), "broker_error"));
    assert_int_equal(process_end(&worker, SIGTERM), 0);
    instance_stop(&spar);
    process_end(&broker.process, SIGKILL);
}

int main(void)
{
    /* libnats 3.4 calls OpenSSL from its reading and its writing threads with no lock between. */
    setenv("TSAN_OPTIONS",
           text_printf("suppressions=%s", temp_file("tsan", "called_from_lib:libssl.so\n"
                                                            "called_from_lib:libcrypto.so\n")),
           true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_a_list_and_credentials_with_any_characters),
        cmocka_unit_test(a_mistake_never_shows_the_password),
        cmocka_unit_test(tls_is_verified),
        cmocka_unit_test(tls_never_falls_back_to_plain_text),
        cmocka_unit_test(a_study_gives_the_reason_and_goes_on_once_it_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
