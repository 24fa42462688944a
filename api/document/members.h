/* Accessors and loops for JSON that Spar wrote itself, or has already checked. */
#pragma once

#include <jansson.h>
#include <math.h>
#include <stdint.h>

/* Jansson's loops, but each declares its own variables. A value of another type has no items and
 * no members. The outer `for` runs once, and only holds the first variable. */
#define FOR_EACH_ITEM(index, item, array)                                                          \
    for (size_t index = 0; index == 0; index = 1)                                                  \
        for (json_t * item; (item = json_array_get(array, index)); index++)
#define FOR_EACH_MEMBER(key, value, object)                                                        \
    for (const char *key = ""; key; key = NULL)                                                    \
        for (json_t * value, *whole_##key = (json_t *)(object); whole_##key; whole_##key = NULL)   \
            json_object_foreach (whole_##key, key, value)

/* The value at a path of keys with dots between them, such as "ticks.mean"; or null. */
json_t *member_at(const json_t *object, const char *path);

static inline int64_t member_whole(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_real(value) ? (int64_t)json_real_value(value) : json_integer_value(value);
}

static inline double member_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline double member_number_at(const json_t *object, const char *path)
{
    return json_number_value(member_at(object, path));
}

/* A share in percent, to one decimal. A half rounds away from zero, unlike in printf. */
static inline double percent_of(double share)
{
    return round(round(share * 1e9) / 1e6) / 10;
}

/* Null if the member is not a text. */
static inline const char *member_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* Shares a member, if `from` has it. */
static inline void member_copy(json_t *to, const json_t *from, const char *key)
{
    json_t *value = json_object_get(from, key);
    if (value)
        json_object_set(to, key, value);
}

/* A member that is an object, which is added if it is absent. */
static inline json_t *member_object(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* A new array of an object's keys, compared as bytes. */
json_t *members_sorted(const json_t *object);

/* A new array with a copy of each member, all of which are objects. Each copy has its key as the
 * member `name`. */
json_t *members_as_items(const json_t *object, const char *name);

/* A new copy of an object with more members. Takes over `more`. */
json_t *members_with(const json_t *object, json_t *more);

/* Sorts in place. `compare` is given two `json_t *const *`. */
void items_sort(json_t *array, int (*compare)(const void *, const void *));
int items_by_bytes(const void *a, const void *b); /* For texts. */

/* The place of the first item that equals `value`, or -1. */
int items_find(const json_t *array, const json_t *value);

/* A new text of an array's texts, with `separator` between them. */
json_t *items_join(const json_t *array, const char *separator);

/* A new text: a text itself, and any other value as JSON. */
json_t *value_text(const json_t *value);

/* A new text such as "hp = 500, cooldown = 2s". */
json_t *members_in_words(const json_t *object);
