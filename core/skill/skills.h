/* Skills at run time: casting, the clock, the timeline and input. */
#pragma once

#include "core/world/scope.h"

/* An item whose frame a run has entered, waiting for step 4. */
typedef struct Entered {
    Actor *actor;
    const Item *item;
    int32_t cast;
    int32_t pass; /* For a loop's repeat. */
} Entered;

/* A cast that has been checked and worked out, and has changed nothing yet. */
typedef struct Cast {
    const Skill *skill;
    Actor *target;
    Vec aim;
    double speed;
    Tick cooldown;
    CastCause cause;
    int32_t listed;
    Button button;
} Cast;

/* What an actor has chosen in step 3. All choose before any choice is carried out. */
typedef struct Decision {
    Actor *actor;
    Cast cast;       /* Its skill is null for none. */
    Button movement; /* Jump, roll or NONE. */
} Decision;

/* clock.c */
void clocks_advance(World *world);
void run_begin(World *world, Actor *actor, const Cast *cast);
void run_stop(World *world, Actor *actor, SkillEndReason reason);
void run_set_speed(World *world, Actor *actor, Run *run, double speed);
/* Lets a window that can do no more close whenever the clock is next looked at. */
void run_overlook_close(Actor *actor, const Item *window);
void run_pass_reports(World *world, Actor *actor);
void runs_tidy(World *world);
int64_t run_position(const World *world, const Actor *actor);
Showing run_before_clocks(const World *world, const Actor *actor);
int32_t run_frame(const World *world, const Actor *actor);
bool window_is_past(const Run *run, const Item *item);
const Phase *skill_phase(const Skill *skill, int32_t frame);

/* segments.c: loops and holds. */
void loop_enter(World *world, Actor *actor, const Item *item);
bool loop_repeats(World *world, Actor *actor);
bool hold_enter(World *world, Actor *actor, const Item *item);
bool hold_goes_on(World *world, Actor *actor);
void hold_end(World *world, Actor *actor);

/* timeline.c */
void timeline_enter(World *world, Actor *actor, const Item *item, int32_t pass);
void timeline_fire(World *world);
void windows_close(World *world, Actor *actor, Run *run, uint64_t windows);

static inline Cooldown *cooldown_of(const World *world, const Actor *actor, const Skill *skill)
{
    return &ACTOR_ARRAY(Cooldown, world, actor, cooldowns)[skill->index];
}

static inline int32_t charges_used(const World *world, const Cooldown *cooldown)
{
    return cooldown->used == 1 && world->tick >= cooldown->due ? 0 : cooldown->used;
}

static inline bool cooldown_ready(const World *world, const Actor *actor, const Skill *skill)
{
    return charges_used(world, cooldown_of(world, actor, skill)) < skill->charges;
}

/* cast.c */
void cooldown_reduce(World *world, Actor *actor, const Skill *skill, Tick ticks);
void cooldowns_recharge(World *world, Actor *actor);
/* The running skill's link windows that the clock is in. */
uint64_t links_open(const World *world, const Actor *actor);
bool link_holds(World *world, Actor *actor, const Item *link);
/* The reasons that lie with the caster alone, up to the cooldown. */
CastRefusal cast_readiness(World *world, Actor *actor, const Skill *skill, bool cuts_in);
/* The rest. With no refusal, `cast` is worked out at the scope's target and aim. */
CastRefusal cast_consider(Scope *caster, const Skill *skill, Cast *cast);
CastRefusal cast_try(Scope *scope, const Skill *skill, bool cuts_in, Cast *cast);
void cast_start(World *world, Actor *actor, const Cast *cast, const Chain *chain);
void cast_refuse(World *world, const Actor *actor, const Skill *skill, CastRefusal refusal);

/* input.c */
void input_receive(World *world);
void input_act(World *world);
Tick input_due(const World *world, const Actor *actor); /* As this tick leaves it. */

/* buttons.c */
typedef struct Attempt {
    bool used;
    const Skill *refused; /* The best match, where none could start. */
    CastRefusal refusal;
} Attempt;

int32_t press_record(const World *world, Actor *actor, Button button);
bool press_unused(const Actor *actor, int32_t serial);
const Skill *press_match(Actor *actor, int32_t serial); /* The character's best, or null. */
void lean_record(const World *world, Actor *actor);
/* Lets a press do what it can. With `sequences_only` it starts only what needs more than itself. */
Attempt press_try(Scope *scope, int32_t serial, bool sequences_only, Decision *decision);
