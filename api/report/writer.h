/* Writes JSON straight as text. A stream has a message for every tick, and building a tree of
 * values for each would cost many times more than sending it. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A zeroed Writer is empty and ready. The caller frees `bytes`, which has no closing NUL. */
typedef struct Writer {
    char *bytes;
    size_t size, capacity;
    bool failed; /* Memory has run out, or the work is stopped. */
} Writer;

bool writer_grow(Writer *writer, size_t more);

static inline void write_bytes(Writer *writer, const char *bytes, size_t size)
{
    if (writer->capacity - writer->size < size && !writer_grow(writer, size))
        return;
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

/* Each of these puts a comma first where one is due. `key` needs no escaping; it is null in an
 * array, at the top, and after write_key. */
void write_open(Writer *writer, const char *key, char bracket);
void write_text(Writer *writer, const char *key, const char *text); /* A null text writes null. */
void write_flag(Writer *writer, const char *key, bool flag);
void write_integer(Writer *writer, const char *key, int64_t value);

/* Writes `units` ÷ 10^`places`, without trailing zeros. */
void write_decimal(Writer *writer, const char *key, int64_t units, int places);

/* Writes a key that is a user's own text, and so may need escaping. */
void write_key(Writer *writer, const char *key);

void write_close(Writer *writer, char bracket);

/* Parses the text into a new value, and frees the text. */
json_t *writer_finish(Writer *writer);
