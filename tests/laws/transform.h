/* Copies of a pack whose fight stands elsewhere. Each function returns a new document. */
#pragma once

#include "tests/laws/likeness.h"

/* The whole fight moves. A mirror also swaps left and right in the definitions. */
json_t *pack_transformed(const json_t *document, const Isometry *isometry);

/* Each actor starts up to `size` metres along each level axis, and as many degrees, off its place.
 */
json_t *pack_nudged(const json_t *document, double size, uint64_t *state);
