/* The rules for a request that names a character and no rules. */
#pragma once

#include "api/study/planner.h"

/* Gives the request the rules that most of that character's scenarios use, and warns if some use
 * others. */
void usual_rules_choose(Planner *planner);
