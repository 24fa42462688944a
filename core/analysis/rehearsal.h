/* An attacker's inputs, played against a defender and built up one gesture at a time. A motion may
 * begin before the gestures that precede it, and the fight is then played again from a snapshot. So
 * what a rehearsal sees is what the same inputs give in a scenario. */
#pragma once

#include "core/analysis/trial.h"
#include "core/input/gesture.h"

enum {
    MEETINGS_MAX = 32,
    REHEARSAL_GESTURES_MAX = 2048,
    REHEARSAL_MARKS = 2 * MEETINGS_MAX, /* One for each of the first gestures, and a ring. */
};

typedef enum DefenderGuard { GUARD_NONE, GUARD_STANDING, GUARD_CROUCHING } DefenderGuard;

/* How the skill of one gesture first reached the defender. */
typedef struct FirstMeeting {
    int32_t cast;
    Tick tick; /* NONE until it has. */
    Tick gap; /* The ticks on which the defender could act since the hit before. NONE for no hit. */
    bool blocked;
} FirstMeeting;

/* How a rehearsal stands, which a world's snapshot does not hold. */
typedef struct RehearsalProgress {
    ActorView attacker, defender;
    int32_t started;         /* How many gestures have started their skills. */
    bool derailed;           /* Some input has started another skill, or at another time. */
    const Skill *last_skill; /* The attacker's latest, whatever started it. */
    int32_t last_cast;
    const Skill *landed; /* On the last tick. */
    Tick frozen;         /* The attacker's ticks of hitstop. */
    int32_t in_flight;   /* Projectiles and areas. */
    int32_t stuns;       /* The buffs that stun the defender. */

    /* The combo, from the defender's first stun until it can act. */
    bool begun, broken;
    int32_t hits;
    Amount damage;

    Tick gap; /* As in a FirstMeeting, so far. */
    FirstMeeting meetings[MEETINGS_MAX];
} RehearsalProgress;

typedef struct RehearsalMoment {
    void *snapshot;
    RehearsalProgress progress;
} RehearsalMoment;

typedef struct Rehearsal {
    World *world;
    Match match; /* The world's, whose defender a caller may move before a restart. */
    Region region;
    DefenderGuard guard;
    PlayerScript script;
    Gesture *gestures; /* The script's. */
    RehearsalProgress progress;
    RehearsalMoment marks[REHEARSAL_MARKS]; /* Each just after a gesture's skill started. */
    int32_t marked[REHEARSAL_MARKS];        /* Which gesture's that is. */
    RehearsalMoment spare;
    RehearsalMoment around[2]; /* For the caller. */

    bool *landed;      /* Null, or by Skill.index: the attacks that have reached the defender. */
    uint32_t warnings; /* A bit for each Warning that was met. */
    /* Why the last gesture failed: what it started in place of its skill, or the skill's refusal.
     */
    const Skill *stray;
    CastRefusal refusal;
} Rehearsal;

/* Takes the match's actors and terrain, and none of its inputs. The rehearsal must not move. False
 * when memory has run out, which `region.exhausted` also tells later. Close it either way. */
bool rehearsal_open(Rehearsal *rehearsal, const Match *match);
void rehearsal_close(Rehearsal *rehearsal);

/* Forgets all gestures, and plays up to the tick. */
void rehearsal_restart(Rehearsal *rehearsal, DefenderGuard guard, bool walks, Tick tick);

void rehearsal_step(Rehearsal *rehearsal);

/* Makes the gesture with its last press on the next tick, and plays until its skill has started.
 * If that fails, the script stays as it was, and the world must be restored. */
bool rehearsal_make(Rehearsal *rehearsal, Gesture gesture);

/* Drops the gestures after the first `count`, and goes back to just after that one started. */
void rehearsal_rewind(Rehearsal *rehearsal, int32_t count);

/* A moment starts zeroed. Restoring one drops the gestures that had not started then. */
void rehearsal_save(Rehearsal *rehearsal, RehearsalMoment *moment);
void rehearsal_restore(Rehearsal *rehearsal, const RehearsalMoment *moment);

/* False once the fight is over, or memory has run out. */
bool rehearsal_goes_on(const Rehearsal *rehearsal);

/* The tick by which whatever starts now has had its chance. */
Tick rehearsal_horizon(const Rehearsal *rehearsal);

/* The time that a player needs before the first skill, to be ready for any of these. */
Tick rehearsal_lead_in(const Skill *const *skills, int32_t count, int32_t tick_rate);

/* Writes the defender's inputs, all of which come on tick 0, and gives their number. */
int32_t guard_inputs(DefenderGuard guard, Input inputs[2]);
