#include "api/document/pointer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_room(Pointer *pointer, size_t bytes)
{
    pointer->full = pointer->full || pointer->length + bytes >= POINTER_BYTES_MAX;
    return !pointer->full;
}

void pointer_add_key(Pointer *pointer, const char *key)
{
    if (!has_room(pointer, 1 + 2 * strlen(key)))
        return;
    char *end = pointer->text + pointer->length;
    *end++ = '/';
    for (; *key; key++) {
        if (*key == '~' || *key == '/') {
            *end++ = '~';
            *end++ = *key == '~' ? '0' : '1';
        } else {
            *end++ = *key;
        }
    }
    *end = '\0';
    pointer->length = (size_t)(end - pointer->text);
}

void pointer_add_index(Pointer *pointer, size_t index)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", index);
    pointer_add_key(pointer, digits);
}

void pointer_add_path(Pointer *pointer, const char *path)
{
    const size_t length = strlen(path);
    if (!has_room(pointer, length))
        return;
    memcpy(pointer->text + pointer->length, path, length + 1);
    pointer->length += length;
}

bool pointer_take_step(const char **path, char step[POINTER_BYTES_MAX])
{
    const char *at = *path;
    if (*at++ != '/')
        return false;
    size_t length = 0;
    for (; *at && *at != '/'; at++) {
        if (length + 1 == POINTER_BYTES_MAX || (*at == '~' && at[1] != '0' && at[1] != '1'))
            return false;
        if (*at == '~')
            step[length++] = *++at == '0' ? '~' : '/';
        else
            step[length++] = *at;
    }
    step[length] = '\0';
    *path = at;
    return true;
}

long pointer_index(const char *step)
{
    const size_t digits = strspn(step, "0123456789");
    if (digits == 0 || digits > 9 || step[digits] || (step[0] == '0' && digits > 1))
        return -1;
    return strtol(step, NULL, 10);
}

const char *pointer_below(const char *path, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (strncmp(path, prefix, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length;
}
