/* What a defender can do about a skill that it has blocked. */
#pragma once

#include "core/analysis/trial.h"

typedef enum Stance { STANCE_STANDING, STANCE_CROUCHING, STANCE_COUNT } Stance;

typedef struct Punish {
    Tick cast, end;
    Amount damage;
} Punish;

/* Resets the world, and has the defender guard from tick 0. */
void punish_begin(World *world, Stance stance);

/* Finds the first tick, after the last block of a `blocked` trial, on which the defender can cast
 * `answer` so that it lands before the attacker can act. False if there is none. */
bool punish_find(World *world, Stance stance, const Trial *blocked, const Skill *answer,
                 Punish *punish);
