/* Studies and frame data inside the test's own process. Texts are YAML. What these give lasts until
 * the test program exits, and a failure fails the test. */
#pragma once

#include "api/study/study.h"
#include "tests/service/support/values.h"

/* The value of one line of YAML. */
json_t *flow(const char *text);

/* As value_at, but it must be there. */
json_t *found_at(const json_t *root, const char *path);

#define assert_json(value, text) assert_has((value), dumped(flow(text)))

json_t *plan_of(const char *pack, const char *request);
json_t *result_of_plan(const json_t *plan);
json_t *result_of(const char *pack, const char *request);

/* The errors for which the request is refused, each as a line "pointer: detail". */
const char *refusal_of(const char *pack, const char *request);

/* {"events", "result"} of a run request that needs no library. */
json_t *replay_of(const json_t *request);

/* Those of a replay's events that have all the members of `like`. */
json_t *events_like(const json_t *replay, const char *like);
