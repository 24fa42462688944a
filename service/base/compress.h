/* Zstandard, for what is stored or sent to workers. Each frame that is written has a checksum. */
#pragma once

#include "service/base/buffer.h"

#include <stdbool.h>

Buffer compress_text(const Buffer *text);
Buffer compress_json(const json_t *value);

/* Tells whether bytes that arrive in pieces make a whole frame yet. */
bool compressed_is_whole(const Buffer *packed);

/* Damaged input gives a buffer with null `bytes`, or null JSON. */
Buffer decompress_text(const void *packed, size_t size);
json_t *decompress_json(const Buffer *packed);
