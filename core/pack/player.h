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
    bool finds_path, finds_path_given;
    bool guard;
    const Vec *aim; /* Null, or the point to aim at; by default the target's position. */

    /* From pack_finish. Whether a steady entry holds changes only when something happens to one of
     * the two actors, a cooldown or a cost is met, or their distance passes a threshold. */
    bool steady, reads_target;
    bool needs_sight;   /* It casts by distance, and the skill would only strike a wall. */
    const Effect *shot; /* Null, or the projectile by whose line that is judged. */
    const Shape *swing; /* Null, or the shape of a blow that is dealt from the ground. */
    bool goes_ahead;    /* That shot or blow goes the way the actor faces, and nothing turns it. */
    bool closes_in;     /* It walks toward its target, from some distance. */
    int32_t threshold_count;
    double thresholds[ENTRY_THRESHOLDS_MAX];
} PolicyEntry;

static inline bool direction_has_path(Direction direction)
{
    return direction >= DIRECTION_TOWARD_TARGET;
}

/* In a fighting game, where actors face their targets, being cornered is part of the fight. */
static inline bool entry_finds_path(const PolicyEntry *entry, bool faces_target)
{
    return entry->finds_path && (entry->finds_path_given || !faces_target ||
                                 entry->direction != DIRECTION_AWAY_FROM_TARGET);
}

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
    bool skips_ticks;       /* The player thinks only now and then, or makes mistakes. */
    bool passes_enemies;    /* It may walk to somewhere other than its nearest enemy. */
} Player;
