/* The events, described from the core's declaration. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* Adds `Event`, and then a schema for each payload, to an OpenAPI document's schemas. */
void event_schemas_add(json_t *schemas);

/* Writes docs/event-reference.md. */
void event_reference_write(FILE *out);
