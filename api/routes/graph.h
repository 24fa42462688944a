/* A character's combo graph, and the playing of its routes. docs/combos.md has their JSON.
 *
 * Both give a new reference, or null with problems, and may run on any thread. */
#pragma once

#include "api/pack/library.h"
#include "api/routes/request.h"

json_t *combo_graph(const RoutesRequest *request, const Library *library, Problems *problems);

/* Its `run` is a run request that needs no library, with the actors `attacker` and `dummy`. */
json_t *combo_route(const RoutesRequest *request, const Library *library, Problems *problems);
