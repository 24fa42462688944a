#include "api/report/writer.h"

#include "api/document/work.h"

#include <assert.h>
#include <stdlib.h>

/* Keys are short constants, so reserving this much for each is quicker than measuring it. */
enum { WRITER_KEY_MAX = 64 };

bool writer_grow(Writer *writer, size_t more)
{
    const size_t capacity = (writer->size + more) * 2 + 1024;
    char *bytes =
        work_allows(capacity - writer->capacity) ? realloc(writer->bytes, capacity) : NULL;
    writer->failed |= !bytes;
    if (bytes) {
        writer->bytes = bytes;
        writer->capacity = capacity;
    }
    return bytes;
}

/* Makes room for a value of `size` bytes, writes its key, and returns where the value goes. */
static char *begin_value(Writer *writer, const char *key, size_t size)
{
    size += WRITER_KEY_MAX + sizeof ",\"\":";
    if (writer->capacity - writer->size < size && !writer_grow(writer, size))
        return NULL;
    char *at = writer->bytes + writer->size;
    if (writer->size && at[-1] != '{' && at[-1] != '[' && at[-1] != ':')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        for (const char *end = key + WRITER_KEY_MAX; *key && key < end;)
            *at++ = *key++;
        assert(!*key);
        *at++ = '"';
        *at++ = ':';
    }
    return at;
}

static void end_value(Writer *writer, const char *end)
{
    writer->size = (size_t)(end - writer->bytes);
}

static void write_plain(Writer *writer, const char *key, const char *bytes, size_t size)
{
    char *at = begin_value(writer, key, size);
    if (at)
        end_value(writer, (char *)memcpy(at, bytes, size) + size);
}

void write_open(Writer *writer, const char *key, char bracket)
{
    write_plain(writer, key, &bracket, 1);
}

void write_close(Writer *writer, char bracket)
{
    write_bytes(writer, &bracket, 1);
}

static void write_escaped(Writer *writer, const char *key, const char *text)
{
    json_auto_t *value = json_string_nocheck(text);
    const size_t size = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY);
    char *at = begin_value(writer, key, size);
    if (at)
        end_value(writer, at + json_dumpb(value, at, size, JSON_ENCODE_ANY));
    writer->failed |= size == 0;
}

void write_text(Writer *writer, const char *key, const char *text)
{
    if (!text) {
        write_plain(writer, key, "null", strlen("null"));
        return;
    }
    size_t length = 0;
    while ((unsigned char)text[length] >= ' ' && text[length] != '"' && text[length] != '\\')
        length++;
    if (text[length]) {
        write_escaped(writer, key, text);
        return;
    }
    char *at = begin_value(writer, key, length + 2);
    if (at) {
        at[0] = at[length + 1] = '"';
        memcpy(at + 1, text, length);
        end_value(writer, at + length + 2);
    }
}

void write_key(Writer *writer, const char *key)
{
    write_text(writer, NULL, key);
    write_bytes(writer, ":", 1);
}

void write_flag(Writer *writer, const char *key, bool flag)
{
    const char *word = flag ? "true" : "false";
    write_plain(writer, key, word, strlen(word));
}

void write_decimal(Writer *writer, const char *key, int64_t units, int places)
{
    char digits[32];
    char *const end = digits + sizeof digits;
    char *at = end;
    uint64_t rest = units < 0 ? -(uint64_t)units : (uint64_t)units;
    for (; places > 0; places--, rest /= 10) {
        if (at != end || rest % 10)
            *--at = (char)('0' + rest % 10);
    }
    if (at != end)
        *--at = '.';
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (units < 0)
        *--at = '-';
    write_plain(writer, key, at, (size_t)(end - at));
}

void write_integer(Writer *writer, const char *key, int64_t value)
{
    write_decimal(writer, key, value, 0);
}

json_t *writer_finish(Writer *writer)
{
    json_t *value = writer->failed ? NULL : work_load(writer->bytes, writer->size, 0, NULL);
    free(writer->bytes);
    *writer = (Writer){0};
    return value;
}
