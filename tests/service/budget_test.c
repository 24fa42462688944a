/* Requests within their budgets of time and memory. */
#include "service/base/budget.h"
#include "service/store/store.h"
#include "tests/service/support/client.h"
#include "tests/service/support/costly.h"
#include "tests/service/support/folder.h"
#include "tests/service/support/raw.h"

#include <sys/resource.h>
#include <unistd.h>

enum { VALUES = 40000 };

static const CostlyRoute *find_row(const CostlyRoute *route, const char *operation)
{
    while (route->operation && strcmp(route->operation, operation) != 0)
        route++;
    if (!route->operation)
        fail_msg("tests/service/support/costly.c has no row for \"%s\"", operation);
    return route;
}

static const char *all_that_is_stored(const Instance *spar)
{
    const char *all = "";
    for (const char *const *list =
             LIST_OF("skills", "scenarios", "models", "simulations", "studies");
         *list; list++)
        all = text_printf("%s%s", all,
                          dumped(EXPECT(200, spar, "GET", text_printf("/v1/%s", *list))));
    return all;
}

static void every_route_of_the_openapi_document_stops_at_its_budget(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    costly_stock(&spar, VALUES);
    const char *before = all_that_is_stored(&spar);
    instance_stop(&spar);

    instance_start(&spar, LIST_OF("--limits", "work_bytes=150000"));
    const CostlyRoute *routes = costly_routes(VALUES);
    const char *path, *method;
    json_t *operations, *operation;
    json_t *paths = value_at(EXPECT(200, &spar, "GET", "/v1/openapi.json"), "paths");
    json_object_foreach (paths, path, operations) {
        json_object_foreach (operations, method, operation) {
            const CostlyRoute *route = find_row(routes, text_printf("%s %s", method, path));
            assert_true(!route->status || !value_at(operation, "requestBody"));
            if (!route->status)
                assert_has(instance_expect(413, &spar, costly_call(route), __FILE__, __LINE__),
                           "{'limit': 'work_bytes', 'maximum': 150000}");
        }
    }
    instance_stop(&spar);

    instance_start(&spar, NULL);
    assert_string_equal(all_that_is_stored(&spar), before);
    instance_stop(&spar);

    /* What is too large to read can still be deleted. SQLite itself needs some room for that. */
    instance_start(&spar, LIST_OF("--limits", "work_bytes=1000000"));
    for (const CostlyRoute *route = routes; route->operation; route++) {
        if (route->status == 101)
            client_close(client_open(&spar, route->path));
        else if (route->status)
            instance_expect(route->status, &spar, costly_call(route), __FILE__, __LINE__);
    }
    instance_stop(&spar);
}

static void a_deletion_in_steps_stops_when_its_time_is_up(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    instance_stop(&spar);
    /* The trigger makes each row as slow to delete as a large one is. */
    folder_run_sql(
        spar.data,
        "CREATE TRIGGER slow AFTER DELETE ON simulations BEGIN"
        " SELECT randomblob(100000); END;" COUNT_TO(
            100000) "INSERT INTO simulations SELECT n, FALSE, '{}', '', NULL FROM numbers");
    instance_start(&spar, LIST_OF("--limits", "work_seconds=1"));
    const json_t *refusal = EXPECT(413, &spar, "DELETE", "/v1/simulations?before=200000");
    assert_has(refusal, "{'limit': 'work_seconds'}");
    assert_contains(text_at(refusal, "detail"), "a part is done");
    EXPECT(404, &spar, "GET", "/v1/simulations/1");
    EXPECT(200, &spar, "GET", "/v1/simulations/100000");
    instance_stop(&spar);
}

static bool is_not_wanted(void *context)
{
    (void)context;
    return false;
}

static void a_query_that_gives_no_row_can_be_stopped(void **state)
{
    (void)state;
    Store *store = store_open(temp_folder());
    Budget budget = {.wanted = is_not_wanted};
    budget_enter(&budget);
    Transaction *transaction = store_read(store);
    transaction_run(transaction, COUNT_TO(1e18) "SELECT n FROM numbers WHERE n < 0", "");
    assert_int_equal(store_commit(transaction), STORE_STOPPED);
    assert_false(budget_leave(&budget));
    store_close(store);
}

static void memory_that_is_taken_without_asking_spends_the_budget(void **state)
{
    (void)state;
    Budget budget = {0};
    budget_enter(&budget);
    void *volatile taken = malloc((size_t)limit_value(LIMIT_WORK_BYTES) + 1);
    free(taken);
    assert_false(budget_leave(&budget));
    assert_int_equal(budget.met, LIMIT_WORK_BYTES);
    budget_enter(&budget);
    assert_true(budget_leave(&budget));
}

static void the_feed_keeps_no_large_message(void **state)
{
    const Instance *spar = *state;
    Client *feed = client_open(spar, "/v1/feed");
    client_await(feed, "hello");
    instance_simulate(
        spar,
        text_printf("{'scenario': %s, 'pack': {'characters': {'c': {'attributes': {'hp': 1}}}}}",
                    crowd_of(4000, "1")));
    assert_has(client_read(feed), "{'type': 'gap'}");
    instance_simulate(spar, "{'scenario': 'one_slash'}");
    assert_has(client_read(feed), "{'type': 'simulation'}");
    client_close(feed);
}

static int post(const Instance *spar, const char *path, const char *body)
{
    body = requoted(body);
    return raw_send(spar, text_printf("%s\r\n%s", raw_post_head(path, (long)strlen(body)), body));
}

static void time_runs_out_within_a_tick_and_within_frame_data(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("work_seconds=1");
    EXPECT_LIMIT("work_seconds", &spar, "POST", "/v1/simulations",
                 text_printf("{%s}", fight_of_one_long_tick()));
    EXPECT_LIMIT("work_seconds", &spar, "POST", "/v1/frame-data",
                 text_printf("{%s}", slow_skill()));
    assert_has(EXPECT(200, &spar, "GET", "/v1/simulations"), "{'total': 0}");
    instance_stop(&spar);
}

static void a_tick_stops_when_its_client_goes_or_the_service_stops(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("work_seconds=100000");
    const char *fight = text_printf("{%s}", fight_of_one_long_tick());
    const int leaver = post(&spar, "/v1/previews", fight);
    process_await_work(&spar.process, 0.2);
    close(leaver);
    process_await(&spar.process, "POST /v1/previews 503");

    const int stayer = post(&spar, "/v1/simulations", fight);
    process_await_work(&spar.process, 0.2);
    instance_stop(&spar);
    assert_contains(raw_read(stayer), " 503 ");
    close(stayer);
}

static void work_that_finds_memory_crowded_is_told_to_try_again(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("work_bytes=60000000,memory_bytes=70000000");
    /* Each live fight keeps a document of some 20 MB, and takes as much again while it starts. */
    const char *large = text_printf("{'live': true, 'scenario': 'standoff', 'overrides': "
                                    "{'/characters/knight/meta': [%s]}}",
                                    repeated("{}", 60000));
    Answer answer;
    int admitted = 0;
    while ((answer = instance_call(&spar, CALL("POST", "/v1/simulations", large))).status == 201)
        assert_in_range(++admitted, 1, 5);
    assert_busy(answer, "memory_bytes");
    assert_has(EXPECT(200, &spar, "GET", "/v1/simulations"),
               text_printf("{'total': %d}", admitted));
    instance_simulate(&spar, "{'scenario': 'one_slash'}");

    for (; admitted > 0; admitted--)
        EXPECT(204, &spar, "DELETE", text_printf("/v1/simulations/%d", admitted));
    for (int waited = 0;
         instance_call(&spar, CALL("POST", "/v1/simulations", large)).status != 201;)
        wait_a_little(&waited, "memory to come free");
    instance_stop(&spar);
}

/* With the default limits. A sanitizer takes more address space than any cap. */
static Instance start_under_cap(rlim_t megabytes)
{
#ifdef SANITIZED
    skip();
#endif
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, "--threads", "2"));
    const struct rlimit cap = {megabytes << 20, megabytes << 20};
    assert_int_equal(prlimit(spar.process.id, RLIMIT_DATA, &cap, NULL), 0);
    return spar;
}

static void what_is_too_large_is_refused_by_name_under_two_gibibytes(void **state)
{
    (void)state;
    Instance spar = start_under_cap(2048);
    EXPECT_LIMIT("work_bytes", &spar, "PUT", "/v1/skills/large",
                 text_printf("{'frames': 1, 'meta': [%s]}", repeated("{}", 11000000)));
    EXPECT_LIMIT("event_bytes", &spar, "POST", "/v1/simulations",
                 text_printf("{%s}", fight_of_loud_ticks(1 << 20)));
    const char *huge = text_printf("{%s}", fight_of_a_huge_world());
    EXPECT_LIMIT("work_bytes", &spar, "POST", "/v1/previews", huge);
    EXPECT_LIMIT("work_bytes", &spar, "POST", "/v1/simulations",
                 text_printf("{'live': true, %s", huge + 1));

    const json_t *study =
        EXPECT(200, &spar, "GET", text_printf("%s?wait=100", instance_begin_study(&spar, huge)));
    assert_has(study, "{'state': 'failed', 'result': null}");
    assert_contains(text_at(study, "error"), "work_bytes");
    instance_simulate(&spar, "{'scenario': 'one_slash'}");
    instance_stop(&spar);
}

static void memory_that_the_system_refuses_is_no_fault_of_the_request(void **state)
{
    (void)state;
    Instance spar = start_under_cap(200);
    EXPECT_BUSY("memory_bytes", &spar, "POST", "/v1/simulations",
                text_printf("{%s}", fight_of_loud_ticks(1 << 20)));
    EXPECT_BUSY("memory_bytes", &spar, "PUT", "/v1/skills/large",
                text_printf("{'frames': 1, 'meta': [%s]}", repeated("{}", 1500000)));
    instance_simulate(&spar, "{'scenario': 'one_slash'}");
    instance_stop(&spar);
}

int main(void)
{
    budgets_enforce();
    if (!limits_set("work_bytes=10000000"))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_of_the_openapi_document_stops_at_its_budget),
        cmocka_unit_test(a_deletion_in_steps_stops_when_its_time_is_up),
        cmocka_unit_test(a_query_that_gives_no_row_can_be_stopped),
        cmocka_unit_test(memory_that_is_taken_without_asking_spends_the_budget),
        TEST_WITH_SERVICE(the_feed_keeps_no_large_message),
        cmocka_unit_test(time_runs_out_within_a_tick_and_within_frame_data),
        cmocka_unit_test(a_tick_stops_when_its_client_goes_or_the_service_stops),
        cmocka_unit_test(work_that_finds_memory_crowded_is_told_to_try_again),
        cmocka_unit_test(what_is_too_large_is_refused_by_name_under_two_gibibytes),
        cmocka_unit_test(memory_that_the_system_refuses_is_no_fault_of_the_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
