/* Skills at run time: casting, cooldowns, the clock and windows. */
#pragma once

#include "core/motion/motion.h"

/* An item whose frame a run has entered. It waits in a queue for step 4. */
typedef struct EnteredItem {
    Actor *actor;
    const Item *item;
    int32_t cast;
    int32_t pass; /* The pass that begins, where the item is a loop that repeats. */
} EnteredItem;

/* A part of its clock that a skill with blades has covered on this tick. */
typedef struct ClockStretch {
    int32_t cast;
    int64_t from, to;
} ClockStretch;

/* A cast that has been checked and evaluated, but has changed nothing yet. */
typedef struct Cast {
    const Skill *skill;
    Actor *target;
    Vec aim;
    double speed;
    double cooldown;    /* In ticks. */
    int32_t from_frame; /* The running skill's frame that casts it by an effect, or 0. */
    CastCause cause;
    int32_t listed; /* The index of the input or the policy entry that asked for it, or NONE. */
    Button button;
} Cast;

/* clock.c */
void clocks_advance(World *world);
int64_t clock_rate(const Skill *skill, double speed);
/* Puts the actor at the start of the skill, as if cast `early` ticks ago. */
void run_begin(World *world, Actor *actor, const Cast *cast, double early);
/* Enters a new run's first frames. Their loops and holds can read other actors, so everyone who
 * casts in one step begins before anyone sets off. */
void run_set_off(World *world, Actor *actor);
/* Cancels the running skill as of the start of `frame`. The frames before that still fire. */
void run_cancel(World *world, Actor *actor, int32_t frame);
/* Stops the skill, if one runs. An interruption also closes what the last skill has left open. */
void run_stop(World *world, Actor *actor, SkillEndReason reason);
void run_set_speed(World *world, Actor *actor, SkillRun *run, double speed);
/* Interrupts the running skill if a buff stuns or silences its actor and the skill allows that. */
void run_yield_to_crowd_control(World *world, Actor *actor);
/* Lets a hit window that has hit everyone stay open until the clock is next looked at. */
void run_defer_close(Actor *actor, const Item *window);
void run_skip_reports(World *world, Actor *actor);
void runs_clean_up(World *world);

/* segments.c: loops and holds. */
/* `beyond` is how far this tick takes the clock past the loop's start, or past the pass's end. */
void loop_enter(World *world, Actor *actor, const Item *item, int64_t beyond);
bool loop_repeats(World *world, Actor *actor, int64_t beyond);
bool hold_enter(World *world, Actor *actor, const Item *item);
bool hold_goes_on(World *world, Actor *actor);
void hold_end(World *world, Actor *actor);

/* windows.c */
void timeline_enter(World *world, Actor *actor, const Item *item, int32_t pass);
/* Notes for the run's blades that its clock goes straight on to `reached`. */
void run_note_stretch(World *world, const SkillRun *run, int64_t reached);
void window_open(Scope *scope, SkillRun *run, const Item *item);
void windows_close(World *world, Actor *actor, SkillRun *run, uint64_t windows);
Shape hitbox_shape(const World *world, const Actor *actor, const SkillRun *run, const Item *item);
HitboxView hitbox_view(const World *world, const Actor *actor, const SkillRun *run,
                       const Item *item);

/* cue.c. Both are only for a watched world. */
void cue_play(const Scope *scope, const Effect *effect, const Actor *subject);
/* As the running skill ends. If it was cut, its cues that have not played out end too. */
void cues_end(World *world, const Actor *actor, SkillEndReason reason);

/* cooldown.c */
double cooldown_ticks(Scope *scope, const Skill *skill);
void cooldown_spend(World *world, Actor *actor, const Cast *cast, double early);
/* What is left of `ticks` after one charge goes to the next. */
void cooldown_reduce(World *world, Actor *actor, const Skill *skill, double ticks);
void cooldown_finish(World *world, Actor *actor, const Skill *skill); /* Brings back one charge. */
void cooldowns_recharge(World *world, Actor *actor);

/* cancel.c. These need a running skill. */
bool links_open(const World *world, const Actor *actor); /* Whether any is. */
bool link_is_open(const World *world, const Actor *actor, const Item *link);
bool link_holds(World *world, Actor *actor, const Item *link); /* Its outcome and its condition. */
bool run_gives_way(World *world, Actor *actor, const Skill *skill);
/* The frame from which the skill has been able to cut in, or 0 for any frame. */
int32_t run_opening_for(World *world, Actor *actor, const Skill *skill);

/* aftermath.c */
void aftermath_begin(const World *world, Actor *actor, SkillEndReason reason);
/* Whether a skill that has `after` can start now. */
bool aftermath_admits(const World *world, const Actor *actor, const Skill *skill);
/* Lets a press choose the follow-up of an open combo. True if that uses the press up. */
bool combo_choose(const World *world, Actor *actor, Button button);

static inline void aftermath_close(Actor *actor)
{
    actor->skills.last_skill = NULL;
}

/* cast.c */
void skills_reset(const World *world, Actor *actor);
/* Checks the reasons for a refusal that lie with the caster alone, up to the cooldown. */
CastRefusal cast_readiness(World *world, Actor *actor, const Skill *skill, bool cuts_in);
/* Checks the other reasons. With no refusal, it fills in `cast` unless that is null. */
CastRefusal cast_consider(Scope *caster, const Skill *skill, Cast *cast);
/* Makes both checks. */
CastRefusal cast_try(Scope *scope, const Skill *skill, bool cuts_in, Cast *cast);
/* The caller then calls run_set_off. */
void cast_start(World *world, Actor *actor, const Cast *cast, const TriggerChain *chain);
void cast_refuse(World *world, const Actor *actor, const Skill *skill, CastRefusal refusal);
