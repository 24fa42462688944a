/* What a world shows to the layers above it. world/world.h has the functions that give these. */
#pragma once

#include "core/state/event.h"

/* Names an actor for good, even a summon whose place in the world another has taken since. */
typedef struct ActorName {
    int32_t actor;  /* In Match.actors: the actor itself, or a summon's summoner. */
    int32_t serial; /* A summon's ActorView.serial, and otherwise 0. */
} ActorName;

/* The name of NONE has NONE as its `actor`. */
ActorName actor_name(const World *world, int32_t actor);

/* An actor that no path has taken to its goal. */
typedef struct LostWalker {
    ActorName actor;
    ActorName target; /* Its `actor` is NONE where the goal is a point. */
    Vec goal;
} LostWalker;

typedef struct Result {
    Tick ticks;
    int32_t winner; /* In Match.teams, or NONE. */
    bool elimination;
    bool drew_luck;               /* Also by a tie. Without it, every seed gives this fight. */
    uint32_t warnings;            /* A bit for each Warning that the run met. */
    FaultSource division_by_zero; /* Where the run first divided by zero. */
    LostWalker lost;              /* The first that gave the warning `no_path`. */
    /* Stands for what happened: the combat events, and where the actors stand with what hp. */
    uint64_t history;
} Result;

typedef enum Stun { STUN_NONE, STUN_HIT, STUN_BLOCK, STUN_REACTION, STUN_GRAB, STUN_CONTROL } Stun;

/* An actor as the last tick left it. */
typedef struct ActorView {
    const Character *character; /* Null for a summon's place that is empty now. */
    int32_t team;
    int32_t summoner; /* NONE, or the scenario's actor that it goes back to. */
    int32_t serial;   /* Which of the summoner's summons this is, from 1. */
    bool alive, frozen, guarding, airborne, invulnerable;
    int32_t armor; /* Its level, or 0. */
    Pose pose;
    Heading legs; /* As `pose.facing`, unless it walks under an upper-body skill. */
    Amount hp, max_hp;
    /* Neither counts overkill. Damage to an ally counts as taken, but not as dealt. */
    Amount damage_dealt, damage_taken;
    const Skill *skill;
    int32_t frame;
    const Phase *phase;
    bool holding_frame;
    MotionState state;
    Stun stun;
    int32_t combo_hits;
} ActorView;

typedef struct HitboxView {
    const Skill *skill;
    int32_t item;     /* The hit's index in the skill's timeline. */
    const char *bone; /* Null unless the shape is on one. */
    Shape shape;      /* At the actor's pose. */
} HitboxView;

typedef struct ProjectileView {
    const ProjectileDef *def;
    int32_t actor, instance;
    Vec position;
    double radius;
} ProjectileView;

typedef struct AreaView {
    const AreaDef *def;
    int32_t actor, instance;
    Shape shape;
    Pose pose;
} AreaView;

typedef struct BuffView {
    const Buff *buff;
    int32_t stacks;
} BuffView;

typedef struct ClipView {
    const Clip *clip;
    double seconds, weight;
    Layer layer;
    bool turns_actor; /* The actor's yaw follows the clip's root. */
} ClipView;

typedef struct HurtboxView {
    const char *part;
    double multiplier;
    const char *bone; /* Null unless the shape is on one. */
    Shape shape;
} HurtboxView;

typedef struct BoneView {
    const char *name;
    Placement placement; /* In the actor's axes. */
} BoneView;

typedef struct CooldownView {
    int32_t charges;
    Tick left; /* Until the next charge; 0 when all are back. */
} CooldownView;

/* What a study counts. A tally adds up over every run since the world was made, and is no part of a
 * snapshot. A summon counts toward its summoner. */
typedef struct SourceTally {
    Amount damage;    /* What other sides lost, in hp and shields. */
    Amount overkill;  /* The damage beyond a victim's last hp. */
    Amount self_harm; /* What the actor's own side lost. */
    Amount healing, overheal;
    int64_t casts, hits, blocks, evades;
    int64_t whiffs;          /* Hit windows, projectiles and areas that ended having met nobody. */
    int64_t attacks, misses; /* All those that ended, and those of them that landed on nobody. */
    int64_t kills;           /* Of other teams' actors, without summons and objects. */
} SourceTally;

typedef struct ActorTally {
    /* One for each of Pack.skills, one for each of Pack.buffs, and one for the character's own
     * triggers. A projectile or an area counts toward what spawned it. */
    SourceTally *sources;
    int64_t *buff_ticks;      /* By Buff.index: ticks with at least one instance on the actor. */
    int64_t *policy_entries;  /* How often each began; one that goes on counts once. */
    Amount absorbed;          /* The damage that the actor's shields took. */
    int64_t stunned_ticks;    /* By hits, blocks, reactions and grabs. */
    int64_t control_ticks[3]; /* Stun, root and silence from buffs. */
} ActorTally;
