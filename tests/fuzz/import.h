/* What the importers' fuzz targets share. */
#pragma once

#include "api/import/import.h"
#include "api/pack/compile.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every other file is the input itself. */
static inline char *read_input(void *input, const char *name, size_t *size)
{
    const char *text = input;
    *size = strlen(text);
    return *name == 'x' ? NULL : strdup(text);
}

/* Whatever comes in must be a valid pack, and a failure must say why. */
static inline void fuzz_check(const Import *import)
{
    Problems problems = {0};
    if (import->pack ? !pack_check(import->pack, NULL, &problems)
                     : !json_array_size(import->errors)) {
        json_dumpf(problems_json(&problems, SEVERITY_ERROR), stderr, 0);
        abort();
    }
    problems_free(&problems);
}

/* The input's size chooses the options. */
static inline int fuzz_import(const char *name, const uint8_t *data, size_t size)
{
    static const char *const columns[] = {"damage=other", "on_hit="};
    char *text = strndup((const char *)data, size);
    const ImportOptions options = {.startup = size % 2 ? "first-active" : NULL,
                                   .fps = size % 5 == 1 ? "59.94" : NULL,
                                   .columns = columns,
                                   .column_count = size % 7 == 1 ? 2 : 0,
                                   .bones = (const char *[]){"hips"},
                                   .bone_count = size % 4 == 3 && strstr(name, ".gl"),
                                   .read_beside = size % 3 && text ? read_input : NULL,
                                   .context = text};
    Import import = import_file(name, (const char *)data, size, &options);
    fuzz_check(&import);
    import_free(&import);
    free(text);
    return 0;
}
