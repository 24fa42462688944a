/* An actor's state: plain data, with pointers into the pack alone.
 *
 * Hitstop stops an actor's own time. What it freezes (the skill's clock, stun, reactions, buffered
 * input) is kept in that time, so nothing has to be shifted. */
#pragma once

#include "core/base/bits.h"
#include "core/pack/plan.h"
#include "core/world/world.h"

enum { REQUESTS_MAX = 16, PRESSES_MAX = 32, LEANS_MAX = 32, VOLLEYS_MAX = 16 };

/* One open window of a running skill. */
typedef struct Window {
    union {
        struct {
            int32_t marks, victims;
            int32_t passes; /* Openings that have yet to look for victims. */
            bool evaded;
            double sizes[SHAPE_SIZES];
        } hit;
        struct {
            Vec covered;    /* On this tick: a share of the distance in z, or root motion. */
            Vec lengthened; /* What an `extra` of 1 adds to that root motion. */
            Heading heading;
            double distance; /* Or `extra`. */
            double track, overshoot, snap;
            int32_t blinks;
        } move;
        struct {
            double value;
            int32_t serial;
        } modifier;
    };
} Window;

/* One cast of a skill. */
typedef struct Run {
    const Skill *skill; /* Null when none runs. */
    const Beat *beat;   /* The next to come. */
    int64_t position, rate;
    Tick time; /* The actor's time at which the clock stood at `position`. */
    int32_t cast, target;
    int32_t first_frame; /* The first that the clock showed or jumped over at `time`. */
    uint64_t open;       /* Its open windows. */
    double speed;        /* At the cast. */
    Tick started, held;
    uint8_t bank;    /* Which of the actor's two sets of windows it uses. */
    uint8_t outcome; /* Outcome bits. */
    bool combo_chosen, rooting;
    const Skill *follow_up;

    const Item *loop;
    int32_t pass, passes;
    Tick loop_until;

    const Item *hold;
    int64_t carried; /* What the clock had left over when it stopped. */
    Tick hold_until;
    Tick fell; /* The last tick that a `fall` moved it on. */
    double fall_speed, fall_forward, fall_acceleration, fall_until;

    Vec aim;
    Tick moved; /* The tick that `root_step` and its windows' `covered` belong to. */
    bool root_aloft;
    Vec root_step;
    double root_turn;
} Run;

typedef enum KnockStage { KNOCK_NONE, KNOCK_FLIGHT, KNOCK_DROP, KNOCK_DOWN } KnockStage;

/* A hit reaction, with its figures worked out. */
typedef struct Knock {
    const Reaction *reaction;
    CastRef cast;
    KnockStage stage;
    Heading heading;
    double speed, height, rebound; /* Speed is in metres a tick. */
    Tick start, duration, down_time, get_up_time;
    bool bounced;
} Knock;

/* Pushback. */
typedef struct Shove {
    CastRef cast;
    Vec step;
    Tick given_on, start, ticks_left;
    int32_t attacker; /* Who gives way when a wall is in the way, or NONE. */
} Shove;

/* A circle of the floor in which a body is known to meet no solid and no water. */
typedef struct Clearing {
    double x, z, radius;
} Clearing;

typedef struct Body {
    Pose pose;
    MotionState state;
    bool grounded, ducked;
    double rise; /* Upward, in m/s. */
    Vec drift;   /* Level speed in the air, or of a roll or a vault. */
    Vec takeoff;
    double boost;     /* Of a dash jump. */
    double remaining; /* Of a roll's or a vault's distance. */
    double ledge;
    int32_t air_jumps_used;
    Clearing clearing;
    Knock knock;
    Shove shove;
} Body;

/* What an effect comes from. */
typedef struct Origin {
    const Skill *skill;
    int32_t source; /* Its place in ActorTally.sources. */
    int32_t cast, frame;
    Tick held;
    int32_t applied_by; /* A buff acts outside any cast. This is the cast that applied it. */
} Origin;

static inline CastRef cast_of_run(const Run *run)
{
    return (CastRef){run->skill, run->cast};
}

static inline CastRef cast_of_origin(const Origin *origin)
{
    if (!origin->skill)
        return NO_CAST;
    return (CastRef){origin->skill, origin->applied_by ? origin->applied_by : origin->cast};
}

typedef struct Grab {
    int32_t holder, holding;
    const Effect *effect; /* These are the victim's. */
    CastRef cast;
    Vec offset;
    int32_t ends_with; /* The holder's cast that it lasts for, or 0. */
    Tick until, break_until;
    bool broken;
} Grab;

/* A thrown body that hits what it meets. */
typedef struct Missile {
    const Hit *hit;
    Origin origin;
    int32_t thrower, marks, victims;
} Missile;

typedef struct Controls {
    uint64_t held;
    bool guard;
} Controls;

/* A cast or a press that waits for its chance. */
typedef struct Request {
    const Skill *skill; /* Null for a press. */
    int32_t press, listed;
    Tick expires;
} Request;

typedef struct Press {
    int32_t serial;
    Tick time;
    Button button; /* NONE once it is used up. */
} Press;

/* Where the stick and the crouch and jump buttons pointed from some time on. */
typedef struct Lean {
    float x, z;
    Tick time;
    int8_t up;
} Lean;

/* The clip that fades out after a skill. */
typedef struct Fade {
    const Skill *skill;
    int64_t position;
    Tick started, ended;
} Fade;

/* A skill and its clock as step 2 of a tick found them. */
typedef struct Showing {
    const Skill *skill;
    int64_t position;
    Tick tick;
} Showing;

typedef enum Hindrance {
    HINDER_HITSTUN = 1,
    HINDER_BLOCKSTUN = 2,
    HINDER_REACTION = 4,
    HINDER_GRAB = 8,
} Hindrance;

typedef struct Cooldown {
    Tick due;
    int32_t used; /* Charges. The last one comes back unannounced, once `due` has passed. */
} Cooldown;

/* Regeneration is worked out on reading, in thousandths times the tick rate, so it cannot drift. */
typedef struct Resource {
    int64_t level, max;
    Amount regen;
    Tick since;
} Resource;

/* The ticks of the world on which each step must next look. Looking early is always harmless. */
typedef struct Dues {
    Tick timers, clock, input, motion;
} Dues;

/* What a policy's last thought rested on. While that stays so, thinking again would give the same.
 */
typedef struct Conviction {
    Tick until;
    int32_t target;
    uint32_t own_changes, target_changes;
    bool reads_target;
    double nearest, farthest; /* The target's distance. */
    double pace;              /* 1 toward the target, -1 away from it, or 0. */
} Conviction;

typedef struct Actor {
    /* Up to the body's pose is all that a pass over a crowd reads: two cache lines. */
    Dues due;
    int32_t index, team;
    bool alive, fighter; /* A fighter is alive and no object. */
    bool untidy;         /* It has a trailing run, or windows to close as this tick ends. */
    int32_t strikers;    /* Its share of World.strikers. */
    const Character *character;
    Vec stood;                 /* Where it was when step 5 last began. */
    double listed_x, listed_z; /* Where the grid has it. */
    Body body;

    bool steering, recovering, controls_changed;
    uint8_t hindrance, control;
    uint8_t request_count;
    uint32_t changes; /* Counts all that happens to it which a policy could read. */
    Tick frozen_from, frozen_until, frozen_total;
    const Player *player;
    Amount hp, damage_dealt, damage_taken; /* As ActorView has them. */
    int32_t buffs;                         /* The first of a list, oldest first. */
    int32_t owner; /* The scenario's actor that it goes back to: itself, unless it is a summon. */
    uint64_t key;

    Run run;
    Run trailing; /* A skill that finished on this tick still fires its last frames. */

    Tick stun_until, stunned_on, knocked_on, state_since;
    int32_t combo_hits, juggle_hits;
    Tick recharge_due, expires, died;
    int32_t serial, summons;
    int32_t heaviest_blow; /* Of the step `heaviest_step`, as a place among the tick's impacts. */
    int64_t heaviest_step;
    Tick casting_on;
    int32_t effect_casts;
    const Skill *last_skill;

    /* Input lands in `wanted`, which others see only after step 3 and outside hitstop. */
    Controls controls, wanted;
    Vec stick; /* The policy's while that steers, and otherwise the input's. */
    Heading stick_heading;
    Vec input_stick, aim;
    Heading camera;
    bool aiming, has_camera;
    int32_t named_target, last_nearest;
    int32_t policy_entry;
    uint32_t thoughts;
    Conviction conviction;
    bool policy_steers, policy_guards;

    Grab grab;
    Missile missile;
    int32_t touching; /* An object's marks. */
    Fade fade;
    Showing shown;

    int32_t press_count, lean_count, volley_count;
    Tick leaned_on;
    Request requests[REQUESTS_MAX];
    Press presses[PRESSES_MAX];
    Lean leans[LEANS_MAX];
    int32_t volleys[VOLLEYS_MAX]; /* The latest casts whose volleys have hit it. */

    /* With modifiers. The rest of the record, whose size depends on the pack, follows: see Layout.
     */
    double attributes[];
} Actor;
