/* A skill tried on a dummy: the scenario for that, and the frame data measured in it.
 *
 * `pack` and `overrides` are as for pack_resolve, and so are the problems' pointers. Both functions
 * give a new reference, or null with problems, and may run on any thread. */
#pragma once

#include "api/frames/request.h"
#include "api/pack/library.h"

/* The object of docs/frame-data.md. */
json_t *frames_measure(const FramesRequest *request, const Library *library, Problems *problems);

/* A run request {"scenario", "pack"} that needs no library, in which the actor `attacker` casts the
 * skill on tick 0 at the actor `dummy`, and which lasts until all has settled. The
 * dummy starts where frames_measure has it. */
json_t *frames_scenario(const FramesRequest *request, const Library *library, Problems *problems);

/* Gives a new object with the first character that can cast each of `skills`, a list of ids, or
 * each of all skills if that is null. The object may have other skills too. `pack` is laid over
 * `below`, and either may be null. */
json_t *frames_owners(const json_t *pack, const Library *below, const json_t *skills);

/* For many skills, whose owners are looked for only once. */
json_t *frames_measure_owned(const char *skill, const json_t *owners, const Library *library,
                             Problems *problems);
