/* The motion system's part of an actor. */
#pragma once

#include "core/state/event.h"

/* A reaction flies for its duration, drops while it is still in the air, and then lies down. */
typedef enum ReactionStage { STAGE_NONE, STAGE_FLIGHT, STAGE_DROP, STAGE_DOWN } ReactionStage;

/* A hit reaction, with its expressions evaluated. */
typedef struct ReactionState {
    ReactionStage stage;
    ReactionKind kind;
    Ease ease;
    Tick hang;
    CastRef cast;
    Heading heading;
    double speed, height, rebound; /* The speed is the mean, in metres a tick. */
    Tick start, duration, down_time, get_up_time;
    Tick lies_until; /* When a `down` that this one has replaced would have let the victim up. */
    bool bounced;
} ReactionState;

typedef struct PushbackState {
    CastRef cast;
    Vec step;
    Tick given_on, start, ticks_left;
} PushbackState;

/* The last `back` that acted as pushback, which a weightier one of the same tick replaces. */
typedef struct Shove {
    Vec step;
    double speed;
    Tick given_on, duration;
} Shove;

enum { PUSHERS_MAX = 8 };

/* An attacker that moves back when a wall stops its victim's pushback. */
typedef struct Pusher {
    Vec step; /* The attacker's part of the pushback's step. */
    int32_t actor;
} Pusher;

/* A circle of the floor in which a body is known to meet no solid and no water. */
typedef struct OpenFloor {
    double x, z, radius;
} OpenFloor;

typedef struct Grab {
    int32_t holder, holding; /* Each is an actor, or NONE. */

    /* The rest is kept by the held actor. */
    CastRef cast;
    Vec offset;
    int32_t ends_with; /* The holder's cast that the grab lasts for, or 0. */
    Button break_button;
    Tick until, break_until;
    bool broken;
    const Pairing *pairing; /* Null for a plain grab. One who dies in a paired move keeps it. */
    int32_t lead;           /* The holder, which such a corpse remembers. */
} Grab;

/* The last hit that shook the actor, kept only if its clips depend on that. */
typedef struct Struck {
    Tick on, since; /* In the world's time, and in the actor's. */
    int32_t side;   /* A HitSide, or NONE. */
    double force;
} Struck;

typedef struct Corpse {
    Tick moves_until; /* TICK_NEVER until it has come to rest. */
    bool floored;     /* It was off its feet when it died. */
} Corpse;

typedef struct Body {
    Vec previous_position; /* Where the body was when step 5 last began. */
    double grid_x, grid_z; /* Where the grid lists the body. */
    Pose pose;
    MotionState state;
    bool grounded, ducked;
    double rise; /* The upward speed, in m/s. */
    Vec drift;   /* The level velocity in the air, or of a roll or a vault. */
    Vec takeoff;
    double boost;     /* The speed factor of a dash jump. */
    double remaining; /* The distance that a roll or a vault has left. */
    double ledge;     /* The height that a vault rises to. */
    int32_t air_jumps_used;
    Tick state_since, reaction_on;
    Tick floored_on; /* When a reaction last began while the body was on its feet. */
    Tick cramped_on; /* When the body last overlapped another so deeply that any step might pass it.
                      */
    /* Another body is in its way, and its policy has until then to see it. */
    Tick obstructed_until;
    int32_t touching; /* For an object, a list of HitRecords of the fighters that touch it. */
    OpenFloor open_floor;
    ReactionState reaction;
    PushbackState pushback;
    Grab grab;
    int32_t plunged; /* The last cast whose `fall` has reached the ground. */
    Struck struck;
    Corpse corpse;
    int32_t pusher_count;
    Pusher pushers[PUSHERS_MAX];
    Shove shove;
} Body;

static inline bool reaction_moves(const ReactionState *reaction)
{
    return reaction->stage == STAGE_FLIGHT || reaction->stage == STAGE_DROP;
}

/* A knockdown has the state `down` already while its victim is still falling over. */
static inline bool body_lies(const Body *body)
{
    return body->state == STATE_DOWN && body->reaction.stage == STAGE_DOWN;
}
