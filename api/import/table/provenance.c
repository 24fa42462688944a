#include "api/import/table/provenance.h"

#include <string.h>

const char *startup_rule_name(bool first_active)
{
    return first_active ? "first-active" : "before-active";
}

Provenance provenance_of(const json_t *skill)
{
    const json_t *written = json_object_get(json_object_get(skill, "meta"), PROVENANCE_KEY);
    const char *rule = member_text(written, "startup");
    if (!rule)
        return (Provenance){0};
    Provenance provenance = {.exists = true,
                             .first_active = strcmp(rule, startup_rule_name(true)) == 0};
    FOR_EACH_ITEM (i, value, json_object_get(written, "fields"))
        for (MoveColumn column = 0; json_is_string(value) && column < COLUMN_COUNT; column++)
            provenance.fields[column] |= strcmp(json_string_value(value), column_name(column)) == 0;
    FOR_EACH_ITEM (i, value, json_object_get(written, "hits"))
        if (provenance.hit_count < HITS_MAX)
            provenance.hit_offsets[provenance.hit_count++] = (int32_t)json_integer_value(value);
    return provenance;
}

json_t *provenance_json(const Provenance *provenance)
{
    json_t *fields = json_array(), *hits = json_array();
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++)
        if (provenance->fields[column])
            json_array_append_new(fields, json_string(column_name(column)));
    for (int i = 0; i < provenance->hit_count; i++)
        json_array_append_new(hits, json_integer(provenance->hit_offsets[i]));
    return json_pack("{ss so so}", "startup", startup_rule_name(provenance->first_active), "fields",
                     fields, "hits", hits);
}
