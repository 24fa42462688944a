/* The `warnings` of a simulation or a preview: an array of the API's Findings. */
#pragma once

#include "api/document/problems.h"
#include "core/world/world.h"

/* Gives a new array of a pack's warnings. If some were only counted, the last entry says how
 * many. */
json_t *warnings_of_pack(const Problems *problems);

/* Adds the warnings among the events of the world's last step. */
void warnings_add_events(json_t *warnings, const World *world);

/* Adds, as the first warning, that a fight repeats one from other rules. `original` names that
 * fight, as in "the run that study 3 counted". */
void warnings_add_other_rules(json_t *warnings, const char *original, int rules_version);

/* Adds that a live fight was not stored as it ended. */
void warnings_add_cut_off(json_t *warnings);
