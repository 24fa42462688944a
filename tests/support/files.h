/* Files for tests, which run from the repository's root. Every returned text lasts until the
 * test program exits. A failure fails the test. */
#pragma once

#include <stddef.h>

/* Formats a text as sprintf does. */
const char *text_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Makes an empty folder, which is removed at exit. */
const char *temp_folder(void);

/* Writes a file of that name in a folder of its own, and returns its path. */
const char *temp_file(const char *name, const char *text);

void file_write(const char *path, const void *bytes, size_t size);

/* Returns the file's contents with a NUL after them. `size` may be null. */
const char *file_read(const char *path, size_t *size);

/* Returns the path of a file of other people's data, under $SPAR_TEST_DATA or else
 * ../shared/data. When the file is absent, the test skips and says so. */
const char *outside_data(const char *name);
