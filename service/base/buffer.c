#include "service/base/buffer.h"

#include "api/document/members.h"
#include "service/base/memory.h"

#include <stdlib.h>
#include <string.h>

void buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
    const size_t needed = buffer->size + size + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer->capacity = needed + needed / 2 + 256;
        buffer->bytes = memory_check(realloc(buffer->bytes, buffer->capacity));
    }
    if (size)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

static int add_dumped(const char *bytes, size_t size, void *buffer)
{
    buffer_add(buffer, bytes, size);
    return 0;
}

// NOLINTNEXTLINE(misc-no-recursion): documents have a limit on their depth.
static bool fits_15_digits(const json_t *value)
{
    if (json_is_real(value)) {
        char text[32];
        snprintf(text, sizeof text, "%.15g", json_real_value(value));
        return strtod(text, NULL) == json_real_value(value);
    }
    FOR_EACH_ITEM (i, item, value)
        if (!fits_15_digits(item))
            return false;
    FOR_EACH_MEMBER (key, member, value)
        if (!fits_15_digits(member))
            return false;
    return true;
}

void buffer_add_json(Buffer *buffer, const json_t *value)
{
    const size_t precision = JSON_REAL_PRECISION(fits_15_digits(value) ? 15 : 17);
    json_dump_callback(value, add_dumped, buffer, JSON_COMPACT | JSON_ENCODE_ANY | precision);
}

void buffer_add_written(Buffer *buffer, Writer *writer)
{
    buffer_add(buffer, memory_check(writer->failed ? NULL : writer->bytes), writer->size);
    writer->size = 0;
}

Buffer buffer_of_json(const json_t *value)
{
    Buffer buffer = {0};
    buffer_add_json(&buffer, value);
    return buffer;
}

static ssize_t add_printed(void *buffer, const char *bytes, size_t size)
{
    buffer_add(buffer, bytes, size);
    return (ssize_t)size;
}

FILE *buffer_open(Buffer *buffer)
{
    return memory_check(fopencookie(buffer, "w", (cookie_io_functions_t){.write = add_printed}));
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
