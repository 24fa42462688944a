/* A result's "players": who played, in groups of actors that are played alike. */
#pragma once

#include "core/pack/match.h"

#include <jansson.h>

/* A new list of groups, each with all of its "actors". */
json_t *players_of_match(const Match *match);

/* Counts each group's actors, and keeps only the first few names. Gives `groups` back. */
json_t *players_shorten(json_t *groups);

/* A new text, such as "knight by a policy (average, 250 ms); mage by input". */
json_t *players_in_words(const json_t *groups);
