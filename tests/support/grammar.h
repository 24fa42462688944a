/* Documents drawn from a grammar. In its texts <name> stands for one of that name's texts, <2..9>
 * for a whole number, and <2.0..9> for one with decimals. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* Returns the next number of a seeded series, from 0 to `bound` - 1. */
uint64_t random_below(uint64_t *state, uint64_t bound);

/* Returns the state that begins a seed's series. */
uint64_t random_series(uint64_t seed);

/* Returns a new grammar: the member `any` of `grammars`, with names replaced by those of the
 * members that `variants` lists, with spaces between them. */
json_t *grammar_with_variants(json_t *grammars, const char *variants);

/* Fills in a text, and returns a new reference to the YAML that it has become. */
json_t *grammar_draw(const json_t *grammar, const char *text, uint64_t *state);
