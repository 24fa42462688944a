/* The definitions that a scenario reaches, compiled for its tick rate. A finished pack never
 * changes, so any number of matches and worlds on any threads may share it. */
#pragma once

#include "core/base/region.h"
#include "core/base/stop.h"
#include "core/pack/player.h"

enum {
    PACK_ACTORS_MAX = 4096,
    PACK_BUTTONS_MAX = 64,
    PACK_TICK_RATE_MAX = 1000,
    PACK_FPS_MAX = 1000,
    PACK_TICKS_MAX = 5184000, /* A day at 60 ticks a second. */
    PACK_REACTION_TICKS_MAX = 2000,
};

/* These come first in every pack's attributes; built_in_attributes describes them. */
enum {
    ATTRIBUTE_HP,
    ATTRIBUTE_MOVE_SPEED,
    ATTRIBUTE_STEP_HEIGHT,
    ATTRIBUTE_GRAVITY,
    ATTRIBUTE_SLOW_WALK_FACTOR,
    ATTRIBUTE_WALK_FACTOR,
    ATTRIBUTE_SPRINT_FACTOR,
    ATTRIBUTE_CROUCH_FACTOR,
    ATTRIBUTE_CROUCH_HEIGHT_FACTOR,
    ATTRIBUTE_JUMP_HEIGHT,
    ATTRIBUTE_AIR_JUMPS,
    ATTRIBUTE_DASH_JUMP_FACTOR,
    ATTRIBUTE_AIR_CONTROL,
    ATTRIBUTE_ROLL_DISTANCE,
    ATTRIBUTE_ROLL_SPEED,
    ATTRIBUTE_MAX_SLOPE,
    ATTRIBUTE_SLIDE_SPEED,
    ATTRIBUTE_VAULT_HEIGHT,
    ATTRIBUTE_VAULT_SPEED,
    ATTRIBUTE_CLIMB_SPEED,
    ATTRIBUTE_SWIM_SPEED,
    ATTRIBUTE_FLY_SPEED,
    ATTRIBUTE_THROUGH_BODIES,
    ATTRIBUTE_MASS,
    ATTRIBUTE_SUPER_ARMOR,
    ATTRIBUTE_BUILT_IN_COUNT,
};

typedef struct BuiltInAttribute {
    const char *name;
    double value; /* For an actor that is not given it. */
    const char *help;
} BuiltInAttribute;

/* What an actor's body is doing. */
typedef enum MotionState {
    STATE_IDLE,
    STATE_SLOW_WALK,
    STATE_WALK,
    STATE_RUN,
    STATE_SPRINT,
    STATE_CROUCH,
    STATE_CROUCH_WALK,
    STATE_ROLL,
    STATE_JUMP,
    STATE_DOUBLE_JUMP,
    STATE_DASH_JUMP,
    STATE_FALL,
    STATE_SLIDE,
    STATE_VAULT,
    STATE_CLIMB,
    STATE_SWIM,
    STATE_FLY,
    STATE_KNOCKED_BACK,
    STATE_LAUNCHED,
    STATE_SLAMMED,
    STATE_LIFTED,
    STATE_DOWN,
    STATE_GET_UP,
    STATE_GRABBED,
    STATE_DEAD,
    STATE_COUNT,
} MotionState;

/* What a character has a clip for: a MotionState, or one of these. */
typedef int32_t Posture;
enum {
    POSTURE_FLINCH = STATE_COUNT,
    POSTURE_BLOCK,
    POSTURE_GUARD,
    POSTURE_STUNNED,
    POSTURE_COUNT,
};

const char *posture_name(Posture posture);

/* A clip that takes the place of a posture's own after some hits. */
typedef struct HitClip {
    Posture posture;
    int32_t side; /* A HitSide, or NONE for any. */
    double force; /* The least. */
    const Clip *clip;
} HitClip;

extern const BuiltInAttribute built_in_attributes[ATTRIBUTE_BUILT_IN_COUNT];
extern const char *const built_in_buttons[BUTTON_BUILT_IN_COUNT];
extern const char *const motion_state_names[STATE_COUNT];

/* An attribute's base. It may read self's other attributes, and follows them. A summon's may read
 * its summoner's as `source`, as they are when the summon enters the fight. */
typedef struct AttributeBase {
    int32_t attribute;
    Expr value;
} AttributeBase;
typedef LIST(AttributeBase) AttributeBases; /* Each comes after the attributes that it reads. */

/* These may read self's attributes. `max` and `regen` follow when the attributes change. */
typedef struct ResourceDef {
    int32_t resource;
    Expr max, regen;
    Expr start; /* `max` when absent. */
} ResourceDef;

/* Makes a character a prop or a trap: it has no side of its own, never decides a fight, and is
 * nobody's target unless chosen. Anyone's hits land on it. */
typedef struct ObjectDef {
    bool breakable; /* Default true. Otherwise it is struck, but loses no hp. */
    bool solid;     /* Default true. Otherwise bodies pass through it, as over a pressure plate. */
    bool pushable;  /* Bodies and reactions move it. */
    bool carryable; /* `grab` takes it. */
} ObjectDef;

/* The share of its height to which a character's default hurtbox reaches while it lies. */
#define LYING_HEIGHT 0.25

typedef enum Facing { FACING_MOVEMENT, FACING_TARGET } Facing;

typedef struct Character {
    const char *id; /* Null when it is inline. */
    int32_t index;  /* In Pack.characters. */
    AttributeBases attributes;
    LIST(ResourceDef) resources; /* By name. */
    double radius, height;
    Hurtboxes hurtboxes; /* Empty for the body's capsule. */
    Hurtboxes lying_hurtboxes;
    LIST(Skill *) skills;
    Triggers triggers;
    Facing facing;
    Player player;
    Coaching training;
    Tags tags;
    ObjectDef *object;
    const Clip *clips[POSTURE_COUNT]; /* `clips`: what each posture plays, by its name. */
    LIST(HitClip) hit_clips;
    Tick blend_in, blend_out; /* For the skills that give none. */
    bool shows_hits;          /* Some clip depends on the last hit that it took. */

    Shape body; /* From pack_finish. */
} Character;

typedef enum Timeout { TIMEOUT_DRAW, TIMEOUT_MOST_HP } Timeout;

/* In the expressions `raw` is the figure so far, in ticks where it is a time, and `event.has` asks
 * for the tags of the hit, skill or buff. An absent one changes nothing. */
typedef struct Rules {
    Expr damage, blocks;
    Expr heal;          /* self heals target. */
    Expr hitstun;       /* self hits target. Only for hits that have some. */
    Expr cooldown;      /* self casts. Only for skills that have one. */
    Expr buff_duration; /* self bears it, and source applies it. */
    Tick input_buffer;
    bool body_collision;  /* Default true. */
    bool corner_pushback; /* Default true: pushback that a wall stops moves the attacker. */
    Timeout timeout;
} Rules;

typedef struct Pack {
    Region region; /* Holds all that the pack points to. */
    Stop stop;     /* Each of the pack's worlds asks this, within its ticks too. */

    int32_t tick_rate;
    Rules rules;
    struct Match *match; /* The scenario's own. */

    LIST(Skill *) skills;
    LIST(Buff *) buffs;
    LIST(ProjectileDef *) projectiles; /* Inline ones too, as in the next two. */
    LIST(AreaDef *) areas;
    LIST(Character *) characters;
    int32_t trigger_count;

    Names attributes, resources, buttons, symbols;

    /* One for each place that draws luck: a hash of its definition's kind and id, its field's name,
     * and how many such places precede it in that definition. */
    LIST(const uint64_t) luck_keys;

    bool counts;       /* Some expression has count or sum. */
    bool counts_casts; /* Some expression counts those who use a skill. */

    struct PackTraits *traits; /* From pack_finish. */
} Pack;

/* An empty pack, or null when memory has run out. `allocator` may be null. */
Pack *pack_create(const Allocator *allocator);

/* Works out what the reader leaves to the core, for the pack and its own match. False when memory
 * has run out. */
bool pack_finish(Pack *pack);

void pack_free(Pack *pack);

/* Null where the pack has no such skill, or `id` is null. */
const Skill *pack_find_skill(const Pack *pack, const char *id);
