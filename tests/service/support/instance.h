/* The built program as a service, and requests to it through libcurl. */
#pragma once

#include "tests/service/support/process.h"
#include "tests/service/support/values.h"

typedef struct Instance {
    Process process;
    int port;
    const char *data;  /* A new folder, unless it is set before the start. */
    const char *token; /* Likewise set before. Requests carry it unless they have their own. */
} Instance;

#define LIST_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The library of tests/service/pack.yaml, and no other. */
#define TEST_PACK "--no-examples", "tests/service/pack.yaml"

/* On a free port. `options` may be null. */
void instance_start(Instance *instance, const char *const options[]);

/* Started with TEST_PACK and these --limits. */
Instance instance_with_limits(const char *limits);

/* With SIGTERM, after which it must exit with 0. */
void instance_stop(Instance *instance);

typedef struct Answer {
    long status; /* 0 if none came. */
    const char *headers, *body;
    size_t size;
    json_t *json; /* Null unless the body is JSON. */
} Answer;

typedef struct Call {
    const char *method, *path;
    const char *body; /* Null for none. */
    size_t size;      /* 0 for a text, which is requoted. */
    const char *const *headers;
} Call;

#define CALL(...) ((Call){.method = __VA_ARGS__})

Answer instance_call(const Instance *instance, Call call);

/* Gives the reply's JSON, and fails the test unless it has that status. */
#define EXPECT(status, instance, ...)                                                              \
    instance_expect((status), (instance), CALL(__VA_ARGS__), __FILE__, __LINE__)
json_t *instance_expect(long status, const Instance *instance, Call call, const char *file,
                        int line);

#define EXPECT_LIMIT(name, ...) assert_has(EXPECT(413, __VA_ARGS__), "{'limit': '" name "'}")

/* Expects 503 for a limit that passes, with the advice to try again. */
#define EXPECT_BUSY(name, instance, ...)                                                           \
    assert_busy(instance_call((instance), CALL(__VA_ARGS__)), (name))
void assert_busy(Answer answer, const char *limit);

/* Posts a simulation or a study, and gives its path. */
const char *instance_simulate(const Instance *instance, const char *request);
const char *instance_begin_study(const Instance *instance, const char *request);

/* Waits until a batch has had more than so many runs, and gives how many. */
double instance_await_progress(const Instance *instance, const char *path, double runs);

/* Waits until a study is done, and gives its result. */
json_t *instance_study_result(const Instance *instance, const char *path);

/* For cmocka: one service with TEST_PACK, as the state of a test or of a group. */
int instance_set_up(void **state);
int instance_tear_down(void **state);

#define TEST_WITH_SERVICE(test)                                                                    \
    cmocka_unit_test_setup_teardown(test, instance_set_up, instance_tear_down)
