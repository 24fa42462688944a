/* The worked cases of this folder, whose two forms README.md describes. */
#pragma once

#include <jansson.h>

/* Returns a new object of every case by name, each in the long form. */
json_t *case_load_all(void);

/* Returns a new object that maps each heading of the cookbook to the YAML under it. */
json_t *case_load_recipes(void);

/* Prints each way in which a run's "events", "result" and "ticks" differ from what the case
 * predicts, and counts them. */
int case_count_faults(const json_t *predicted, const json_t *run);
