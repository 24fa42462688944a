#include "api/pack/schema/schema.h"

#include "api/document/document.h"
#include "api/fields/schema.h"
#include "api/pack/library.h"
#include "api/pack/records/common.h"

#include <string.h>

#define HOME "#/$defs/"

Records pack_records(void)
{
    Records records = {0};
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        records_add(&records, pack_kinds[kind].record);
    return records;
}

static void amend_reference(const KindDescriptor *kind, json_t *value)
{
    if (kind->may_be_inline) {
        json_object_clear(value);
        json_object_update_new(
            value, json_pack("{s[o{ss+}]sbss}", "anyOf", json_loads(ID_SCHEMA, 0, NULL), "$ref",
                             HOME, kind->noun, "x-inline", true, "x-widget", "reference"));
    }
    json_object_set_new(value, "x-reference", json_string(kind->key));
}

static json_t *built_in_attribute_schemas(json_t *value)
{
    json_t *properties = json_object();
    for (int i = 0; i < ATTRIBUTE_BUILT_IN_COUNT; i++) {
        json_t *property = json_copy(value);
        json_object_set_new(property, "description", json_string(built_in_attributes[i].help));
        if (i != ATTRIBUTE_HP)
            json_object_set_new(property, "default", schema_number(built_in_attributes[i].value));
        json_object_set_new(properties, built_in_attributes[i].name, property);
    }
    return properties;
}

static void amend(const Field *field, json_t *property, json_t *value)
{
    const FieldType *type = field->type;
    if (type == &FIELD_REFERENCE)
        amend_reference(&pack_kinds[field->kind], value);
    if (field->form == AS_LIST &&
        (type == &FIELD_TAG || type == &FIELD_FILTER || type == &FIELD_BUTTON))
        json_object_set_new(property, "x-widget", json_string("tags"));
    if (field_is_by_state(field)) {
        json_t *states = json_array();
        for (Posture posture = 0; posture < POSTURE_COUNT; posture++)
            json_array_append_new(states, json_string(posture_name(posture)));
        json_object_set_new(property, "propertyNames", json_pack("{so}", "enum", states));
    }
    if (strcmp(field->name, "attributes") == 0) {
        json_object_set_new(property, "properties", built_in_attribute_schemas(value));
        if (field->needed)
            json_object_set_new(property, "required", json_pack("[s]", "hp"));
    }
}

json_t *schema_kind(Kind kind)
{
    const KindDescriptor *described = &pack_kinds[kind];
    SyntaxError error;
    return json_pack(
        "{ss ss ss so}", "noun", described->label ? described->label : described->noun, "purpose",
        described->purpose, "durations", described->durations == COUNTS_TICKS ? "ticks" : "frames",
        "starter",
        document_parse(described->starter, strlen(described->starter), DOCUMENT_YAML, &error));
}

void schema_add_to_openapi(json_t *schemas)
{
    json_t *keys = json_array(), *kinds = json_object();
    json_t *members =
        json_pack("{s{ss} s{ss}}", "format", "type", "integer", "$schema", "type", "string");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_array_append_new(keys, json_string(pack_kinds[kind].key));
        json_object_set_new(kinds, pack_kinds[kind].key, schema_kind(kind));
        json_object_set_new(members, pack_kinds[kind].key,
                            json_pack("{ss}", "$ref", "#/components/schemas/DefinitionsById"));
    }
    json_object_set_new(schemas, "Kind",
                        json_pack("{ss so so}", "type", "string", "enum", keys, "x-kinds", kinds));
    json_object_set_new(schemas, "Pack",
                        json_pack("{ss ss so}", "type", "object", "description",
                                  "Definitions by kind and id.", "properties", members));
}

json_t *schema_build(void)
{
    static const SchemaStyle style = {HOME, amend};
    json_t *definitions = json_object();
    const Records records = pack_records();
    for (int i = 0; i < records.count; i++)
        json_object_set_new(definitions, records.items[i]->name,
                            record_schema(records.items[i], &style));
    json_t *keys = json_pack("{s{ssss}s{siss}}", "$schema", "type", "string", "description",
                             "Where your editor finds this schema.", "format", "const", PACK_FORMAT,
                             "description", "The version of the pack format.");
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        json_object_set_new(keys, pack_kinds[kind].key,
                            json_pack("{ss ss so s{ss+} so}", "type", "object", "description",
                                      pack_kinds[kind].record->help, "propertyNames",
                                      json_loads(ID_SCHEMA, 0, NULL), "additionalProperties",
                                      "$ref", HOME, pack_kinds[kind].noun, "x-kind",
                                      schema_kind(kind)));
    return json_pack("{ss ss ss ss sb so so}", "$schema",
                     "https://json-schema.org/draft/2020-12/schema", "title", "Spar pack",
                     "description", "Maps ids to definitions, by kind.", "type", "object",
                     "additionalProperties", false, "properties", keys, "$defs", definitions);
}
