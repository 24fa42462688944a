/* What the importers' fuzz targets share. */
#pragma once

#include "api/import/import.h"
#include "api/pack/compile.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Whatever comes in must be a valid pack, and a failure must say why. */
static inline int fuzz_import(const char *name, const uint8_t *data, size_t size)
{
    const ImportOptions options = {.startup = size % 2 ? "first-active" : NULL};
    Import import = import_file(name, (const char *)data, size, &options);
    Problems problems = {0};
    if (import.pack ? !pack_check(import.pack, NULL, &problems) : !json_array_size(import.errors)) {
        json_dumpf(problems_json(&problems, SEVERITY_ERROR), stderr, 0);
        abort();
    }
    problems_free(&problems);
    import_free(&import);
    return 0;
}
