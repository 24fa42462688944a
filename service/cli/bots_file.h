/* The file to which `spar learn --out` writes. Both functions print why they fail. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Whether bots could be written there. It leaves nothing behind. */
bool bots_file_check(const char *path);

/* Adds the bots, by id, to those that the file has. The file changes whole or not at all. */
bool bots_file_write(const char *path, const json_t *bots);
