#include "tests/support/fbx.h"

#include "tests/support/files.h"
#include "tests/support/test.h"

enum { DEPTH_MAX = 8, END_MARK_BYTES = 13 };

const char *text_replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    return text_printf("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

const char *fbx_with_vector(const char *text, const char *model, const char *property,
                            const char *numbers)
{
    const char *start = text_printf("\"Model::%s\", \"LimbNode\" {\n\t\tProperties70: {\n", model);
    return text_replaced(
        text, start,
        text_printf("%sP: \"%s\", \"Vector3D\", \"Vector\", \"\",%s\n", start, property, numbers));
}

typedef struct BinaryFbx {
    char *bytes;
    uint32_t size;
} BinaryFbx;

static void put(BinaryFbx *file, const void *bytes, size_t size)
{
    memcpy(file->bytes + file->size, bytes, size);
    file->size += (uint32_t)size;
}

#define PUT(file, Type, ...) put(file, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))

/* "Class::name" is written as the name, the bytes 0 and 1, and the class. */
static void put_text(BinaryFbx *file, const char *text, uint32_t length)
{
    const char *mark = memmem(text, length, "::", 2);
    PUT(file, char, 'S');
    PUT(file, uint32_t, length);
    if (mark) {
        put(file, mark + 2, (size_t)(text + length - mark - 2));
        PUT(file, char, 0, 1);
    }
    put(file, text, mark ? (size_t)(mark - text) : length);
}

/* A type in capitals is one number, and one in lower case an item of an array. */
static const char *put_number(BinaryFbx *file, char type, const char *at)
{
    char *end;
    const double number = strtod(at, &end);
    if (type == 'L' || type == 'l')
        PUT(file, int64_t, strtoll(at, NULL, 10));
    else if (type == 'I')
        PUT(file, int32_t, (int32_t)number);
    else if (type == 'D')
        PUT(file, double, number);
    else
        PUT(file, float, (float)number);
    return end;
}

static void put_array(BinaryFbx *file, const char *name, const char *at)
{
    const char type = strcmp(name, "KeyTime") == 0 ? 'l' : 'f';
    const uint32_t count = (uint32_t)strtol(at + 1, NULL, 10);
    PUT(file, char, type);
    PUT(file, uint32_t, count, 0, count * (type == 'l' ? 8 : 4));
    at = strstr(at, "a:") + 1;
    for (uint32_t i = 0; i < count; i++)
        at = put_number(file, type, at + 1);
}

static char number_type(const char *name, const char *line)
{
    if (strcmp(name, "P") != 0)
        return strcmp(name, "FBXVersion") == 0 ? 'I' : 'L';
    const char *type = strchr(line, ',') + strlen(", \"");
    return *type == 'K' ? 'L' : strchr("ieb", *type) ? 'I' : 'D';
}

/* Writes a line's node up to its children. Its header is where it ends, how many values it has,
 * and their size. */
static void put_node(BinaryFbx *file, const char *line)
{
    const char *name = text_printf("%.*s", (int)strcspn(line, ":"), line);
    uint32_t header[3] = {0};
    const uint32_t start = file->size;
    put(file, header, sizeof header);
    PUT(file, char, (char)strlen(name));
    put(file, name, strlen(name));
    const uint32_t values = file->size;
    for (const char *at = line + strlen(name) + 1; !strchr("{\n", *(at += strspn(at, ", ")));
         header[1]++) {
        if (*at == '*') {
            put_array(file, name, at);
            at = strchr(at, '{');
        } else if (*at == '"') {
            put_text(file, at + 1, (uint32_t)strcspn(at + 1, "\""));
            at = strchr(at + 1, '"') + 1;
        } else {
            PUT(file, char, number_type(name, line));
            at = put_number(file, number_type(name, line), at);
        }
    }
    header[0] = file->size;
    header[2] = file->size - values;
    memcpy(file->bytes + start, header, sizeof header);
}

const char *fbx_binary(const char *text, size_t *size)
{
    static const char END_MARK[END_MARK_BYTES];
    BinaryFbx file = {.bytes = (char *)text_printf("%*s", (int)(8 * strlen(text)), "")};
    put(&file, "Kaydara FBX Binary  \0\x1a", 23);
    PUT(&file, uint32_t, 7400);
    uint32_t open[DEPTH_MAX] = {0};
    int depth = 0;
    for (const char *line = text; *(line += strspn(line, "\t\n")); line = strchr(line, '\n')) {
        const uint32_t start = file.size;
        if (*line == '}') {
            assert_true(depth > 0);
            put(&file, END_MARK, sizeof END_MARK);
            memcpy(file.bytes + open[--depth], &file.size, sizeof file.size);
        } else if (*line != ';' && *line != 'a') {
            put_node(&file, line);
            if (strchr(line, '\n')[-1] == '{')
                open[depth++] = start;
        }
    }
    put(&file, END_MARK, sizeof END_MARK);
    *size = file.size;
    return file.bytes;
}
