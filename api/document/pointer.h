/* JSON Pointers (RFC 6901), in buffers of a fixed size. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { POINTER_BYTES_MAX = 4096 };

/* A zeroed Pointer leads to the whole document. */
typedef struct Pointer {
    char text[POINTER_BYTES_MAX];
    size_t length;
    bool full; /* A step did not fit, so the pointer leads to an ancestor of the value. */
} Pointer;

void pointer_add_key(Pointer *pointer, const char *key);
void pointer_add_index(Pointer *pointer, size_t index);
/* Adds steps that are escaped already. */
void pointer_add_path(Pointer *pointer, const char *path);

/* Unescapes the first step of `*path` into `step`, and moves on. False at the end, and where the
 * path is not a pointer: then `*path` is not empty. */
bool pointer_take_step(const char **path, char step[POINTER_BYTES_MAX]);

/* A step as an array's index, or -1. */
long pointer_index(const char *step);

/* What follows `prefix` in `path`, or null if the path does not lead through it. */
const char *pointer_below(const char *path, const char *prefix);
