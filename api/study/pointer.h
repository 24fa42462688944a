/* JSON Pointers (RFC 6901). */
#pragma once

#include <jansson.h>

/* A new text: `pointer`, then a step to the member `key`. */
json_t *pointer_join(const char *pointer, const char *key);

/* The value that the first `steps` steps of a pointer lead to through objects, or null. */
json_t *pointer_follow(const json_t *root, const char *pointer, int steps);

/* What follows `prefix`, if the pointer leads there or on from there; otherwise null. */
const char *pointer_after(const char *pointer, const char *prefix);
