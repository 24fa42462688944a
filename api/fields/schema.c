#include "api/fields/schema.h"

#include "api/fields/id.h"

#include <assert.h>

/* Takes over the value. */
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

json_t *schema_number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *choice_names(const Field *field, unsigned which)
{
    json_t *names = json_array();
    for (int i = 0; i < field->choice_count; i++)
        if (which & VARIANT(i))
            json_array_append_new(names, json_string(field->choices[i].name));
    return names;
}

static json_t *choice_schema(const Field *field)
{
    json_t *helps = json_object();
    for (int i = 0; i < field->choice_count; i++)
        set(helps, field->choices[i].name, json_string(field->choices[i].help));
    if (field->type == &FIELD_CHOICE)
        return json_pack("{sssoso}", "type", "string", "enum", choice_names(field, ~0U),
                         "x-choices", helps);
    json_t *one = json_pack("{so}", "enum", choice_names(field, ~0U));
    return json_pack("{s[O{sssosi}]so}", "anyOf", one, "type", "array", "items", one, "minItems",
                     field->fewest, "x-choices", helps);
}

/* One value, whatever the field's form. */
static json_t *value_schema(const Field *field, const SchemaStyle *style)
{
    const FieldType *type = field->type;
    if (type == &FIELD_RECORD)
        return field->record->name ? json_pack("{ss+}", "$ref", style->home, field->record->name)
                                   : record_schema(field->record, style);
    assert(type->schema || field->choices);
    json_t *schema = type->schema ? json_loads(type->schema, 0, NULL) : choice_schema(field);
    if (field->high != 0 || type->is_duration)
        set(schema, field->above ? "exclusiveMinimum" : "minimum", schema_number(field->low));
    if (field_has_high(field))
        set(schema, "maximum", schema_number(field->high));
    if (type->widget)
        set(schema, "x-widget", json_string(type->widget));
    return schema;
}

static json_t *property_schema(const FieldRow *row, const SchemaStyle *style)
{
    const Field *field = row->field;
    json_t *value = value_schema(field, style), *schema = value;
    if (field->form == AS_LIST)
        schema = json_pack("{sssosiso*}", "type", "array", "items", value, "maxItems",
                           field->most ? field->most : LIST_ITEMS_MAX, "minItems",
                           field->fewest ? json_integer(field->fewest) : NULL);
    if (field->of_lists)
        schema = json_pack("{sssosisi}", "type", "array", "items", value, "maxItems",
                           LIST_ITEMS_MAX, "minItems", 1);
    if (field->form == AS_MAP)
        schema = json_pack("{sssososs}", "type", "object", "propertyNames",
                           json_loads(ID_SCHEMA, 0, NULL), "additionalProperties", schema,
                           "x-widget", "map");
    if (style->amend && schema)
        style->amend(field, schema, value);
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

/* A schema that matches an object whose choice, given or by default, is among `which`. */
static json_t *choice_is(const Field *chooser, unsigned which)
{
    json_t *test =
        json_pack("{s{s{so}}}", "properties", chooser->name, "enum", choice_names(chooser, which));
    if (!(which & VARIANT(field_choice(chooser, chooser->fallback))))
        set(test, "required", json_pack("[s]", chooser->name));
    return test;
}

static void add_conditions(json_t *schema, const FieldRow *row)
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
static void add_picks(json_t *schema, const FieldRows *rows)
{
    const Record *owner = NULL;
    json_t *alternatives = NULL;
    for (const FieldRow *row = rows->items; row < rows->items + rows->count; row++) {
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

static json_t *object_schema(const Record *record, int type, const SchemaStyle *style)
{
    const FieldRows rows = rows_of(record, type);
    json_t *schema = json_pack("{ss}", "type", "object");
    json_t *properties = member(schema, "properties", json_object);
    set(schema, "additionalProperties", json_false());
    for (const FieldRow *row = rows.items; row < rows.items + rows.count; row++) {
        set(properties, row->field->name, property_schema(row, style));
        add_conditions(schema, row);
    }
    add_picks(schema, &rows);
    return schema;
}

json_t *record_schema(const Record *record, const SchemaStyle *style)
{
    json_t *schema = NULL;
    if (record->variety == VARIES_IN_TYPE) {
        const Field *chooser = &record->fields[0];
        schema = json_pack("{ssss}", "type", "object", "x-discriminator", chooser->name);
        for (int type = 0; type < chooser->choice_count; type++) {
            const Choice *choice = &chooser->choices[type];
            json_t *variant = object_schema(record, type, style);
            set(variant, "title", json_string(choice->name));
            set(variant, "description", json_string(choice->help));
            set(json_object_get(variant, "properties"), chooser->name,
                json_pack("{ssss}", "const", choice->name, "description", chooser->help));
            json_array_append_new(member(schema, "oneOf", json_array), variant);
        }
    } else {
        schema = object_schema(record, 0, style);
    }
    set(schema, "description", json_string(record->help));
    return schema;
}
