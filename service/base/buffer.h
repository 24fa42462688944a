/* Bytes that grow, and JSON as text. */
#pragma once

#include "api/report/writer.h"

/* A zeroed Buffer is empty and ready. Once it has bytes, a NUL follows them. */
typedef struct Buffer {
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);

/* Every number reads back exactly, and is as short as a person would write it where it can be. */
void buffer_add_json(Buffer *buffer, const json_t *value);

/* Adds what the writer has, and empties it. */
void buffer_add_written(Buffer *buffer, Writer *writer);

Buffer buffer_of_json(const json_t *value);

/* A stream that adds to the buffer, until it is closed. */
FILE *buffer_open(Buffer *buffer);

/* Leaves it empty and ready. */
void buffer_free(Buffer *buffer);
