#include "api/study/pointer.h"

#include <stdlib.h>
#include <string.h>

json_t *pointer_join(const char *pointer, const char *key)
{
    char *escaped = malloc(2 * strlen(key) + 1);
    if (!escaped)
        return NULL;
    char *end = escaped;
    for (; *key; key++) {
        if (*key == '~' || *key == '/') {
            *end++ = '~';
            *end++ = *key == '~' ? '0' : '1';
        } else {
            *end++ = *key;
        }
    }
    *end = '\0';
    json_t *joined = json_sprintf("%s/%s", pointer, escaped);
    free(escaped);
    return joined;
}

json_t *pointer_follow(const json_t *root, const char *pointer, int steps)
{
    char *key = malloc(strlen(pointer) + 1);
    json_t *value = NULL;
    for (; key && steps > 0 && *pointer == '/'; steps--) {
        char *end = key;
        for (pointer++; *pointer && *pointer != '/'; pointer++) {
            if (pointer[0] == '~' && pointer[1])
                *end++ = *++pointer == '0' ? '~' : '/';
            else
                *end++ = *pointer;
        }
        *end = '\0';
        root = value = json_object_get(root, key);
    }
    free(key);
    return steps == 0 ? value : NULL;
}

const char *pointer_after(const char *pointer, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (strncmp(pointer, prefix, length) != 0)
        return NULL;
    return pointer[length] == '\0' || pointer[length] == '/' ? pointer + length : NULL;
}
