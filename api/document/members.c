#include "api/document/members.h"

#include <stdlib.h>
#include <string.h>

json_t *member_at(const json_t *object, const char *path)
{
    const size_t length = strcspn(path, ".");
    json_t *value = json_object_getn(object, path, length);
    return path[length] ? member_at(value, path + length + 1) : value;
}

json_t *members_with(const json_t *object, json_t *more)
{
    json_t *copy = object ? json_copy((json_t *)object) : json_object();
    json_object_update_new(copy, more);
    return copy;
}

json_t *members_as_items(const json_t *object, const char *name)
{
    json_t *items = json_array();
    FOR_EACH_MEMBER (key, value, object)
        json_array_append_new(items, members_with(value, json_pack("{ss}", name, key)));
    return items;
}

int items_by_bytes(const void *a, const void *b)
{
    return strcmp(json_string_value(*(json_t *const *)a), json_string_value(*(json_t *const *)b));
}

json_t *members_sorted(const json_t *object)
{
    json_t *keys = json_array();
    FOR_EACH_MEMBER (key, value, object)
        json_array_append_new(keys, json_string(key));
    items_sort(keys, items_by_bytes);
    return keys;
}

void items_sort(json_t *array, int (*compare)(const void *, const void *))
{
    const size_t count = json_array_size(array);
    json_t **items = malloc((count + 1) * sizeof(json_t *));
    if (!items)
        return;
    for (size_t i = 0; i < count; i++)
        items[i] = json_incref(json_array_get(array, i));
    qsort(items, count, sizeof(json_t *), compare);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(array, i, items[i]);
    free(items);
}

int items_find(const json_t *array, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), value))
            return (int)i;
    return -1;
}

json_t *items_join(const json_t *array, const char *separator)
{
    json_t *joined = json_string("");
    for (size_t i = 0; joined && i < json_array_size(array); i++) {
        json_t *longer = json_sprintf("%s%s%s", json_string_value(joined), i ? separator : "",
                                      json_string_value(json_array_get(array, i)));
        json_decref(joined);
        joined = longer;
    }
    return joined;
}

json_t *value_text(const json_t *value)
{
    if (json_is_string(value))
        return json_incref((json_t *)value);
    char *dumped = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
    json_t *text = json_string(dumped ? dumped : "");
    free(dumped);
    return text;
}

json_t *members_in_words(const json_t *object)
{
    json_auto_t *parts = json_array();
    FOR_EACH_MEMBER (key, value, object) {
        json_auto_t *text = value_text(value);
        json_array_append_new(parts, json_sprintf("%s = %s", key, json_string_value(text)));
    }
    return items_join(parts, ", ");
}
