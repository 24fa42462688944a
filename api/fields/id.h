/* The rules that the ids of definitions, and all other names in a document, obey. */
#pragma once

#include <stdbool.h>

enum { ID_CHARACTERS_MAX = 128 };

/* The pattern has no look-ahead and only \x escapes, so that validators built on RE2 can read it.
 */
#define ID_SCHEMA                                                                                  \
    "{\"type\": \"string\", \"minLength\": 1, \"maxLength\": 128, \"pattern\": "                   \
    "\"^[^/\\\\x00-\\\\x1f\\\\x7f-\\\\x9f]+$\", \"not\": {\"enum\": [\".\", \"..\"]}}"

/* Null for a valid id, else what is wrong with it. */
const char *id_fault(const char *id);
/* Whether the id starts or ends with a space, which is valid but cannot be seen. */
bool id_has_stray_space(const char *id);
