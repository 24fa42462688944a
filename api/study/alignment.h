/* Which items of two versions of a list are the same item. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A new list of [old place, new place] in order, with -1 where one version lacks the item. Pairs
 * that are equal may be left out. Items go by their places unless `by_likeness` is set, and always
 * in a list of numbers, such as a vector. */
json_t *lists_align(const json_t *old, const json_t *new, bool by_likeness);
