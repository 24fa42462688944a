/* Checks for a build. Each gives a new list of the reasons for which a finished study's result does
 * not pass: what it found, and what it could not rule out. */
#pragma once

#include <jansson.h>

/* For a diff: no win rate moves by more than `limit`. */
json_t *gate_shifts(const json_t *result, double limit);

/* For a search for combos: there is no infinite. */
json_t *gate_infinites(const json_t *result);
