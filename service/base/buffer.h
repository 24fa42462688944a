/* A growable byte buffer, and ways to write JSON into one. */
#pragma once

#include "api/report/writer.h"

/* A zeroed Buffer is empty and ready. Once it has bytes, a NUL follows them. A buffer drops what
 * stopped work has no room for. */
typedef struct Buffer {
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);

/* Adds compact JSON in which every number reads back exactly. Numbers get 15 digits where that is
 * enough, so 0.1 prints as 0.1. */
void buffer_add_json(Buffer *buffer, const json_t *value);

/* Moves the writer's text to the end of the buffer. */
void buffer_add_written(Buffer *buffer, Writer *writer);

Buffer buffer_of_json(const json_t *value);

/* Opens a stdio stream that adds to the buffer. Close it before reading the buffer. */
FILE *buffer_open(Buffer *buffer);

/* Leaves the buffer empty and ready for reuse. */
void buffer_free(Buffer *buffer);
