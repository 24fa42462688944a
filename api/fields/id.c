#include "api/fields/id.h"

#include <jansson.h>
#include <string.h>

bool id_has_stray_space(const char *id)
{
    static const char *const spaces[] = {" ", "\u00A0", "\u3000"};
    const size_t length = strlen(id);
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++) {
        const size_t size = strlen(spaces[i]);
        if (length >= size &&
            (memcmp(id, spaces[i], size) == 0 || memcmp(id + length - size, spaces[i], size) == 0))
            return true;
    }
    return false;
}

const char *id_fault(const char *id)
{
    if (!*id)
        return "an id cannot be empty";
    if (strcmp(id, ".") == 0 || strcmp(id, "..") == 0)
        return "an id cannot be \".\" or \"..\"";
    size_t characters = 0;
    bool ascii = true;
    for (const unsigned char *at = (const unsigned char *)id; *at; at++) {
        if (*at == '/')
            return "an id cannot hold \"/\"";
        if (*at < 0x20 || *at == 0x7F || (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0))
            return "an id cannot hold control characters";
        characters += (*at & 0xC0) != 0x80;
        ascii = ascii && *at < 0x80;
    }
    if (characters > ID_CHARACTERS_MAX)
        return "an id may have at most 128 characters";
    json_auto_t *text = ascii ? json_true() : json_string(id);
    return text ? NULL : "an id must be UTF-8";
}
