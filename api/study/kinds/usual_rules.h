/* The rules for a request that names a character and no rules. */
#pragma once

#include "api/study/planner.h"

/* Gives the request the rules that most of that character's scenarios use, and warns if some use
 * others. */
void usual_rules_choose(Planner *planner);

/* A new reference to the tick rate of most of those scenarios, or null for the default. */
json_t *usual_tick_rate(const Planner *planner);
