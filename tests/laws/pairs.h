/* Packs in which the mechanics of the folder mechanics/ meet, three at a time. */
#pragma once

#include "tests/support/random_pack.h"

/* Each mechanic's name, with its `does`, `with` and `shows`. */
json_t *pairs_mechanics(void);

/* In so many packs, from seed 1, each mechanic meets every other. */
int pairs_pack_count(void);

enum { MECHANICS_IN_A_PACK = 3 };

typedef struct PairPack {
    json_t *document;
    const char *mechanics[MECHANICS_IN_A_PACK];
} PairPack;

/* `variants` names variants of stage.yaml. The caller releases the document. */
PairPack pair_pack(uint64_t seed, const char *variants);

/* The scenario of a pack, and its character `fighter`. They are null once a pack is shrunk so far.
 */
json_t *pair_scenario(const json_t *document);
json_t *pair_fighter(const json_t *document);

/* The scenario's seed, from which a property draws what it does to the pack. */
uint64_t pair_seed(const json_t *document);

/* Lays a part over a pack, and releases the part: objects merge, lists grow and the rest is
 * replaced. The new document shares what has not changed. */
json_t *pack_overlaid(const json_t *document, json_t *part);

/* Likewise for a part in YAML. */
json_t *pack_extended(const json_t *document, const char *text);

/* What a property returns for a pack about which it can say nothing. */
const char *pair_left_out(void);

/* Checks a property on every pair, or under a sanitizer on some. Failing packs are printed shrunk.
 * The test also fails if more than `left_out_most` of the packs, as a share, are left out. */
void pairs_check(Property property, const char *variants, double left_out_most);

/* Checks a property on the packs in tests/laws/found/FOLDER, which are too rare for a short run to
 * draw and once broke it. */
void found_check(Property property, const char *folder);
