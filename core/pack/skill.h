/* Skills and their timelines. */
#pragma once

#include "core/pack/clip.h"
#include "core/pack/move.h"

enum { SKILL_WINDOWS_MAX = 64, SKILL_FRAMES_MAX = 1000000, SKILL_BUTTONS_MAX = 16 };

typedef struct Phase {
    const char *name;
    Symbol symbol;
    int32_t frames; /* At least 1: empty phases are left out. */
    const Clip *clip;
} Phase;

typedef enum ItemType {
    ITEM_EFFECT,
    ITEM_SPEED,
    ITEM_LOOP,
    ITEM_HOLD,
    ITEM_LINK, /* It spans frames, but has no state, so a skill may have any number. */
    /* Windows: at most SKILL_WINDOWS_MAX in a skill. A timeline's `hit` is always ITEM_HIT, unless
     * it has `select` or `"who": "self"`; then it is an effect, on one frame. */
    ITEM_HIT,
    ITEM_MOVE,
    ITEM_INVULNERABLE,
    ITEM_ARMOR,
    ITEM_HURTBOX,
    ITEM_MODIFIER,
    ITEM_TRIGGER,
    /* pack_finish adds these. */
    ITEM_PHASE,
    ITEM_MARKER,
} ItemType;

enum { OUTCOME_HIT = 1, OUTCOME_BLOCK = 2, OUTCOME_WHIFF = 4, OUTCOME_ANY = 7 };

typedef LIST(struct Skill *) Skills;

/* An item on a clip event's name appears once for each such event. */
typedef struct Item {
    ItemType type;
    int32_t from, to; /* Equal for an item on one `frame`. Within the skill, and from <= to. */
    int32_t listed;   /* Its index in the pack's `timeline`. */
    Expr when;        /* Every type's, an effect's too, unless that has `select`. */

    Effect *effect;
    Hit *hit;
    Move *move;
    Expr speed;
    Expr times;          /* loop: one of times, duration and while is required; with several, the
                            first to run out ends it. Loops may not overlap. */
    Duration duration;   /* loop: `duration`; hold: `max` */
    Expr condition;      /* loop, hold: `while` */
    Fall *fall;          /* hold: one of while, max and fall is required */
    Button button;       /* link: NONE without one */
    Skills skills;       /* link: its `skill`, and then its `skills` */
    unsigned outcome;    /* link: Outcome bits; all by default */
    Tags tags;           /* link: of skills. invulnerable, armor: of hits. */
    int32_t level;       /* armor */
    Hurtboxes hurtboxes; /* hurtbox: they replace the character's. A pack gives `hurtboxes`, or one
                            as `part`, `shape` and `multiplier`. */
    Modifier modifier;   /* modifier: its fields stand in the item itself */
    Trigger trigger;     /* trigger: likewise; its `when` is in the trigger, not above */

    /* From pack_finish. */
    const char *name; /* A phase's or a marker's. */
    int32_t window;   /* Its place among the skill's windows, or NONE. */
} Item;

enum { CANCEL_EDGE_END = -1 };

/* A frame of whichever skill is cut short: a marker's name, or else a number. */
typedef struct CancelEdge {
    const char *marker;
    int32_t frame;
} CancelEdge;

/* An entry of `cancels`. With neither skills nor tags, it is about every other skill. */
typedef struct Cancel {
    Tags skills; /* Their names. They need not be in the pack. */
    Tags tags;
    CancelEdge from, to;
    Symbol during; /* A phase in place of those, or NONE. */
    unsigned outcome;
    Expr when;
    int32_t listed;
} Cancel;

typedef struct Cost {
    int32_t resource; /* NONE for "hp", which a cast may not spend to 0. */
    Expr amount;
} Cost;

/* One direction of a motion input, numbered as on a keypad by one who faces right. */
typedef struct MotionStep {
    int32_t direction; /* 1 to 9. */
    bool charged;      /* Written in brackets: "[4]6". */
} MotionStep;

typedef enum Layer { LAYER_FULL, LAYER_UPPER } Layer;

typedef struct Skill {
    const char *id;
    Symbol name;
    int32_t index; /* In Pack.skills. */
    double fps;
    Expr speed;         /* Default 1. */
    int32_t frames;     /* The total: at least 1. */
    LIST(Phase) phases; /* They add up to `frames`. */
    Markers markers;    /* Its own, by frame and then name, with hj, cs and bs under their long
                           names; under `"drive": "action"`, the clip's events too. */
    int32_t commit, branch, free; /* Frames; 0 without the marker. */
    int32_t armor;                /* Its level before `free`. */
    LIST(const Button) buttons;
    LIST(const MotionStep) motion; /* "236", made before the last button. Needs `buttons`. */
    Tick input_window; /* From the first direction or button to the last. 0 is no limit, and the
                          default without `motion`; with it the default is 300 ms. */
    Tick charge_time;  /* How long a charged direction is held. Default 750 ms. */
    LIST(Cost) cost;   /* By name. */
    Duration cooldown;
    int32_t charges;
    Expr when, range;
    Selector *select; /* Chooses its target at the cast; with nobody, the cast is refused. */
    bool aimed;       /* It is cast at the actor's aim, which `range` then cuts short. */
    Skills after;
    Tick after_within;
    LIST(Cancel) cancels;
    bool cancelable;
    Button combo_button;                    /* NONE without `combo`, which needs a branch marker. */
    struct Skill *combo_early, *combo_late; /* Either may be null. */
    Tick combo_open_for;
    Layer layer;
    const Clip *clip; /* Not beside clips in phases. */
    bool root_motion;
    Tick blend_in, blend_out; /* NONE where the character's count. */
    Tags tags;
    LIST(Item) timeline; /* As listed. */

    /* From pack_finish. */
    uint64_t key;
    struct Schedule *schedule;
} Skill;

static inline Tick skill_blend(Tick own, Tick characters)
{
    return own == NONE ? characters : own;
}

const Phase *skill_phase(const Skill *skill, int32_t frame);
