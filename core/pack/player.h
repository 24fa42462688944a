/* Policies, and the players who follow them. */
#pragma once

#include "core/pack/skill.h"

typedef enum PolicyAction {
    POLICY_CAST,
    POLICY_PRESS,
    POLICY_RELEASE,
    POLICY_MOVE,
    POLICY_GUARD,
} PolicyAction;

enum { ENTRY_THRESHOLDS_MAX = 4 };

typedef struct PolicyEntry {
    PolicyAction action;
    Expr when;
    Selector *select; /* Chooses the entry's target; with nobody, the entry does not hold. */
    Skill *skill;
    Button button;
    Direction direction; /* That of `move`, or of the `stick` of a cast or a press. */
    bool holds_stick;    /* The entry has a `stick`. */
    bool guard;
    const Vec *aim; /* Null, or the point to aim at; by default the target's position. */

    /* From pack_finish. Whether a steady entry holds changes only when something happens to one of
     * the two actors, a cooldown or a cost is met, or their distance passes a threshold. */
    bool steady, reads_target;
    int32_t threshold_count;
    double thresholds[ENTRY_THRESHOLDS_MAX];
} PolicyEntry;

typedef struct Policy {
    LIST(PolicyEntry) entries;
} Policy;

/* How an actor is played. A scenario's actor may override each of its character's. */
typedef struct Player {
    Policy *policy; /* Null for none, also where the list is empty. */
    Tick reaction_time;
    Tick think_every;      /* At least 1. */
    double mistake_chance; /* The share of its time in which the player decides nothing. */

    /* From pack_finish. */
    bool thinks_while_busy; /* The policy's thoughts can matter even while its actor cannot act. */
    bool imperfect;         /* The player reacts late, or makes mistakes. */
} Player;
