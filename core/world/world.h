/* A running fight: all that the layers above the core need of one. A world allocates when it is
 * made and never again. It belongs to one thread at a time. */
#pragma once

#include "core/world/event.h"

/* Stored simulations and studies record this. Raise it with any change that can make a fight go
 * differently, or that changes the form or the numbering of a study's plan, chunks or reports. */
enum { RULES_VERSION = 2 };

typedef struct World World;

typedef enum WorldFlags {
    WORLD_WATCHED = 1,    /* It records events. */
    WORLD_EXHAUSTIVE = 2, /* No tick is skipped and no shortcut taken: the yardstick for them. */
    WORLD_COASTING = 4,   /* No scripted input comes and no policy thinks: a forecast. */
} WorldFlags;

/* Ready to run with the match's seed; null when memory has run out. The match must outlive it. */
World *world_create(const Match *match, unsigned flags);
void world_free(World *world);
void world_reset(World *world, uint64_t seed);

/* Runs one tick. It does nothing once the fight is over. */
void world_step(World *world);
/* Passes over idle ticks, and runs the next one on which something can happen if that is before
 * `limit`. Afterwards world_ticks is at most `limit`. */
void world_advance(World *world, Tick limit);
/* Advances until the fight is over or `limit` ticks have run. TICK_NEVER is no limit. */
void world_run(World *world, Tick limit);
/* Ends the fight now, as a time-out would. */
void world_stop(World *world);

/* Gives live input to the next tick, after its scripted input; `tick` is ignored. False when too
 * many wait. */
bool world_input(World *world, const Input *input);

const Pack *world_pack(const World *world);
const Match *world_match(const World *world);
bool world_over(const World *world);
Tick world_ticks(const World *world); /* How many have run: the number of the next one. */

/* Those of the last tick that ran, valid until the next. */
const Event *world_events(const World *world, int32_t *count);

/* A snapshot is 8-byte aligned, and fits any world of the same Pack, watched or not. */
size_t world_snapshot_size(const World *world);
size_t world_save(const World *world, void *snapshot); /* Gives how many bytes it wrote. */
void world_restore(World *world, const void *snapshot);

typedef struct Result {
    Tick ticks;
    int32_t winner; /* In Match.teams, or NONE. */
    bool elimination;
    bool drew_luck;    /* If not, every seed gives this same fight. */
    uint32_t warnings; /* A bit for each Warning that it met. */
    Suspect divider;   /* Where it first divided by zero. */
    /* Stands for what happened: the combat events, and where the actors stand with what hp. */
    uint64_t history;
} Result;

Result world_result(const World *world);

typedef enum Stun { STUN_NONE, STUN_HIT, STUN_BLOCK, STUN_REACTION, STUN_GRAB, STUN_CONTROL } Stun;

/* An actor as the last tick left it. */
typedef struct ActorView {
    const Character *character; /* Null for a place that no summon has now. */
    int32_t team;
    int32_t summoner; /* NONE, or the scenario's actor that it goes back to. */
    int32_t serial;   /* Which of that actor's summons it is, from 1. */
    bool alive, frozen, guarding, airborne, invulnerable, armored;
    Pose pose;
    Amount hp, max_hp;
    /* Neither has overkill. What it did to its own side is taken, but not dealt. */
    Amount damage_dealt, damage_taken;
    const Skill *skill;
    int32_t frame;
    const Phase *phase;
    bool holding_frame;
    MotionState state;
    Stun stun;
    int32_t combo_hits;
} ActorView;

/* Match.actors come first, in their order, and summons after them. */
int32_t world_actor_count(const World *world);
ActorView world_actor(const World *world, int32_t actor);

/* These list what the last tick left: each gives item `index`, or false past the last. */
typedef struct HitboxView {
    const Skill *skill;
    int32_t item; /* Its index in the skill's timeline. */
    Shape shape;  /* At the actor's pose. */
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
    bool turns_actor; /* The actor's yaw follows its root. */
} ClipView;

typedef struct HurtboxView {
    const char *part;
    double multiplier;
    Shape shape;
} HurtboxView;

/* Hitboxes that closed as the tick ended are among them, in a watched world. */
bool world_hitbox(const World *world, int32_t actor, int32_t index, HitboxView *view);
bool world_projectile(const World *world, int32_t index, ProjectileView *view);
bool world_area(const World *world, int32_t index, AreaView *view);
bool world_buff(const World *world, int32_t actor, int32_t index, BuffView *view);
bool world_clip(const World *world, int32_t actor, int32_t index, ClipView *view);
/* None while the actor has its character's own. */
bool world_hurtbox(const World *world, int32_t actor, int32_t index, HurtboxView *view);

/* By their places in Pack.resources and Pack.attributes. */
Amount world_resource(const World *world, int32_t actor, int32_t resource);
double world_attribute(const World *world, int32_t actor, int32_t attribute);

typedef struct CooldownView {
    int32_t charges;
    Tick left; /* Until the next charge; 0 when all are back. */
} CooldownView;

CooldownView world_cooldown(const World *world, int32_t actor, const Skill *skill);

/* What a study counts. It adds up over every run since the world was made, and is no part of a
 * snapshot. A summon counts toward its summoner. */
typedef struct SourceTally {
    Amount damage;    /* What other sides lost, in hp and shields. */
    Amount overkill;  /* What went beyond their last hp. */
    Amount self_harm; /* What its own side lost. */
    Amount healing, overheal;
    int64_t casts, hits, blocks, evades;
    int64_t whiffs; /* Hit windows, projectiles and areas that ended having met nobody. */
} SourceTally;

typedef struct ActorTally {
    /* One for each of Pack.skills, one for each of Pack.buffs, and one for the character's own
     * triggers. A projectile or an area counts toward what spawned it. */
    SourceTally *sources;
    int64_t *buff_ticks;      /* By Buff.index: ticks with at least one instance on the actor. */
    int64_t *policy_entries;  /* How often each was taken up; one that goes on counts once. */
    Amount absorbed;          /* By its shields. */
    int64_t stunned_ticks;    /* By hits, blocks, reactions and grabs. */
    int64_t control_ticks[3]; /* Stun, root and silence from buffs. */
} ActorTally;

/* For one of Match.actors. Times are complete once a run is over. */
const ActorTally *world_tally(const World *world, int32_t actor);

/* A game's own share in an actor's motion: it is given the tick's step so far, and changes it. */
typedef void (*MoveHook)(void *context, int32_t actor, Vec *step);

/* Both take effect between runs of the list. Adding is refused where the actor has a hook of that
 * priority, pending and built-in ones included, or has too many. Hooks are no part of a snapshot.
 */
bool world_add_hook(World *world, int32_t actor, int32_t priority, MoveHook hook, void *context);
bool world_remove_hook(World *world, int32_t actor, int32_t priority);
