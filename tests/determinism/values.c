/* Debian has no jansson for wasm32, so on every target the pack compiler runs on this stand-in for
 * jansson's values. It has no parser and frees nothing. */
#include <jansson.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Member {
    struct Member *next;
    json_t *value;
    char key[];
} Member;

typedef struct Value {
    json_t json;
    double real;
    json_int_t integer;
    char *text;
    Member *members;
    json_t **items;
    size_t size;
} Value;

static void *resized(void *memory, size_t size)
{
    memory = realloc(memory, size);
    if (!memory)
        abort();
    return memory;
}

/* jansson's own mark for a value whose references are not counted. */
#define UNCOUNTED(type)                                                                            \
    {                                                                                              \
        (type), (size_t)-1                                                                         \
    }

static json_t *made(Value value)
{
    return memcpy(resized(NULL, sizeof value), &value, sizeof value);
}

static Value *as(const json_t *json, json_type type)
{
    static Value nothing;
    nothing = (Value){0};
    return json && json->type == type ? (Value *)json : &nothing;
}

void json_delete(json_t *json)
{
    (void)json;
}

json_t *json_null(void)
{
    return made((Value){.json = UNCOUNTED(JSON_NULL)});
}

json_t *json_true(void)
{
    return made((Value){.json = UNCOUNTED(JSON_TRUE)});
}

json_t *json_false(void)
{
    return made((Value){.json = UNCOUNTED(JSON_FALSE)});
}

json_t *json_integer(json_int_t value)
{
    return made((Value){.json = UNCOUNTED(JSON_INTEGER), .integer = value});
}

json_t *json_real(double value)
{
    return made((Value){.json = UNCOUNTED(JSON_REAL), .real = value});
}

json_int_t json_integer_value(const json_t *integer)
{
    return as(integer, JSON_INTEGER)->integer;
}

double json_number_value(const json_t *json)
{
    return json_is_integer(json) ? (double)json_integer_value(json) : as(json, JSON_REAL)->real;
}

json_t *json_stringn(const char *value, size_t len)
{
    char *text = memcpy(resized(NULL, len + 1), value, len);
    text[len] = '\0';
    return made((Value){.json = UNCOUNTED(JSON_STRING), .text = text});
}

json_t *json_string(const char *value)
{
    return json_stringn(value, strlen(value));
}

const char *json_string_value(const json_t *string)
{
    return as(string, JSON_STRING)->text;
}

size_t json_string_length(const json_t *string)
{
    return json_is_string(string) ? strlen(json_string_value(string)) : 0;
}

json_t *json_sprintf(const char *fmt, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, fmt);
    vsnprintf(text, sizeof text, fmt, arguments);
    va_end(arguments);
    return json_string(text);
}

json_t *json_array(void)
{
    return made((Value){.json = UNCOUNTED(JSON_ARRAY)});
}

size_t json_array_size(const json_t *array)
{
    return as(array, JSON_ARRAY)->size;
}

json_t *json_array_get(const json_t *array, size_t index)
{
    return index < json_array_size(array) ? ((Value *)array)->items[index] : NULL;
}

int json_array_append_new(json_t *array, json_t *value)
{
    Value *list = as(array, JSON_ARRAY);
    list->items = resized(list->items, (list->size + 1) * sizeof(json_t *));
    list->items[list->size++] = value;
    return 0;
}

json_t *json_object(void)
{
    return made((Value){.json = UNCOUNTED(JSON_OBJECT)});
}

size_t json_object_size(const json_t *object)
{
    return as(object, JSON_OBJECT)->size;
}

static Member **place_of(const json_t *object, const char *key)
{
    Member **place = &as(object, JSON_OBJECT)->members;
    while (*place && strcmp((*place)->key, key) != 0)
        place = &(*place)->next;
    return place;
}

json_t *json_object_get(const json_t *object, const char *key)
{
    return key ? json_object_iter_value(*place_of(object, key)) : NULL;
}

int json_object_set_new(json_t *object, const char *key, json_t *value)
{
    if (!json_is_object(object) || !key || !value)
        return -1;
    Member **place = place_of(object, key);
    if (!*place) {
        *place = resized(NULL, sizeof **place + strlen(key) + 1);
        (*place)->next = NULL;
        memcpy((*place)->key, key, strlen(key) + 1);
        ((Value *)object)->size++;
    }
    (*place)->value = value;
    return 0;
}

int json_object_set_new_nocheck(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value);
}

int json_object_clear(json_t *object)
{
    *as(object, JSON_OBJECT) = (Value){.json = UNCOUNTED(JSON_OBJECT)};
    return 0;
}

void *json_object_iter(json_t *object)
{
    return as(object, JSON_OBJECT)->members;
}

void *json_object_iter_next(json_t *object, void *iter)
{
    (void)object;
    return iter ? ((Member *)iter)->next : NULL;
}

const char *json_object_iter_key(void *iter)
{
    return iter ? ((Member *)iter)->key : NULL;
}

json_t *json_object_iter_value(void *iter)
{
    return iter ? ((Member *)iter)->value : NULL;
}

void *json_object_key_to_iter(const char *key)
{
    return key ? (char *)key - offsetof(Member, key) : NULL;
}

/* The compiler calls this only when it is asked for a skill's layout, which no fight needs. */
json_t *json_pack(const char *fmt, ...)
{
    (void)fmt;
    abort();
}
