/* What a defender can do about a skill that it has blocked. */
#pragma once

#include "core/analysis/trial.h"

/* Resets the world, and has the defender guard from tick 0. */
void punish_begin(World *world);

/* Whether `answer`, cast as soon as the defender of a `blocked` trial can act, lands before the
 * attacker can; and then its damage, and the tick by which it is over. */
bool punish_lands(World *world, const Trial *blocked, const Skill *answer, Amount *damage,
                  Tick *end);
