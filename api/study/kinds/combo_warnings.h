/* What a search for combos could not look at. */
#pragma once

#include "api/frames/stage.h"
#include "api/study/kind.h"

/* A new list for the plan's "attacks": the skills that can hit, among all that the attacker can
 * link to, cast or have a summon cast. The stage must be compiled. */
json_t *combo_attacks(const Stage *stage);
/* Likewise, the attacker's skills that no input leads to. */
json_t *combo_skills_without_input(const Stage *stage);

/* Whether some opener's finding has that value at `key`, by itself or in a list. */
bool any_finding_has(const Study *study, const char *key, const json_t *value);

void combo_add_warnings(const Study *study, const StudyPart *part, json_t *warnings);
