#include "api/import/receipt.h"

#include <string.h>

Receipt receipt_of(const json_t *skill)
{
    const json_t *written = json_object_get(json_object_get(skill, "meta"), RECEIPT_KEY);
    const char *rule = json_string_value(json_object_get(written, "startup"));
    if (!rule)
        return (Receipt){0};
    Receipt receipt = {.exists = true, .first_active = strcmp(rule, startup_rule_name(true)) == 0};
    size_t i;
    const json_t *value;
    json_array_foreach (json_object_get(written, "fields"), i, value)
        for (Column column = 0; json_is_string(value) && column < COLUMN_COUNT; column++)
            receipt.fields[column] |= strcmp(json_string_value(value), column_name(column)) == 0;
    json_array_foreach (json_object_get(written, "hits"), i, value)
        if (receipt.hit_count < HITS_MAX)
            receipt.hit_offsets[receipt.hit_count++] = (int32_t)json_integer_value(value);
    return receipt;
}

json_t *receipt_json(const Receipt *receipt)
{
    json_t *fields = json_array(), *hits = json_array();
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (receipt->fields[column])
            json_array_append_new(fields, json_string(column_name(column)));
    for (int i = 0; i < receipt->hit_count; i++)
        json_array_append_new(hits, json_integer(receipt->hit_offsets[i]));
    return json_pack("{ss so so}", "startup", startup_rule_name(receipt->first_active), "fields",
                     fields, "hits", hits);
}
