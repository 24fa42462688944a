#include "tests/service/support/client.h"
#include "tests/support/program.h"

#include <ctype.h>

static const char *filled_in(const char *path)
{
    const char *open = strchr(path, '{');
    for (; open; open = strchr(path, '{'))
        path = text_printf("%.*s%s%s", (int)(open - path), path, open[1] == 'k' ? "skills" : "1",
                           strchr(open, '}') + 1);
    return path;
}

static const char *in_capitals(const char *text)
{
    char *copy = (char *)text_printf("%s", text);
    for (char *at = copy; *at; at++)
        *at = (char)toupper(*at);
    return copy;
}

static void the_token_guards_every_route_that_has_data(void **state)
{
    (void)state;
    Instance spar = {.token = "open-sesame"};
    instance_start(&spar, LIST_OF(TEST_PACK));
    const char *const *none = LIST_OF("Authorization:");
    const json_t *document = EXPECT(200, &spar, "GET", "/v1/openapi.json", .headers = none);

    int open = 0;
    const char *path, *method;
    json_t *operations, *operation;
    json_object_foreach (value_at(document, "paths"), path, operations) {
        json_object_foreach (operations, method, operation) {
            const bool is_open = value_at(operation, "security");
            open += is_open;
            EXPECT(is_open ? 200 : 401, &spar, in_capitals(method), filled_in(path),
                   .headers = none);
        }
    }
    assert_int_equal(open, 3);
    assert_has(EXPECT(200, &spar, "GET", "/healthz", .headers = none), "{'token_required': true}");

    EXPECT(401, &spar, "GET", "/v1/skills", .headers = LIST_OF("Authorization: Bearer open-sesam"));
    EXPECT(401, &spar, "GET", "/v1/skills",
           .headers = LIST_OF("Authorization: Bearer open-sesame2"));
    EXPECT(401, &spar, "GET", "/v1/skills?access_token=open-sesame", .headers = none);
    EXPECT(401, &spar, "GET", "/v1/feed?access_token=x",
           .headers = LIST_OF("Authorization:", HANDSHAKE));
    EXPECT(200, &spar, "GET", "/v1/skills",
           .headers = LIST_OF("Authorization: bearer open-sesame"));
    Client *feed = client_open(&spar, "/v1/feed?access_token=open-sesame");
    assert_has(client_read(feed), "{'type': 'hello'}");
    client_close(feed);

    instance_stop(&spar);
    const char *log = file_read(spar.process.log, NULL);
    assert_contains(log, " GET /v1/feed 101 ");
    assert_null(strstr(log, "sesam"));
}

static void another_sites_page_gets_nothing(void **state)
{
    const Instance *spar = *state;
    const char *const foreign[] = {"Origin: http://other.example", "Origin: null",
                                   "Origin: http://127.0.0.1:1", "Host: rebound.example",
                                   "Host: localhost.rebound.example:80"};
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++) {
        EXPECT(403, spar, "POST", "/v1/packs", "{'buffs': {'x': {}}}",
               .headers = LIST_OF(foreign[i]));
        EXPECT(403, spar, "GET", "/v1/export", .headers = LIST_OF(foreign[i]));
        EXPECT(403, spar, "OPTIONS", "/v1/packs", .headers = LIST_OF(foreign[i]));
        EXPECT(403, spar, "GET", "/v1/feed", .headers = LIST_OF(foreign[i], HANDSHAKE));
    }
    EXPECT(403, spar, "GET", "/v1/export",
           .headers = LIST_OF("Host: rebound.example", "Origin: http://rebound.example"));
    EXPECT(404, spar, "GET", "/v1/buffs/x");

    EXPECT(201, spar, "PUT", "/v1/buffs/x", "{}",
           .headers = LIST_OF(text_printf("Origin: http://127.0.0.1:%d", spar->port)));
    EXPECT(200, spar, "GET", "/v1/export",
           .headers = LIST_OF("Host: localhost:80", "Origin: http://localhost:80"));
    EXPECT(200, spar, "GET", "/v1/export", .headers = LIST_OF("Host: [::1]:8080"));
}

static void an_allowed_origin_may_call_it_and_name_it(void **state)
{
    (void)state;
    Instance spar = {.token = "t"};
    instance_start(&spar,
                   LIST_OF("--allow-origin", "https://spar.example/, http://tools.example:3000"));
    const Answer preflight = instance_call(
        &spar, CALL("OPTIONS", "/v1/buffs/x",
                    .headers = LIST_OF("Authorization:", "Origin: http://tools.example:3000")));
    assert_int_equal(preflight.status, 204);
    assert_contains(preflight.headers, "Access-Control-Allow-Origin: http://tools.example:3000");
    assert_contains(preflight.headers, "If-Match");
    EXPECT(201, &spar, "PUT", "/v1/buffs/x", "{}",
           .headers = LIST_OF("Host: spar.example", "Origin: https://spar.example"));
    EXPECT(403, &spar, "GET", "/v1/buffs/x",
           .headers = LIST_OF("Origin: http://tools.example:30001"));
    instance_stop(&spar);
}

static void refuses_unsafe_or_unreadable_settings(void **state)
{
    const Instance *running = *state;
    const char *data = temp_folder();
    const Outcome open = SPAR("serve", "--host", "0.0.0.0", "--port", "0", "--data", data);
    assert_int_equal(open.status, 2);
    assert_contains(open.err, "--allow-no-token");
    assert_int_equal(SPAR("serve", "--allow-origin", "tools.example", "--data", data).status, 2);
    assert_contains(SPAR("serve", "--limits", "stream=1", "--data", data).err, "streams");

    const Outcome taken = SPAR("serve", "--port", text_printf("%d", running->port), "--data", data);
    assert_int_equal(taken.status, 1);
    assert_contains(taken.err, "in use");
    const Outcome bad = SPAR("serve", "--port", "0", "--data", data,
                             temp_file("bad.yaml", "skills:\n  a: {frames: no}\n"));
    assert_int_equal(bad.status, 1);
    assert_contains(bad.err, "bad.yaml:2:");
}

static void takes_its_settings_from_variables(void **state)
{
    (void)state;
    Instance spar = {.data = text_printf("%s/not/yet", temp_folder())};
    spar.process =
        process_start(LIST_OF(program_path(), "serve"),
                      LIST_OF("SPAR_PORT=0", "SPAR_HOST=127.0.0.2", "SPAR_NO_EXAMPLES=true",
                              text_printf("SPAR_DATA=%s", spar.data)));
    assert_string_not_equal(process_await(&spar.process, "listening on http://127.0.0.2:"), "8080");
    instance_stop(&spar);

    instance_start(&spar, NULL);
    assert_has(EXPECT(200, &spar, "GET", "/v1/skills"), "{'total': 0}");
    instance_stop(&spar);
}

static void counts_requests_by_route(void **state)
{
    EXPECT(200, *state, "GET", "/v1/skills/slash");
    EXPECT(200, *state, "GET", "/v1/skills/gamble");
    instance_simulate(*state, "{'scenario': 'luck'}");
    const char *metrics = instance_call(*state, CALL("GET", "/metrics")).body;
    assert_contains(metrics, "{method=\"GET\",route=\"/v1/{kind}/{id}\",status=\"200\"} 2\n");
    assert_contains(metrics, "_bucket{le=\"+Inf\"} 3\n");
    assert_contains(metrics, "\nspar_simulations 1\n");
}

static void its_metrics_pass_promtool(void **state)
{
    EXPECT(200, *state, "GET", "/v1/skills/slash");
    EXPECT(404, *state, "POST", "/nowhere");
    const char *metrics = temp_file("metrics", instance_call(*state, CALL("GET", "/metrics")).body);
    const char *check = "PATH=$PATH:build/tools promtool check metrics <\"$0\"";
    const Outcome outcome = program_run(LIST_OF("sh", "-c", check, metrics));
    assert_string_equal(outcome.err, "");
    assert_int_equal(outcome.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_token_guards_every_route_that_has_data),
        TEST_WITH_SERVICE(another_sites_page_gets_nothing),
        cmocka_unit_test(an_allowed_origin_may_call_it_and_name_it),
        TEST_WITH_SERVICE(refuses_unsafe_or_unreadable_settings),
        cmocka_unit_test(takes_its_settings_from_variables),
        TEST_WITH_SERVICE(counts_requests_by_route),
        TEST_WITH_SERVICE(its_metrics_pass_promtool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
