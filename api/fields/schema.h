/* The JSON Schema (2020-12) of a record. docs/packs.md explains its x- annotations. */
#pragma once

#include "api/fields/rows.h"

typedef struct SchemaStyle {
    const char *home; /* What a $ref puts before a record's name: "#/$defs/". */
    /* Unless null, adds what a row does not tell. `value` is the schema of one item of a list or a
     * map, and otherwise `property` itself. */
    void (*amend)(const Field *field, json_t *property, json_t *value);
} SchemaStyle;

/* A new schema. It refers to the records within that have a name, and spells out the others. */
json_t *record_schema(const Record *record, const SchemaStyle *style);

/* A new number, which is an integer if the value is whole. */
json_t *schema_number(double value);
