/* The skill system's part of an actor. */
#pragma once

#include "core/base/deadline.h"
#include "core/pack/traits.h"
#include "core/state/event.h"

typedef struct HitWindow {
    int32_t records; /* A list of HitRecords. */
    int32_t victims;
    int32_t passes; /* How often the window has opened since it last looked for victims. */
    bool evaded;
    bool fresh; /* It has opened on this tick, and was not open before. */
    bool sized; /* The shape's sizes are not constant, so `sizes` holds them. */
    double sizes[SHAPE_SIZES];
    Heading facing; /* The actor's as it opened, or as a blade last looked for victims. */
} HitWindow;

typedef struct MoveWindow {
    Vec covered; /* On this tick: shares of the distance in z and the height in y, or root motion.
                  */
    Vec lengthened; /* What an `extra` of 1 adds to that root motion. */
    Heading heading;
    double distance; /* For a compensatory move, its `extra`. */
    double height, track, overshoot, snap;
    int32_t blinks; /* How many wait for step 5. */
} MoveWindow;

typedef struct ModifierWindow {
    double value;
    int32_t serial;
} ModifierWindow;

/* The state of one open window of a running skill. Other types of window have none. */
typedef union Window {
    HitWindow hit;
    MoveWindow move;
    ModifierWindow modifier;
} Window;

/* How a running skill moves its actor, apart from its `move` items. */
typedef struct SkillMotion {
    Tick fell; /* The last tick on which a `fall` moved the actor. */
    double fall_speed, fall_forward, fall_acceleration, fall_until;

    Tick moved; /* The tick that the root step and each window's `covered` belong to. */
    bool root_aloft;
    Vec root_step;
    double root_turn;
} SkillMotion;

/* One cast of a skill. */
typedef struct SkillRun {
    const Skill *skill; /* Null when no skill runs. */
    const ScheduleEntry *next_entry;
    int64_t position, rate; /* In clock units, and clock units a tick. */
    Tick time;              /* The actor's time at which the clock stood at `position`. */
    int32_t cast, target;
    int32_t first_frame; /* The first frame that the clock showed or jumped over at `time`. */
    uint64_t open;       /* A bit for each open window. */
    double speed;        /* The skill's `speed`, as it was at the cast. */
    Tick started, held;
    uint8_t bank;    /* Which of the actor's two sets of windows the run uses. */
    uint8_t outcome; /* OUTCOME_ bits. */
    bool has_root_motion;
    const Skill *follow_up;

    const Item *loop;
    int32_t pass, passes;
    double loop_until; /* In the actor's time. */

    const Item *hold;
    int64_t carried; /* The clock units still to be played: a head start, or what a hold cut off. */
    Deadline hold_until;

    Vec aim;
    SkillMotion motion;
} SkillRun;

/* The open windows of a run that belong to one of its schedule's sets. */
#define RUN_OPEN(run, set) ((run)->open ? (run)->open & (run)->skill->schedule->set : 0)

/* The running skill's links, up to a null. */
static inline const Item *const *run_links(const SkillRun *run)
{
    static const Item *const none = NULL;
    return run->skill && run->skill->schedule->links ? run->skill->schedule->links : &none;
}

/* What the last skill has left open. Its times are the actor's, and count once that skill is over.
 */
typedef struct Aftermath {
    Tick ends, branches; /* When the skill reached its end and `branch`, or would have. */
    bool combo_closed;   /* A press has chosen, or the actor has rolled or jumped since. */
} Aftermath;

/* The clip that fades out after a skill. */
typedef struct ClipFade {
    const Skill *skill;
    int64_t position;
    Tick started, ended;
} ClipFade;

/* A skill and its clock as step 2 of a tick found them. */
typedef struct ClockSample {
    const Skill *skill;
    int64_t position;
    Tick tick;
} ClockSample;

/* The invulnerability that closed last, and when. */
typedef struct LapsedWindow {
    const Item *window;
    Tick tick;
} LapsedWindow;

typedef struct Cooldown {
    Deadline back; /* When the next charge comes back. */
    /* The charges in use. The last one counts as back once that has passed, with no timer. */
    int32_t used;
} Cooldown;

typedef struct SkillState {
    SkillRun run;
    SkillRun finishing;      /* A skill that finished on this tick still fires its last frames. */
    const Skill *last_skill; /* The running skill, or the last one. A stun forgets it. */
    Aftermath aftermath;
    Deadline finished; /* When a skill last finished. It counts only on that tick. */
    Tick recharge_due;
    Tick waiting_since;   /* The tick of the last cast, or 0. */
    Tick effect_casts_on; /* The tick that `effect_casts` counts for. */
    int32_t effect_casts;
    ClipFade fade;
    ClockSample before_clocks;
    LapsedWindow lapsed;
} SkillState;

/* The skill, buff or character that an effect comes from. */
typedef struct Origin {
    const Skill *skill;
    int32_t source; /* A place in ActorTally.sources. */
    int32_t cast, frame;
    Tick held;
    int32_t applied_by; /* A buff acts outside any cast. This is the cast that applied the buff. */
} Origin;

static inline CastRef cast_of_run(const SkillRun *run)
{
    return (CastRef){run->skill, run->cast};
}

static inline CastRef cast_of_origin(const Origin *origin)
{
    if (!origin->skill)
        return NO_CAST;
    return (CastRef){origin->skill, origin->applied_by ? origin->applied_by : origin->cast};
}
