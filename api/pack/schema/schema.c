/* The JSON Schema. docs/packs.md explains its x- annotations. */
#include "api/pack/schema/schema.h"

#include "api/fields/rows.h"

#include <string.h>

/* It takes over the value. */
static void set(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static json_t *member(json_t *object, const char *key, json_t *(*make)(void))
{
    if (!json_object_get(object, key))
        set(object, key, make());
    return json_object_get(object, key);
}

static json_t *number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *link_to(const char *name)
{
    return json_pack("{ss+}", "$ref", "#/$defs/", name);
}

static json_t *choice_names(const Field *field, unsigned which)
{
    json_t *names = json_array();
    for (int i = 0; i < field->choice_count; i++)
        if (which & VARIANT(i))
            json_array_append_new(names, json_string(field->choices[i].name));
    return names;
}

static json_t *name_schema(void)
{
    /* No look-ahead and only \x escapes, so that validators built on RE2 can read it. */
    return json_pack("{sssisisss{s[ss]}}", "type", "string", "minLength", 1, "maxLength",
                     ID_CHARACTERS_MAX, "pattern", "^[^/\\x00-\\x1f\\x7f-\\x9f]+$", "not", "enum",
                     ".", "..");
}

static json_t *with_widget(json_t *schema, const char *widget)
{
    set(schema, "x-widget", json_string(widget));
    return schema;
}

static json_t *ranged(const Field *field, json_t *type)
{
    json_t *schema = json_pack("{so}", "type", type);
    if (field_has_low(field))
        set(schema, field->above ? "exclusiveMinimum" : "minimum", number(field->low));
    if (field_has_high(field))
        set(schema, "maximum", number(field->high));
    return schema;
}

static json_t *computed(const Field *field, const char *widget)
{
    return with_widget(ranged(field, json_pack("[ss]", "number", "string")), widget);
}

static json_t *choice_schema(const Field *field)
{
    json_t *helps = json_object();
    for (int i = 0; i < field->choice_count; i++)
        set(helps, field->choices[i].name, json_string(field->choices[i].help));
    if (field->type == FIELD_CHOICE)
        return json_pack("{sssoso}", "type", "string", "enum", choice_names(field, ~0U),
                         "x-choices", helps);
    json_t *one = json_pack("{so}", "enum", choice_names(field, ~0U));
    return json_pack("{s[O{sssosi}]soss}", "anyOf", one, "type", "array", "items", one, "minItems",
                     field->fewest, "x-choices", helps, "x-widget", "flags");
}

static json_t *reference_schema(Kind kind)
{
    json_t *schema = kind == KIND_SKILLS || kind == KIND_BUFFS
                         ? name_schema()
                         : json_pack("{s[oo]sb}", "anyOf", name_schema(),
                                     link_to(pack_kinds[kind].noun), "x-inline", true);
    set(schema, "x-reference", json_string(pack_kinds[kind].key));
    return with_widget(schema, "reference");
}

/* One value, whatever the field's form. */
static json_t *value_schema(const Field *field)
{
    switch (field->type) {
    case FIELD_BOOLEAN:
        return json_pack("{ss}", "type", "boolean");
    case FIELD_WHOLE:
        return ranged(field, json_string("integer"));
    case FIELD_FPS:
        return ranged(field, json_string("number"));
    case FIELD_NUMBER:
        return computed(field, "constant");
    case FIELD_EXPRESSION:
        return computed(field, "expression");
    case FIELD_TICKS:
    case FIELD_DURATION:
        return computed(field, "duration");
    case FIELD_CONDITION:
        return with_widget(json_pack("{s[sss]}", "type", "boolean", "number", "string"),
                           "condition");
    case FIELD_VECTOR:
        return with_widget(json_pack("{sss{ss}sisi}", "type", "array", "items", "type", "number",
                                     "minItems", 3, "maxItems", 3),
                           "vector");
    case FIELD_CHOICE:
    case FIELD_FLAGS:
        return choice_schema(field);
    case FIELD_TEXT:
        return json_pack("{ss}", "type", "string");
    case FIELD_NOTE:
        return with_widget(json_pack("{ss}", "type", "string"), "multiline");
    case FIELD_TAG:
    case FIELD_FILTER:
        return with_widget(name_schema(), "tag");
    case FIELD_BUTTON:
    case FIELD_PRESS:
        return with_widget(name_schema(), "button");
    case FIELD_ATTRIBUTE:
        return with_widget(name_schema(), "attribute");
    case FIELD_RESOURCE:
        return with_widget(name_schema(), "resource");
    case FIELD_FRAME:
        return with_widget(json_pack("{s[ss]si}", "type", "integer", "string", "minimum", 1),
                           "frame");
    case FIELD_REFERENCE:
        return reference_schema(field->kind);
    case FIELD_RECORD:
        return link_to(field->record->name);
    case FIELD_ANY:
        return with_widget(json_object(), "json");
    case FIELD_SPECIAL:
        return json_loads(field->special->schema, 0, NULL);
    default:
        return name_schema();
    }
}

static json_t *built_in_attribute_schemas(const Field *field)
{
    json_t *properties = json_object();
    for (int i = 0; i < ATTRIBUTE_BUILT_IN_COUNT; i++) {
        json_t *property = value_schema(field);
        set(property, "description", json_string(built_in_attributes[i].help));
        if (i != ATTRIBUTE_HP)
            set(property, "default", number(built_in_attributes[i].value));
        set(properties, built_in_attributes[i].name, property);
    }
    return properties;
}

static json_t *map_schema(const Field *field)
{
    json_t *schema = json_pack("{sssoso}", "type", "object", "propertyNames", name_schema(),
                               "additionalProperties", value_schema(field));
    if (field->by_state) {
        json_t *states = json_array();
        for (MotionState state = 0; state < STATE_COUNT; state++)
            json_array_append_new(states, json_string(motion_state_names[state]));
        set(schema, "propertyNames", json_pack("{so}", "enum", states));
    }
    if (strcmp(field->name, "attributes") == 0) {
        set(schema, "properties", built_in_attribute_schemas(field));
        if (field->needed)
            set(schema, "required", json_pack("[s]", "hp"));
    }
    return with_widget(schema, "map");
}

static json_t *list_schema(const Field *field)
{
    json_t *schema = json_pack("{sssosi}", "type", "array", "items", value_schema(field),
                               "maxItems", field->most ? field->most : LIST_ITEMS_MAX);
    if (field->fewest)
        set(schema, "minItems", json_integer(field->fewest));
    const bool words =
        field->type == FIELD_TAG || field->type == FIELD_FILTER || field->type == FIELD_BUTTON;
    return words ? with_widget(schema, "tags") : schema;
}

static json_t *property_schema(const Row *row)
{
    const Field *field = row->field;
    json_t *schema = field->form == AS_LIST  ? list_schema(field)
                     : field->form == AS_MAP ? map_schema(field)
                                             : value_schema(field);
    set(schema, "description", json_string(field->help));
    if (field->fallback) {
        json_t *value = json_loads(field->fallback, JSON_DECODE_ANY, NULL);
        set(schema, "default", value ? value : json_string(field->fallback));
    }
    if (field->unit)
        set(schema, "x-unit", json_string(field->unit));
    if (*row->group)
        set(schema, "x-group", json_string(row->group));
    if (row->chooser && field->only)
        set(schema, "x-only",
            json_pack("{so}", row->chooser->name, choice_names(row->chooser, row_allowed(row))));
    return schema;
}

/* Holds of an object whose choice is among `which`, by its default too. */
static json_t *choice_is(const Field *chooser, unsigned which)
{
    json_t *test =
        json_pack("{s{s{so}}}", "properties", chooser->name, "enum", choice_names(chooser, which));
    if (!(which & VARIANT(field_choice(chooser, chooser->fallback))))
        set(test, "required", json_pack("[s]", chooser->name));
    return test;
}

static void add_conditions(json_t *schema, const Row *row)
{
    const Field *field = row->field;
    if (row->required)
        json_array_append_new(member(schema, "required", json_array), json_string(field->name));
    if (field->needs)
        set(member(schema, "dependentRequired", json_object), field->name,
            json_pack("[s]", field->needs));
    if (row->chooser && field->only)
        set(member(schema, "dependentSchemas", json_object), field->name,
            choice_is(row->chooser, row_allowed(row)));
    if (row->chooser && row_needed(row))
        json_array_append_new(member(schema, "allOf", json_array),
                              json_pack("{sos{s[s]}}", "if",
                                        choice_is(row->chooser, row_needed(row)), "then",
                                        "required", field->name));
}

/* One rule for the alternatives of each table. */
static void add_picks(json_t *schema, const Rows *rows)
{
    const Record *owner = NULL;
    json_t *alternatives = NULL;
    for (const Row *row = rows->items; row < rows->items + rows->count; row++) {
        if (row->field->pick == PICK_FREELY)
            continue;
        if (!alternatives || row->owner != owner) {
            owner = row->owner;
            alternatives = json_array();
            const char *rule = row->field->pick == PICK_EXACTLY_ONE ? "oneOf" : "anyOf";
            json_array_append_new(member(schema, "allOf", json_array),
                                  json_pack("{so}", rule, alternatives));
        }
        json_array_append_new(alternatives, json_pack("{s[s]}", "required", row->field->name));
    }
}

static json_t *object_schema(const Record *record, int type)
{
    const Rows rows = rows_of(record, type);
    json_t *schema = json_pack("{ss}", "type", "object");
    json_t *properties = member(schema, "properties", json_object);
    set(schema, "additionalProperties", json_false());
    for (const Row *row = rows.items; row < rows.items + rows.count; row++) {
        set(properties, row->field->name, property_schema(row));
        add_conditions(schema, row);
    }
    add_picks(schema, &rows);
    return schema;
}

static json_t *record_schema(const Record *record)
{
    json_t *schema = NULL;
    if (record->variety == VARIES_IN_TYPE) {
        const Field *chooser = &record->fields[0];
        schema = json_pack("{ssss}", "type", "object", "x-discriminator", chooser->name);
        for (int type = 0; type < chooser->choice_count; type++) {
            const Choice *choice = &chooser->choices[type];
            json_t *variant = object_schema(record, type);
            set(variant, "title", json_string(choice->name));
            set(variant, "description", json_string(choice->help));
            set(json_object_get(variant, "properties"), chooser->name,
                json_pack("{ssss}", "const", choice->name, "description", chooser->help));
            json_array_append_new(member(schema, "oneOf", json_array), variant);
        }
    } else {
        schema = object_schema(record, 0);
    }
    set(schema, "description", json_string(record->help));
    return schema;
}

json_t *schema_build(void)
{
    json_t *schema = json_pack(
        "{sssssssssbs{s{ssss}s{siss}}}", "$schema", "https://json-schema.org/draft/2020-12/schema",
        "title", "Spar pack", "description", "Maps ids to definitions, by kind.", "type", "object",
        "additionalProperties", false, "properties", "$schema", "type", "string", "description",
        "Where your editor finds this schema.", "format", "const", PACK_FORMAT, "description",
        "The version of the pack format.");
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        set(json_object_get(schema, "properties"), pack_kinds[kind].key,
            json_pack("{sssssoso}", "type", "object", "description", pack_kinds[kind].record->help,
                      "propertyNames", name_schema(), "additionalProperties",
                      link_to(pack_kinds[kind].noun)));
    const Records records = records_all();
    for (int i = 0; i < records.count; i++)
        set(member(schema, "$defs", json_object), records.items[i]->name,
            record_schema(records.items[i]));
    return schema;
}
