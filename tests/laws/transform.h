/* Copies of a pack whose fight stands elsewhere. Each function returns a new document. */
#pragma once

#include "tests/laws/likeness.h"

/* The whole fight moves. A mirror also swaps left and right in the definitions. */
json_t *pack_transformed(const json_t *document, const Isometry *isometry);

/* Each actor starts up to `size` metres off its place along each level axis, and turned by up to
 * about as many radians. */
json_t *pack_nudged(const json_t *document, double size, uint64_t *state);

/* Shifts each solid and each body of water likewise, in place. A wall stops a body at the same
 * place whatever nudge it started with. */
void arena_nudge(json_t *document, double size, uint64_t *state);
