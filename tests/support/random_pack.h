/* Packs drawn from the grammar in the folder random_pack/, which use every feature. */
#pragma once

#include "tests/support/grammar.h"

/* Returns a new pack document with one scenario. `variants` names variants of the grammar, with
 * spaces between them. */
json_t *random_pack(uint64_t seed, const char *variants);

/* Returns null if the property holds for a pack, and otherwise says what is wrong. */
typedef const char *(*Property)(const json_t *document);

/* Removes from a pack that breaks a property whatever the fault does not need, and says what is
 * wrong with the rest. */
const char *random_pack_shrink(Property property, json_t *document);

typedef struct SeedRange {
    uint64_t first, end;
} SeedRange;

/* `count` seeds from 1, unless $SPAR_TEST_PACKS and $SPAR_TEST_SEED say otherwise. */
SeedRange random_pack_seeds(int count);

/* Checks a property on the packs of random_pack_seeds. The first pack that breaks the property
 * fails the test, and is printed shrunk. */
void random_pack_check(Property property, const char *variants, int count);
