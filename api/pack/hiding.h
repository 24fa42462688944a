/* Finds out whether a character's field has no effect, because each of its actors replaces it. */
#pragma once

#include <jansson.h>

/* Where every actor that plays a character gives its own value for the field at `pointer`, a new
 * text that points at one of those values; otherwise null. `document` is from pack_resolve, and
 * `pointer` starts with a kind and an id. */
json_t *hiding_field(const json_t *document, const char *pointer);
