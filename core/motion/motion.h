/* Everything that moves an actor. */
#pragma once

#include "core/attribute/attribute.h"
#include "core/scope/select.h"
#include "core/status/status.h"
#include "core/trigger/trigger.h"

enum {
    PRIORITY_LOCOMOTION = 10,
    PRIORITY_ROOT_MOTION = 20,
    PRIORITY_MOVES = 30,
    PRIORITY_REACTION = 40,
    PRIORITY_GRAVITY = 50,
};

/* A body that comes this near to an object touches it. */
#define TOUCH_GAP 0.02

/* A step of up to this share of a body's radius cannot carry it through another body. The figure
 * is odd, so that rounding does not decide for a round speed. */
#define SLOW_STEP 0.5013

/* A swimmer floats with this share of its height under water. */
#define DRAUGHT 0.7

/* A swimmer this near to the level at which it floats is at the surface. */
#define FLOAT_SLACK 1e-6

/* How many ticks a forecast looks ahead. */
enum { FORECAST_TICKS_MAX = 1024 };

/* One body's step, as the hooks build it. A dry run moves a copy of the body for a forecast, and
 * changes and reports nothing else. */
typedef struct Movement {
    World *world;
    Actor *actor;
    Body *body;
    Tick now; /* The actor's time. */
    bool dry_run;
    bool weightless, pushes, through_bodies;
    bool reacting, blinked;
    bool is_push;      /* The step is the sum of a round's pushes on the body. */
    bool restless;     /* The body has to be looked at on the next tick, even if it stands still. */
    MotionState state; /* The state that locomotion chooses for this tick. */
    Heading root_facing; /* The facing before root motion turned it. */
    Vec step;
    Vec skill_step; /* The part of the step that a skill makes. */
} Movement;

/* A body's way through one tick, whose time runs from 0 to 1. It bends where it meets a wall. */
typedef struct BodyPath {
    Vec from, bend, end;
    double bends_at;
    /* A body that touches another at `slows_at` takes the rest of the tick to get as far as it
     * would otherwise have got at `stops_at`. Both are 1 where nothing is in the way. */
    double slows_at, stops_at;
} BodyPath;

/* How a body's path meets another body. */
typedef struct Meeting {
    double touches_at;
    double stops_at; /* The body can go on until then. At 1 nothing is in its way. */
} Meeting;

/* A step that waits until all steps are known, because another body may cut it short. */
typedef struct Sweep {
    Movement movement;
    double length;
    bool stoppable;
    bool sinks; /* No skill moves the body, so it runs into others and shoves them. */
    BodyPath path;
    double touches_at; /* The first meeting of the present round of cuts. */
    Meeting cut;       /* The cut that this round will make. */
    Vec lost;          /* The part of the step that was cut off, if any was. */
    Vec blinked_from;
} Sweep;

/* A body that a `push` move carries, and the share of the way from which it does. */
typedef struct Carried {
    Actor *actor;
    double from;
} Carried;

/* The pushes on a body in step 5, which are applied once all bodies have moved. */
typedef struct PushTotal {
    int64_t x, z; /* In whole units, so that the order of pushes cannot matter. */
    bool pushed, pinned, moved;
    bool drives;  /* Its own move pushes a train. */
    Sweep *sweep; /* Set only while the sweeps run. */
} PushTotal;

/* A motion that began or ended on this tick. It is reported when the tick ends. */
typedef struct MotionNote {
    Actor *actor;
    EventType type;
    MotionMode mode;
    CastRef cast;
    bool instant;
    Vec from, to; /* Only a blink has `to`. */
} MotionNote;

/* motion.c */
void motion_run(World *world);
void gravity_add(Movement *movement);
Passage movement_apply(Movement *movement);

/* body.c */
void body_reset(World *world, Actor *actor, Pose pose);
/* Sets a new actor on the terrain, once it has its attributes. */
void body_place(World *world, Actor *actor);
void body_let_go(World *world, Actor *actor);
void body_set_state(World *world, Actor *actor, MotionState state);
double body_find_open_floor(const World *world, const Actor *actor,
                            Body *body); /* Gives the radius. */
Hull body_hull(const Actor *actor, const Body *body);
bool body_near_ground(const World *world, const Actor *actor, const Body *body, double height);
/* The height of the feet at which the body would float here, or -INFINITY out of water. */
double body_float_level(const World *world, const Actor *actor, const Body *body);
bool body_floats(const World *world, const Actor *actor, const Body *body);
/* Moves the body as far as the terrain lets it, and gives how far that was. */
Vec body_shift(const World *world, const Actor *actor, Body *body, Vec step);

static inline bool actor_rooted(const Actor *actor)
{
    return actor->status.crowd_control & CONTROL_ROOT;
}

/* Gives how far below the surface a body's feet float. One that cannot swim sinks without end. */
static inline double draught_of(const Character *character, double swim_speed)
{
    return swim_speed > 0 ? DRAUGHT * character->height : INFINITY;
}

/* Whether the actor is an object that no push or hit moves. */
static inline bool actor_is_fixed(const Actor *actor)
{
    return actor->character->object && !actor->character->object->pushable;
}

/* Gives the longest step that the actor can take without a sweep. */
static inline double actor_slow_step(const World *world, const Actor *actor)
{
    return actor->body.cramped_on < world->tick - 1 ? actor->character->radius * SLOW_STEP : 0;
}

static inline bool step_is_slow(const World *world, const Actor *actor, Vec step)
{
    return level_within(step, (Vec){0, 0, 0}, actor_slow_step(world, actor));
}

static inline void skill_step_add(Movement *movement, Vec step)
{
    if (actor_rooted(movement->actor))
        return;
    movement->step = vec_add(movement->step, step);
    movement->skill_step = vec_add(movement->skill_step, step);
}

static inline bool moved_by_skill(const Movement *movement)
{
    return movement->skill_step.x != 0 || movement->skill_step.z != 0;
}

static inline double body_height(const Actor *actor, const Body *body)
{
    const double share =
        body->ducked ? number_clamp(actor->attributes[ATTRIBUTE_CROUCH_HEIGHT_FACTOR], 0, 1) : 1;
    return actor->character->height * share;
}

/* Gives how far a place on the floor is inside the open floor that the body remembers. */
static inline double open_floor_room(const OpenFloor *open, Vec place)
{
    return open->radius - fabs(place.x - open->x) - fabs(place.z - open->z);
}

/* Gives how far the body can go on the floor before a solid or water could matter. The result is
 * below 0 off the open floor, and may be too low where it exceeds `wanted`. */
static inline double body_open_room(const World *world, const Actor *actor, Body *body,
                                    double wanted)
{
    const Vec feet = body->pose.position;
    if (!body->grounded || feet.y != 0)
        return -1;
    const double room = open_floor_room(&body->open_floor, feet);
    return room >= wanted ? room : body_find_open_floor(world, actor, body);
}

/* Gives where the terrain would let a step take the body. */
static inline Passage body_pass(const World *world, const Actor *actor, Body *body, Vec step)
{
    const double stride = fabs(step.x) + fabs(step.z);
    if (body->grounded && step.y == 0 &&
        (stride == 0 || body_open_room(world, actor, body, stride) >= stride))
        return (Passage){.position = vec_add(body->pose.position, step), .grounded = true};
    const Hull hull = body_hull(actor, body);
    return terrain_pass(world_terrain(world), &hull, body->pose.position, step, body->grounded);
}

/* No body goes farther out than NUMBER_MAX, so that positions stay exact to a millimetre. */
static inline void body_go_to(Body *body, Vec place)
{
    if (fabs(place.x) + fabs(place.y) + fabs(place.z) < NUMBER_MAX)
        body->pose.position = place;
}

/* Whether the counters of the actor's last time in the air are clear. Only a full step on the
 * ground clears them. */
static inline bool actor_has_landed(const Actor *actor)
{
    const Body *body = &actor->body;
    return !body->air_jumps_used && !actor->status.juggle_hits && body->boost == 1 &&
           body->rise == 0;
}

/* Whether the body is in a roll or a vault, which goes on to its end. */
static inline bool body_committed(const Body *body)
{
    return (body->state == STATE_ROLL || body->state == STATE_VAULT) && body->remaining > TOUCH;
}

/* hooks.c: a game's own hooks. `*next` starts at 0. */
void hooks_settle(World *world, int32_t actor);
void hooks_run_below(Movement *movement, int64_t priority, int32_t *next);

/* locomotion.c */
bool locomotion_allows(const World *world, const Actor *actor, Button button);
void locomotion_begin(World *world, Actor *actor, Button button);
/* Does all of step 5 for an actor that only runs or stands on an open floor. False for any other
 * actor. */
bool locomotion_plain(World *world, Actor *actor);
/* Gives for how many ticks such an actor, or one that is pushed back, will only move by `step`. */
Tick locomotion_course(const World *world, const Actor *actor, Vec *step);
double run_speed(const Actor *actor);
double locomotion_speed(const Actor *actor); /* In its present gait. */
void locomotion_add(Movement *movement);
void locomotion_settle(Movement *movement, const Passage *passage);

/* skill_motion.c */
void run_cover(const World *world, SkillRun *run, Window *windows, int64_t from, int64_t to);
void move_open(Scope *scope, const Item *item, Window *window, bool was_open);
void move_close(World *world, Actor *actor, const SkillRun *run, const Item *item);
void root_motion_add(Movement *movement, const SkillRun *run);
void moves_add(Movement *movement, const SkillRun *run, Window *windows);
/* Gives for how many ticks the actor's skill will move it by `step` and do nothing else. */
Tick move_course(const World *world, const Actor *actor, Vec *step);
/* Gives the level way that the skill has left to go before it is back on the ground. */
Vec skill_way_down(const World *world, const Actor *actor, const Body *body, const SkillRun *run);

/* plunge.c */
void fall_add(Movement *movement, SkillRun *run);
/* The body remembers a fall that has reached the ground. */
bool fall_is_over(const World *world, const Actor *actor, Body *body, const SkillRun *run);
/* Keeps what is left of such a skill's motion from leaving that ground. */
void plunge_stop_at_edge(Movement *movement);

/* Whether the run's `fall` is behind it, and has brought the body to the ground. */
static inline bool run_has_plunged(const SkillRun *run, const Body *body)
{
    return body->plunged == run->cast && run->skill;
}

/* jump.c */
/* `way` is level, and is covered by the time at which the actor is back at its height. */
void jump_begin(World *world, Actor *actor, double height, Vec way);

/* place.c */
/* A body that floats at a place counts as standing there. */
typedef enum PlaceFit { FIT_BLOCKED, FIT_NO_GROUND, FIT_STANDS } PlaceFit;

typedef struct BlinkReach {
    Heading heading;
    double distance, overshoot, snap;
    bool through_walls;
} BlinkReach;

PlaceFit place_for_blink(const World *world, const Actor *actor, const BlinkReach *reach,
                         Vec *place);
/* Finds the place at `goal`, or else the nearest one on the line back to `from`. */
PlaceFit place_near(const World *world, const Hull *hull, double draught, Vec from, Vec goal,
                    Vec *place);
/* Brings `goal` to the anchor's side of every solid. False if the hull does not fit there. */
bool place_at_offset(const World *world, const Hull *hull, Pose anchor, Vec *goal);

/* blink.c */
void blink(World *world, Actor *actor, const SkillRun *run, const Item *item, const Window *window);
bool teleport(World *world, Actor *actor, Vec goal, CastRef cast); /* False if refused. */

/* reaction.c */
ReactionState reaction_evaluate(Scope *scope, const Reaction *def, Heading heading, Vec centre);
Vec reaction_first_step(const ReactionState *reaction); /* In metres a tick. */
void reaction_begin(World *world, Actor *victim, ReactionState reaction, const Actor *attacker,
                    CastRef cast);
void reaction_force(World *world, Actor *victim, const ReactionState *reaction, CastRef cast);
void reaction_end(World *world, Actor *actor);
bool reaction_stuns(const World *world, const Actor *actor);
Tick reaction_course(const World *world, const Actor *actor, Vec *step); /* See move_course. */
void reaction_get_up(Movement *movement);
void reaction_add(Movement *movement);
void reaction_settle(Movement *movement, const Passage *passage, Vec from, double fall_speed);

/* pushback.c. Only an `attacker` that is not null is moved back by a wall. */
PushbackState pushback_evaluate(Scope *scope, const Pushback *def, Heading heading);
void pushback_begin(World *world, Actor *victim, PushbackState pushback, const Actor *attacker,
                    CastRef cast);
void pushback_end(World *world, Actor *actor);
void pushback_add(Movement *movement);
void pushback_settle(const Movement *movement, const Passage *passage);

/* corpse.c */
void corpse_let_fall(World *world, Actor *actor); /* As the actor dies. */
void corpse_stop(World *world, Actor *actor);
void corpses_move(World *world);

/* pair.c */
/* Gives where a held body belongs, in its holder's axes. */
Vec grab_offset(const World *world, const Actor *held);
void pair_keep_step(World *world, Actor *held);
/* Whether the victim is in a paired move that the attacker cannot interrupt. */
bool pair_shields(const World *world, const Actor *victim, const Actor *attacker);

/* release.c */
Event *grab_report(World *world, EventType type, const Actor *victim); /* Null if unwatched. */
void grab_end(World *world, Actor *victim, GrabEndReason reason);
void grab_end_with_cast(World *world, const Actor *holder, int32_t cast);
void grabs_release(World *world, Actor *actor); /* Both as the holder and as the held. */

/* sweep.c */
void sweeps_run(World *world, Sweep *first, const Sweep *end);
void sweep_alone(Movement *dry_run); /* Against the other bodies as they stand. */

/* train.c */
void trains_push(World *world);

/* bodies.c */
/* Gives the share of `way` that the actor can go before a body that does not give way. */
double bodies_bar(World *world, const Actor *actor, Vec way);
void bodies_push(World *world, Actor *actor, Vec push);
void bodies_carry(World *world, Actor *held);
bool bodies_touch(const Actor *object, const Actor *fighter);
void bodies_settle(World *world);
void bodies_face_targets(World *world);

/* forecast.c. Gives the note, or null where nobody watches. */
MotionNote *motion_note_add(World *world, Actor *actor, EventType type, MotionMode mode,
                            CastRef cast);
void motion_forecasts_report(World *world);
