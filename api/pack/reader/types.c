#include "api/pack/reader/types.h"

#include "api/pack/reader/definitions.h"
#include "api/pack/reader/names.h"

#include <string.h>

static int32_t index_of_attribute(Reader *reader, const Node *node, const char *name)
{
    fact_note(reader, FACT_MODIFIED, name);
    if (strcmp(name, "max_hp") == 0)
        FAIL(reader, node, "a modifier on \"hp\" changes the maximum; write \"hp\"");
    else if (fact_holds(reader, FACT_RESOURCE, name) && !fact_holds(reader, FACT_ATTRIBUTE, name))
        FAIL(
            reader, node,
            "\"%s\" is a resource; let its \"max\" or \"regen\" read an attribute, and modify that",
            name);
    else
        names_require(reader, node, 0, VARIANT(FACT_ATTRIBUTE), name, SEVERITY_WARNING);
    return names_index(reader, TABLE_ATTRIBUTES, node, name);
}

static int32_t index_of_resource(Reader *reader, const Node *node, const char *name)
{
    if (strcmp(name, "hp") == 0)
        FAIL(reader, node, "hp is not a resource; use a \"heal\" or a \"damage\" effect");
    else
        names_require(reader, node, 0, VARIANT(FACT_RESOURCE), name, SEVERITY_WARNING);
    return names_index(reader, TABLE_RESOURCES, node, name);
}

static int32_t index_of_name(Reader *reader, const FieldType *type, const Node *node,
                             const char *name)
{
    if (type == &FIELD_ATTRIBUTE)
        return index_of_attribute(reader, node, name);
    if (type == &FIELD_RESOURCE)
        return index_of_resource(reader, node, name);
    if (type == &FIELD_TAG || type == &FIELD_BUTTON)
        fact_note(reader, type == &FIELD_TAG ? FACT_TAG : FACT_BUTTON, name);
    if (type == &FIELD_FILTER)
        names_doubt(reader, node, 0, VARIANT(FACT_TAG), name, "nothing has the tag");
    if (type == &FIELD_PRESS && !pack_reader(reader)->live)
        names_doubt(reader, node, 0, VARIANT(FACT_BUTTON), name, "nothing answers to the button");
    const bool button = type == &FIELD_BUTTON || type == &FIELD_PRESS;
    return names_index(reader, button ? TABLE_BUTTONS : TABLE_SYMBOLS, node, name);
}

static void read_indexed(Reader *reader, const Field *field, const Node *node, void *member)
{
    const char *name = value_new_name(reader, node);
    if (name)
        *(int32_t *)member = index_of_name(reader, field->type, node, name);
}

static void preset_none(Reader *reader, const Field *field, void *member)
{
    (void)reader, (void)field;
    *(int32_t *)member = NONE;
}

static void read_fps(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)member;
    FIELD_NUMBER.read(reader, field, node, &scope_change(reader)->fps);
}

static void read_frame(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    const double frame = json_number_value(node->value);
    if (json_is_string(node->value) || (json_is_number(node->value) && frame == floor(frame)))
        *(const Node **)member = node;
    else
        value_refuse(reader, node, "a frame's number or a marker's name");
}

static void read_reference(Reader *reader, const Field *field, const Node *node, void *member)
{
    const void *definition = definition_refer(reader, field, node);
    memcpy(member, &definition, sizeof definition);
}

#define INDEXED ID_SCHEMA, read_indexed, .size = sizeof(int32_t)

const FieldType FIELD_SYMBOL = {"name", INDEXED, .preset = preset_none};
const FieldType FIELD_TAG = {"tag", INDEXED, .widget = "tag"};
const FieldType FIELD_FILTER = {"tag", INDEXED, .widget = "tag"};
const FieldType FIELD_BUTTON = {"button", INDEXED, .widget = "button", .preset = preset_none};
const FieldType FIELD_PRESS = {"button", INDEXED, .widget = "button"};
const FieldType FIELD_ATTRIBUTE = {"name", INDEXED, .widget = "attribute"};
const FieldType FIELD_RESOURCE = {"name", INDEXED, .widget = "resource"};
const FieldType FIELD_FPS = {"number", JSON({"type" : "number"}), .read = read_fps};
const FieldType FIELD_FRAME = {"frame", JSON({"type" : [ "integer", "string" ], "minimum" : 1}),
                               read_frame, "frame", .size = sizeof(Node *)};
const FieldType FIELD_REFERENCE = {"id", ID_SCHEMA, read_reference, "reference",
                                   .size = sizeof(void *)};
