/* The files that are built into the program: the viewer, the OpenAPI document, the examples. */
#pragma once

#include <stddef.h>

typedef struct Asset {
    const char *path; /* From the repository's root: "web/dist/index.html", "build/openapi.json". */
    const char *bytes; /* Followed by a NUL that `size` does not count. */
    size_t size;
} Asset;

/* Ends with an entry whose path is null. */
extern const Asset ASSETS[];

/* Gives null when there is no such file. */
const Asset *asset_find(const char *path);

/* Gives a new array of the example packs that are built into the program. */
struct json_t *examples_load(void);
