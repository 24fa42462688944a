/* Files for tests, which run from the repository's root. What these return lasts until the test
 * program exits, and a failure fails the test. */
#pragma once

#include <stddef.h>

/* Like sprintf. */
const char *text_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A new, empty folder, which is removed at exit. */
const char *temp_folder(void);

/* The path of a new file of that name, in a folder of its own. */
const char *temp_file(const char *name, const char *text);

void file_write(const char *path, const void *bytes, size_t size);

/* The contents, with a NUL after them. `size` may be null. */
const char *file_read(const char *path, size_t *size);

/* The path of a file of other people's data, under $SPAR_TEST_DATA or else ../shared/data.
 * Skips the test, saying so, when it is absent. */
const char *outside_data(const char *name);
