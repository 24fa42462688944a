/* What a character usually fights under, as its scenarios tell. */
#pragma once

#include "api/pack/library.h"

/* A new list of the scenarios that the character is in, by id. `pack` lies over `below`, and either
 * may be null. */
json_t *scenarios_with(const char *character, const json_t *pack, const Library *below);

typedef struct UsualValue {
    json_t *value; /* A new reference, or null where most leave the field out. */
    size_t count, among;
} UsualValue;

/* The value that most of the scenarios give a field. */
UsualValue usual_value(const json_t *scenarios, const char *field);
