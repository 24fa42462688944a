/* An actor's state: plain data, with pointers only into the pack and the match. Each system has its
 * own part, and a function that resets that part when the actor enters the fight.
 *
 * Hitstop stops an actor's own time. The skill's clock, stuns, reactions and buffered input are
 * kept in that time, so hitstop never has to shift them. */
#pragma once

#include "core/base/bits.h"
#include "core/base/hash.h"
#include "core/state/body.h"
#include "core/state/input_state.h"
#include "core/state/skill_run.h"

enum { VOLLEYS_MAX = 16 };

typedef enum StunCause {
    STUNNED_BY_HIT = 1,
    STUNNED_BY_BLOCK = 2,
    STUNNED_BY_REACTION = 4,
    STUNNED_BY_GRAB = 8,
    TIMED_STUNS = STUNNED_BY_HIT | STUNNED_BY_BLOCK, /* These end at `stun_until`. */
} StunCause;

/* The status system's part: what keeps an actor from acting. */
typedef struct Status {
    uint8_t stuns;         /* StunCause bits. */
    uint8_t crowd_control; /* The Control bits of the actor's buffs. */
    bool recovering;       /* A `stun_end` event is still to come. */
    Tick frozen_from, frozen_until, frozen_total;
    Tick stun_until, stunned_on;
    int32_t combo_hits, juggle_hits;
} Status;

/* A thrown actor hits the actors that it meets. */
typedef struct ThrownBody {
    const Hit *hit; /* Null while the actor is not flying with a hit. */
    Origin origin;
    int32_t thrower, records, victims;
} ThrownBody;

/* The combat system's part. */
typedef struct CombatState {
    Amount damage_dealt, damage_taken; /* As in ActorView. */
    int32_t buffs;                     /* A list of BuffInstances, oldest first. */
    Tick expires, died;
    int32_t summons;       /* How many the actor and its summons have made. */
    int32_t heaviest_blow; /* The largest damage of `heaviest_step`, among the tick's impacts. */
    int64_t heaviest_step;
    ThrownBody thrown;
    int32_t volley_count;
    int32_t volleys[VOLLEYS_MAX]; /* The latest casts whose volleys have hit the actor. */
} CombatState;

/* The level is in thousandths times the tick rate, so that regeneration cannot drift. */
typedef struct Resource {
    int64_t level, max;
    Amount regen;
    Tick since; /* The tick on which the resource had that level. */
} Resource;

/* The tick on which each step must next look at an actor. Looking early is always harmless. */
typedef struct DueTicks {
    Tick timers, clock, input, motion;
} DueTicks;

typedef struct Actor {
    /* A pass over a crowd reads only up to the body's pose, which is two cache lines. */
    DueTicks due;
    int32_t index, team;
    bool alive, fighter; /* A fighter is alive and is not an object. */
    bool needs_cleanup;  /* The actor has a finishing run, or windows to close as the tick ends. */
    int32_t attacks;     /* The actor's share of Agenda.attacks. */
    const Character *character;
    Body body;

    uint32_t changes; /* Counts the changes to the actor that a policy could read. */
    int32_t owner;    /* For a summon, the match's actor that it goes back to. Otherwise itself. */
    int32_t serial;   /* Which of its owner's summons the actor is, from 1. */
    uint64_t key;     /* The seed of the actor's random streams. */

    Status status;
    SkillState skills;
    InputState input;
    Controller controller;
    CombatState combat;
    InputBuffers input_buffers;

    /* The attribute system's part. The attributes include their modifiers. More arrays whose sizes
     * depend on the pack follow them: see WorldLayout. */
    Amount hp;
    double attributes[];
} Actor;

static inline bool actor_stunned(const Actor *actor)
{
    return actor->status.stuns || (actor->status.crowd_control & CONTROL_STUN);
}

/* Whether the stick moves only the legs. A hit on a skill's last frames still goes where it aimed.
 */
static inline bool actor_keeps_aim(const Actor *actor)
{
    const SkillRun *run = &actor->skills.run, *finishing = &actor->skills.finishing;
    if (run->skill)
        return run->skill->layer == LAYER_UPPER;
    return finishing->skill && finishing->skill->layer == LAYER_UPPER && RUN_OPEN(finishing, hits);
}

static inline bool actors_opposed(const Actor *actor, const Actor *other)
{
    return actor->team != other->team || actor->team == NONE;
}

/* The seed ranks the actors anew for each fight, and that rank settles an exact tie. */
static inline uint64_t actor_tie_rank(const Actor *actor)
{
    return hash_scramble(actor->key);
}

static inline bool actor_wins_tie(const Actor *actor, const Actor *other)
{
    return actor_tie_rank(actor) < actor_tie_rank(other);
}
