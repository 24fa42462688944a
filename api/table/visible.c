#include "api/table/visible.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The C0 and C1 controls, Unicode's bidirectional controls, and its separators of lines. */
static bool is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) || character == 0x061C ||
           character == 0x200E || character == 0x200F ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static int length_of_character(unsigned char first)
{
    return first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
}

/* Gives -1 unless the bytes are one character in its shortest form. */
static int32_t decode(const unsigned char *bytes, int count)
{
    static const int32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return bytes[0];
    if (count == 1 || count != length_of_character(bytes[0]))
        return -1;
    int32_t character = bytes[0] & (0xFF >> count);
    for (int i = 1; i < count; i++)
        character = character << 6 | (bytes[i] & 0x3F);
    return character < least[count] || character > 0x10FFFF ? -1 : character;
}

static int release_held(VisibleFilter *filter, bool unchanged, char *out)
{
    const int count = filter->held_count;
    filter->held_count = 0;
    const int32_t character = decode(filter->held, count);
    if (character >= 0 && (unchanged || !is_control((uint32_t)character))) {
        memcpy(out, filter->held, (size_t)count);
        return count;
    }
    if (character >= 0)
        return snprintf(out, sizeof "\\u0000", "\\u%04x", (uint16_t)character);
    int length = 0;
    for (int i = 0; i < count; i++)
        length += snprintf(out + length, sizeof "\\x00", "\\x%02x", filter->held[i]);
    return length;
}

int visible_put(VisibleFilter *filter, unsigned char byte, char out[VISIBLE_BYTES_MAX])
{
    if (filter->held_count == 0 && byte >= ' ' && byte < 0x7F) {
        *out = (char)byte;
        return 1;
    }
    const bool is_layout = filter->keeps_layout && (byte == '\n' || byte == '\t');
    const bool continues = (byte & 0xC0) == 0x80 && filter->held[0] != '\r';
    int length = 0;
    if (filter->held_count > 0 && !continues)
        length = release_held(filter, is_layout && byte == '\n', out);
    filter->held[filter->held_count++] = byte;
    if (byte != '\r' && filter->held_count == length_of_character(filter->held[0]))
        length += release_held(filter, is_layout, out + length);
    return length;
}

json_t *visible_line(const char *text)
{
    char *line = malloc(strlen(text) * strlen("\\u0000") + VISIBLE_BYTES_MAX);
    if (!line)
        return NULL;
    VisibleFilter filter = {0};
    int64_t length = 0;
    for (; *text; text++)
        length += visible_put(&filter, (unsigned char)*text, line + length);
    if (filter.held_count > 0)
        length += release_held(&filter, false, line + length);
    json_t *value = json_stringn_nocheck(line, (size_t)length);
    free(line);
    return value;
}
