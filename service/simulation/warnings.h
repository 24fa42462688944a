/* The `warnings` of a simulation or a preview: an array of the API's Findings. */
#pragma once

#include "api/document/problems.h"
#include "core/world/world.h"

/* A new array of a pack's warnings. The last says so if there are more than a list holds. */
json_t *warnings_of_pack(const Problems *problems);

/* Adds the warnings among the events of the world's last step. */
void warnings_add_events(json_t *warnings, const World *world);

/* Says, ahead of the other warnings, that a fight repeats one that followed other rules.
 * `original` names that one, as in "the run that study 3 counted". */
void warnings_add_other_rules(json_t *warnings, const char *original, int rules_version);
