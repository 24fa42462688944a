/* A file's bytes as UTF-8 text. */
#pragma once

#include "api/import/readers.h"

/* Converts from the encoding that the options name, into memory from malloc. Fails the import, and
 * gives null, if the bytes are not text in that encoding. */
char *text_decode(const Source *source, size_t *size);
