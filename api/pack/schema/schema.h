/* The pack format, described from the field tables. */
#pragma once

#include "api/fields/rows.h"
#include "api/pack/records/kinds.h"

#include <stdio.h>

/* Every record that a pack can hold: each kind's, then those that it is the first to lead to. */
Records pack_records(void);

/* A new JSON Schema (2020-12) of a pack. A definition's is at #/$defs/ and its kind's noun. */
json_t *schema_build(void);

/* A new object with what tools need to know of a kind: the schema's `x-kind`. */
json_t *schema_kind(Kind kind);

/* Adds the OpenAPI schemas that list the kinds. */
void schema_add_to_openapi(json_t *schemas);

/* Writes docs/pack-reference.md. */
void schema_write_reference(FILE *out);
