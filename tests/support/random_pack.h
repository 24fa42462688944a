/* Packs drawn from the grammar in random_pack.yaml, which use every feature. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* The next of a seeded series, from 0 up to `bound`. */
uint64_t random_below(uint64_t *state, uint64_t bound);

/* A new pack document with one scenario. `variants` names the grammar's, with spaces between. */
json_t *random_pack(uint64_t seed, const char *variants);

/* Gives null where a property holds of a pack, and otherwise what is wrong. */
typedef const char *(*Property)(const json_t *document);

/* Fails the test at the first of `count` packs of which the property does not hold, and prints
 * the part of it that the fault needs. $SPAR_TEST_PACKS asks for another count, for a longer
 * search. */
void random_pack_check(Property property, const char *variants, int count);
