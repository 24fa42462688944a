/* A skill tried on a dummy: the scenario for that, and the frame data measured in it.
 *
 * A request is {"skill", "pack", "overrides", "character", "dummy", "distance"}, of which only
 * "skill" is required; other members are left to the caller. `pack` and `overrides` are as for
 * pack_resolve, as are the problems' pointers. `character` casts the skill: by default the first by
 * id that has it, or else a plain figure. Both functions give a new reference, or null with
 * problems, and may run on any thread. */
#pragma once

#include "api/pack/library.h"

/* The object of docs/frame-data.md. It ignores "dummy". */
json_t *frames_measure(const json_t *request, const Library *library, Problems *problems);

/* A run request {"scenario", "pack"} that needs no library, in which the actor `attacker` casts the
 * skill on tick 0 at the actor `dummy`, and which lasts until all has settled. "dummy" is "stand"
 * (the default), "walk", "guard" or "fight": it casts the same skill back whenever it can. The
 * dummy starts where frames_measure has it. */
json_t *frames_scenario(const json_t *request, const Library *library, Problems *problems);

/* For many skills: an object that gives, for each skill that some character can cast, the first
 * such character. Passing that as "character", or null for a skill that it lacks, saves each call
 * from reading every character. */
json_t *frames_owners(const Library *library);
