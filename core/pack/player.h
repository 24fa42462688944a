/* Policies and bots, and the players who follow them. */
#pragma once

#include "core/net/network.h"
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

/* A learned player. senses.h and actions.h have the names. */
typedef struct Bot {
    const char *id;
    Names sees, does; /* The network's inputs and outputs. The first action is "stand". */
    Network network;
} Bot;

/* What a bot may do besides casting, and walking to and from its target. */
typedef enum BotControl {
    BOT_STRAFES,
    BOT_GUARDS,
    BOT_CROUCHES,
    BOT_JUMPS,
    BOT_ROLLS,
    BOT_SPRINTS,
    BOT_CONTROL_COUNT,
} BotControl;

typedef struct NamedExpr {
    const char *name;
    Expr value;
} NamedExpr;

/* A character's `training`: what its bots get beyond what the pack shows. */
typedef struct Coaching {
    LIST(NamedExpr) sees;
    Expr wants; /* A rise of 1 is worth as much as all of the enemies' hp. */
    unsigned controls;
    bool gives_controls;
} Coaching;

typedef enum PlayerLevel {
    LEVEL_NONE,
    LEVEL_BEGINNER,
    LEVEL_AVERAGE,
    LEVEL_EXPERT,
    LEVEL_COUNT
} PlayerLevel;

typedef struct LevelReflexes {
    const char *name;
    int32_t reaction_time, think_every, press_spread; /* In milliseconds. */
    double lapse_share;
} LevelReflexes;

extern const LevelReflexes player_levels[LEVEL_COUNT];

/* How an actor is played. A scenario's actor may override each of its character's. */
typedef struct Player {
    Policy *policy; /* Null for none, also where the list is empty. */
    const Bot *bot; /* Null for none. It plays only if it fits. */
    PlayerLevel level;
    Tick reaction_time;
    Tick think_every;      /* At least 1. */
    double mistake_chance; /* The share of its time in which the player decides nothing. */
    bool gives_reaction_time, gives_think_every, gives_mistake_chance; /* Else the level does. */

    /* From pack_finish. */
    const struct BotFit *fit; /* Null unless a bot plays. */
    Tick press_spread;        /* A press comes up to so much after its decision. */
    bool thinks_while_busy; /* The policy's thoughts can matter even while its actor cannot act. */
    bool imperfect;         /* The player reacts late, or makes mistakes. */
    bool skips_ticks;       /* The player thinks only now and then, or makes mistakes. */
    bool passes_enemies;    /* It may walk to somewhere other than its nearest enemy. */
} Player;

/* players.c */
Tick level_ticks(int32_t milliseconds, int32_t tick_rate);
/* Gives the player its level's timing, where it has none of its own. */
void player_apply_level(Player *player, int32_t tick_rate);
