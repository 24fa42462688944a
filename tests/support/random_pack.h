/* Packs drawn from the grammar in random_pack.yaml, which use every feature. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* Returns the next number of a seeded series, from 0 to `bound` - 1. */
uint64_t random_below(uint64_t *state, uint64_t bound);

/* Returns a new pack document with one scenario. `variants` names variants of the grammar, with
 * spaces between them. */
json_t *random_pack(uint64_t seed, const char *variants);

/* Returns null if the property holds for a pack, and otherwise says what is wrong. */
typedef const char *(*Property)(const json_t *document);

/* Checks a property on `count` packs, or on as many as $SPAR_TEST_PACKS says. The first pack
 * that breaks the property fails the test, and is printed without the parts that the fault does not
 * need. */
void random_pack_check(Property property, const char *variants, int count);
