#include "service/base/buffer.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "service/base/budget.h"
#include "service/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { UNASKED_BYTES_MAX = 256 << 10 };

static bool grow(Buffer *buffer, size_t needed)
{
    const size_t capacity = needed + needed / 2 + 256;
    if (capacity > UNASKED_BYTES_MAX && !work_allows(capacity - buffer->capacity))
        return false;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes && budget_is_spent())
        return false;
    *buffer = (Buffer){memory_check(bytes), buffer->size, capacity};
    return true;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
    const size_t needed = buffer->size + size + 1;
    if ((!buffer->bytes || needed > buffer->capacity) && !grow(buffer, needed)) {
        size = 0;
        if (!buffer->bytes)
            *buffer = (Buffer){memory_take(1, 1), 0, 1};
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
    return budget_is_spent() ? -1 : 0;
}

// NOLINTNEXTLINE(misc-no-recursion): documents have a limit on their depth.
static bool fits_15_digits(const json_t *value)
{
    if (json_is_real(value)) {
        if (work_stopped())
            return false;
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
    if (!budget_is_spent())
        buffer_add(buffer, memory_check(writer->failed ? NULL : writer->bytes), writer->size);
    writer->size = 0;
    writer->failed = false;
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
