/* Unity's YAML, reduced to the members that clips are made of. */
#pragma once

#include "api/import/readers.h"

/* A new array of the file's documents, in which every scalar is a text. Null fails the import. */
json_t *unity_parse(const Source *source);

/* The line on which a mapping starts. */
int unity_line(const json_t *mapping);

/* "" for a member that is absent. */
const char *unity_text(const json_t *mapping, const char *key);

/* `absent` for a null value, and NaN for one that is no number. */
double unity_number(const json_t *value, double absent);

/* Likewise for a mapping's member. */
double unity_number_in(const json_t *mapping, const char *key, double absent);
