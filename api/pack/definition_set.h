/* A set of definitions that grows while it is walked, as a search along references needs. */
#pragma once

#include "api/pack/references.h"

typedef struct DefinitionSet {
    json_t *members; /* A pack document with `true` in place of each definition. */
    json_t *order;
    size_t walked;
} DefinitionSet;

DefinitionSet definition_set(void);
void definition_set_free(DefinitionSet *set);

void definition_set_add(DefinitionSet *set, Kind kind, const char *id);

/* Adds the ids that a pack document has: of one kind, or of every kind. */
void definition_set_add_kind(DefinitionSet *set, Kind kind, const json_t *pack);
void definition_set_add_all(DefinitionSet *set, const json_t *pack);

/* Gives each member once, in the order of their adding. Gives false when none is left for now. */
bool definition_set_next(DefinitionSet *set, DefinitionKey *key);
