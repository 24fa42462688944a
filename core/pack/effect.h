/* What timelines, hits and triggers do. Members are named as a pack's fields are. An Expr that a
 * pack leaves out is absent, with the value 0 unless a default is given here. */
#pragma once

#include "core/pack/pairing.h"
#include "core/pack/reaction.h"
#include "core/pack/shape_def.h"

typedef LIST(const Symbol) Tags;
typedef LIST(struct Effect) Effects;
typedef LIST(struct Trigger) Triggers;

/* An index into Pack.buttons. Locomotion's come first in every pack. */
typedef int32_t Button;
enum {
    BUTTON_CROUCH,
    BUTTON_JUMP,
    BUTTON_SLOW_WALK,
    BUTTON_WALK,
    BUTTON_SPRINT,
    BUTTON_ROLL,
    BUTTON_FLY,
    BUTTON_BUILT_IN_COUNT,
};

typedef enum Direction {
    DIRECTION_FACING,
    DIRECTION_STICK,
    DIRECTION_CAMERA,
    DIRECTION_TOWARD_TARGET,
    DIRECTION_AWAY_FROM_TARGET,
    DIRECTION_AIM,
    DIRECTION_STRAFE_LEFT,
    DIRECTION_STRAFE_RIGHT,
} Direction;

typedef enum SelectOrder {
    ORDER_NEAREST,
    ORDER_FARTHEST,
    ORDER_LOWEST_HP,
    ORDER_HIGHEST_HP,
    ORDER_LOWEST_HP_SHARE,
} SelectOrder;

/* `select`: chooses among the living. Each one chosen becomes `target`. */
typedef struct Selector {
    Side from;
    SelectOrder order;
    Place around;      /* What `within`, nearest and farthest are measured from. */
    Expr within;       /* Metres; no limit when absent. */
    Expr count;        /* Default 1. Effects only: a skill or a policy entry takes one. */
    Expr filter;       /* `target` is the candidate. */
    bool include_self; /* With allies or all. */
    bool chain;        /* Effects only: each next one is measured from the last one chosen. */
} Selector;

typedef struct Crit {
    Expr chance;
    Expr multiplier; /* Default 2. */
    int32_t luck;    /* Its place in Pack.luck_keys. */
} Crit;

typedef struct Hit {
    ShapeDef *shape; /* Null lands on the target. Not in a projectile's, area's or throw's hit. */
    Expr damage, chip;
    Expr armor_break;
    Crit *crit;
    Duration hitstun, blockstun, hitstop;
    Duration every; /* Windows and projectiles only. */
    bool unblockable, through_walls;
    Reaction *reaction;
    Pushback *pushback, *block_pushback;
    Effects effects;
    Tags tags;
    Side targets;
    Expr filter;         /* `target` is the one that it would land on. */
    int32_t max_targets; /* 0 for no limit. */

    /* From pack_finish. The hits of throws are numbered from 1, so that a snapshot can name one. */
    int32_t thrown_number;
    const struct Hit *previous_thrown;
    bool holds_buff; /* It only holds or lifts its area's buff, and so is no attack. */
} Hit;

typedef enum EffectType {
    EFFECT_DAMAGE,
    EFFECT_HEAL,
    EFFECT_HIT,
    EFFECT_BUFF,
    EFFECT_REMOVE_BUFF,
    EFFECT_RESOURCE,
    EFFECT_COOLDOWN,
    EFFECT_CAST,
    EFFECT_PROJECTILE,
    EFFECT_AREA,
    EFFECT_SUMMON,
    EFFECT_TURN,
    EFFECT_GRAB,  /* Self takes hold of `who` (default target): a throw's start, or a pick-up. */
    EFFECT_THROW, /* `who` (default self, in a hit's effects too) lets go of what it holds. */
    EFFECT_TELEPORT,
    EFFECT_DISMISS, /* `who` (default self, in a hit's effects too) loses its projectiles or areas.
                     */
    EFFECT_JUMP,
    EFFECT_SOUND,
    EFFECT_PARTICLE,
} EffectType;

typedef struct Effect {
    EffectType type;
    Party who; /* Self or target. With `select` it defaults to target for damage, heal, hit, buff,
                  remove_buff, resource, cooldown and grab; for the rest as it does without. */
    Expr when;
    Selector *select; /* The effect runs once for each actor chosen. */
    bool as_source;   /* In a buff: self is its source, and target its bearer. */

    Expr amount;         /* damage, heal, resource */
    Tags tags;           /* damage; remove_buff: those to dispel */
    Crit *crit;          /* damage */
    Hit *hit;            /* hit (its fields stand in the effect itself); throw: its field `hit`,
                            which the thrown body lands on those it meets */
    struct Buff *buff;   /* buff, remove_buff */
    Expr stacks;         /* buff: default 1. remove_buff: all when absent. */
    bool only_mine;      /* remove_buff */
    int32_t resource;    /* resource */
    struct Skill *skill; /* cast; cooldown: null with `tags`, for each skill that has one */
    Duration reduce;     /* cooldown: all of it when absent */
    struct ProjectileDef *projectile;
    struct AreaDef *area;
    struct Character *character; /* summon */
    Place at;   /* projectile, area, summon, teleport: where `offset` counts from. By default
                   `who`. The owner is always self. */
    Vec offset; /* projectile, area, summon; grab: where the victim is held */
    Expr yaw;   /* projectile, area, summon */
    Expr count, spread;    /* projectile: so many (default 1), fanned over `spread` degrees */
    Direction direction;   /* turn (default toward_target); projectile, area (default facing) */
    Expr max_angle;        /* turn: no limit when absent */
    Duration duration;     /* summon: for ever when absent. grab: when absent, a fighter is held
                              until the skill ends, and an object until it is thrown. */
    Button break_button;   /* grab: NONE, or the victim's way out */
    Duration break_window; /* grab: required with break_button */
    Pairing *pair;         /* grab: null, or it is a paired move */
    Expr height, distance; /* jump: by default its `jump_height`, and 0 */
    Reaction *reaction;    /* throw: how the body flies; null sets it down */
    const char *name;      /* sound, particle */
    BoneName bone;         /* sound, particle: `offset` counts from it */
    Tick lasts;            /* sound, particle: `duration` */

    /* From pack_finish, for a sound or a particle. */
    bool on_timeline;
    int32_t lasting; /* Its place among the timeline's cues that have a duration, from 1; or 0. */
} Effect;

typedef enum TriggerOn {
    ON_CAST,
    ON_HIT,
    ON_STRUCK,
    ON_BLOCK,
    ON_EVADE,
    ON_KILL,
    ON_DEATH,
    ON_BLOCKED, /* One of its hits was blocked. */
    ON_TOUCH,   /* An object's body met a fighter's. Characters with `object` only. */
    ON_START,
    ON_PULSE,
    ON_END,
} TriggerOn;

/* Characters take ON_CAST to ON_TOUCH, and ON_START. Buffs take all but ON_TOUCH. Windows take
 * ON_CAST to ON_BLOCKED. Projectiles take ON_HIT, ON_BLOCKED, ON_KILL, ON_START and ON_END, and
 * areas also take ON_PULSE. */
typedef struct Trigger {
    TriggerOn on;
    Expr when;
    Duration cooldown;
    Effects effects; /* `do` */
    int32_t index;   /* Unique, and below Pack.trigger_count. */
} Trigger;

typedef enum ModifierKind {
    MODIFIER_ADD,
    MODIFIER_PERCENT,
    MODIFIER_MULTIPLY,
    MODIFIER_SET,
} ModifierKind;

typedef struct Modifier {
    int32_t attribute;
    ModifierKind kind; /* Which of add, percent, multiply and set is given. */
    Expr value;
} Modifier;

typedef enum Stacking {
    STACKING_REFRESH,
    STACKING_STACK,
    STACKING_EXTEND,
    STACKING_INDEPENDENT,
    STACKING_IGNORE,
} Stacking;
typedef enum Control { CONTROL_STUN = 1, CONTROL_ROOT = 2, CONTROL_SILENCE = 4 } Control;

typedef struct Buff {
    const char *id;
    Symbol name;
    int32_t index; /* In Pack.buffs. */
    Duration duration, period;
    Expr damage, heal; /* Each needs a period. */
    Expr absorb;
    Tags absorb_tags; /* The shield takes only damage with one of these tags; all when empty. */
    LIST(Modifier) modifiers;
    Symbol group; /* NONE, or: of a group's modifiers of one kind on one attribute, the strongest
                     alone counts. */
    Stacking stacking;
    int32_t max_stacks; /* 0 for no limit. */
    bool shared;
    unsigned control; /* Control bits. A pack gives one name or a list. */
    Tags immune, tags;
    Triggers triggers;

    uint64_t key; /* From pack_finish. */
} Buff;

typedef enum Path { PATH_LINE, PATH_PARABOLA, PATH_POLYLINE, PATH_HOMING } Path;

typedef struct ProjectileDef {
    const char *id; /* Null when it is inline. */
    Path path;
    Expr speed; /* Required. */
    Expr range; /* Required of a parabola, where it is the level distance to the landing place.
                   Otherwise 100 by default, and a polyline ends with its points. */
    Expr radius;
    Expr end_radius; /* At the end of its range; as `radius` when absent. */
    Expr pierce;
    Expr height;            /* parabola: required */
    LIST(const Vec) points; /* polyline: at least one; the path starts at [0, 0, 0] */
    Expr turn_rate;         /* homing: degrees a second; at once when absent */
    Expr homes_while;       /* homing: once this fails, it has lost its target for good */
    bool only_target;       /* It passes through all but its target. */
    bool through_walls;
    Expr bounce_range; /* After a victim it homes on the nearest new one within so many metres, as
                    long as `pierce` lasts. */
    bool volley;       /* The projectiles of one cast hit a victim only once between them. */
    int32_t clash;     /* Two enemy projectiles each lose the other's `clash`. With 0, one passes
                          through. */
    Hit *hit;
    Triggers triggers;
} ProjectileDef;

typedef enum HitOn {
    HIT_ON_SPAWN = 1,
    HIT_ON_ENTER = 2,
    HIT_ON_EXIT = 4,
    HIT_ON_PERIOD = 8,
    HIT_ON_EXPIRE = 16,
} HitOn;

/* A buff that an area holds on those inside. */
typedef struct Aura {
    Effect effect; /* It has the `buff`. */
    Hit reach;     /* It has `targets`, `filter` and `through_walls`. */
    bool include_self;
} Aura;

typedef struct AreaDef {
    const char *id; /* Null when it is inline. */
    ShapeDef shape;
    Duration duration; /* When absent, it ends on the tick on which it spawns. */
    unsigned hit_on;   /* HitOn bits. A pack gives one name or a list. */
    Duration period;
    bool follow; /* It stays with the actor that it spawned at. */
    Hit *hit;
    Aura *aura;
    Triggers triggers;
} AreaDef;
