/* Zstandard, for what is stored or sent to workers. */
#pragma once

#include "service/base/buffer.h"

#include <stdbool.h>

Buffer compress_text(const Buffer *text);
Buffer compress_json(const json_t *value);

/* For bytes that come in pieces. */
bool compressed_is_whole(const Buffer *packed);

/* Null `bytes`, or null, where they are damaged. */
Buffer decompress_text(const void *packed, size_t size);
json_t *decompress_json(const Buffer *packed);
