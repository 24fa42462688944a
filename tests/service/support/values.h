/* JSON in tests. Texts have ' in place of ", and values last until the test program exits. */
#pragma once

#include "tests/support/files.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <stdbool.h>

const char *requoted(const char *text);
json_t *kept(json_t *value);
const char *dumped(const json_t *value);

/* By keys and indices with dots between, as in "result.actors.a.hp". Null if it is not there. */
json_t *value_at(const json_t *root, const char *path);

/* These fail the test if it is not there. */
const char *text_at(const json_t *root, const char *path);
double number_at(const json_t *root, const char *path);
int count_at(const json_t *root, const char *path); /* Of an array or an object. */

/* An object may have more members than `expected` lists, and 1 is 1.0. */
bool value_has(const json_t *actual, json_t *expected);
#define assert_has(actual, expected) assert_has_at((actual), (expected), __FILE__, __LINE__)
void assert_has_at(const json_t *actual, const char *expected, const char *file, int line);

#define assert_same(actual, expected) assert_string_equal(dumped(actual), dumped(expected))
