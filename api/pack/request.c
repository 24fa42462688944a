#include "api/pack/request.h"

static void read_json(Reader *reader, const Field *field, const Node *node, void *member)
{
    const bool is_id = field->type == &FIELD_ID_OR_DEFINITION && json_is_string(node->value);
    if (json_is_object(node->value) || is_id || field->type == &FIELD_PACK)
        *(const json_t **)member = node->value;
    else
        value_refuse(reader, node, field->type->words);
}

const FieldType FIELD_PACK = {"a pack", JSON({"$ref" : "#/components/schemas/Pack"}),
                              .read = read_json};
const FieldType FIELD_ID_OR_DEFINITION = {
    "an id or an object",
    JSON({"oneOf" : [ {"type" : "string"}, {"$ref" : "#/components/schemas/Definition"} ]}),
    .read = read_json};
const FieldType FIELD_VALUES_BY_POINTER = {"an object that maps JSON Pointers to values",
                                           JSON({"type" : "object", "additionalProperties" : true}),
                                           .read = read_json};
