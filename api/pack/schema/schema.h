/* The pack format, described from the field tables. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* A new JSON Schema (2020-12) of a pack. A definition's is at #/$defs/ and its kind's noun. */
json_t *schema_build(void);

/* Writes docs/pack-reference.md. */
void schema_write_reference(FILE *out);
