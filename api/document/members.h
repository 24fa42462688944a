/* Short ways to the members of JSON that this module wrote, or has checked. */
#pragma once

#include <jansson.h>
#include <math.h>
#include <stdint.h>

static inline int64_t member_whole(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_real(value) ? (int64_t)json_real_value(value) : json_integer_value(value);
}

static inline double member_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* A share in percent, to one place. A half goes away from zero, which printf does not promise. */
static inline double percent_of(double share)
{
    return round(round(share * 1e9) / 1e6) / 10;
}

/* Null where it is no text. */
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
