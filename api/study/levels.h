/* Giving a scenario's actors a level of play. */
#pragma once

#include "api/pack/library.h"
#include "core/pack/match.h"

/* The ids, as the keys of a new object, of a scenario's fighters: one team's, or with null all. */
json_t *level_fighters(const json_t *scenario, const Library *library, const char *team);

/* Likewise of the fighters whose policies answer what others do, with no delay and no level. */
json_t *level_instant_fighters(const Match *match);

/* Adds an override of a field of the actor at that place in the scenario. It takes `value`. */
void actor_override(json_t *values, size_t place, const char *field, json_t *value);

/* New overrides, with which those actors have the level in place of their own timing. */
json_t *level_values(const json_t *scenario, const json_t *actors, const char *level);
