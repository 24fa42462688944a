/* Tries a defender's ways out of one attack. */
#pragma once

#include "core/analysis/trial.h"

typedef enum DodgeKind {
    DODGE_WALK,
    DODGE_ROLL,
    DODGE_JUMP,
    DODGE_SKILL,
    DODGE_KIND_COUNT
} DodgeKind;

/* Where the defender holds the stick, as it faces the attacker at the start. */
typedef enum DodgeStick {
    STICK_TOWARD,
    STICK_AWAY,
    STICK_LEFT,
    STICK_RIGHT,
    STICK_NEUTRAL,
    STICK_COUNT
} DodgeStick;

typedef struct Dodge {
    DodgeKind kind;
    const Skill *skill; /* For DODGE_SKILL. */
    DodgeStick stick;
    Tick start;
} Dodge;

typedef struct DodgeOutcome {
    bool began; /* The defender could do that at all. */
    bool escaped;
    Tick released; /* When the defender let go of the stick, or NONE. */
    Tick ticks;    /* How many ran. */
} DodgeOutcome;

/* Whether casting the skill could get its caster out of an attack's way. */
bool skill_may_dodge(const Skill *skill);

Vec dodge_stick(const Match *match, DodgeStick stick);

/* Resets a watched world in which the attacker casts on tick 0, and has the defender dodge. The
 * defender holds the stick until the dodge is over, and then stands. */
DodgeOutcome dodge_try(World *world, const Dodge *dodge);
