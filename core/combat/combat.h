/* Hits, effects, buffs, triggers, projectiles and areas.
 *
 * Nothing here changes an actor at once. An effect is first worked out into an Impact, against a
 * state that no impact of its round has touched; impacts_settle then lands the round, and fires the
 * triggers that it caused, whose effects are the next round. */
#pragma once

#include "core/world/scope.h"

enum { STACKS_MAX = 1000000 };

/* A hit or some damage, worked out. */
typedef struct Blow {
    const Hit *hit; /* Null for plain damage. */
    const char *part;
    double base, part_multiplier, crit_multiplier, raw;
    bool blocked;
    Tick stun, hitstop;
    Heading heading;
    Vec from, point;
    Knock knock;
    Shove shove;
    int32_t first_influence, influence_count;
} Blow;

/* A buff's application, worked out. */
typedef struct Dose {
    int32_t stacks, source;
    Tick duration;
    double period;
    Amount shield;
    Occasion occasion;
    const double *values;
} Dose;

typedef enum ImpactKind { IMPACT_HEAL, IMPACT_BLOW, IMPACT_EFFECT, IMPACT_ATTRIBUTE } ImpactKind;

typedef struct Impact {
    ImpactKind kind;
    Actor *subject, *dealer;
    Amount amount;
    const Effect *effect;
    Scope scope;
    union {
        Blow blow;
        Dose dose;
        Pose pose;
        int32_t attribute;
    };
    Tick ticks, break_ticks;
} Impact;

/* An effect aimed at another actor, waiting for step 7. */
typedef struct Pending {
    Scope scope;
    const Effect *effect;
} Pending;

/* A trigger whose occasion has come. */
typedef struct Firing {
    const Trigger *trigger;
    Scope scope;
    Chain chain;
} Firing;

/* Someone whom a hit, a projectile or a selector has found. */
typedef struct Candidate {
    Actor *actor;
    double rank; /* The lowest goes first. */
    const char *part;
    double multiplier;
    Vec point;
} Candidate;

/* A hit's effects may select, a selection may hit, and so on, each with a list of its own. */
enum { CANDIDATE_LISTS = 8 };

/* A hit in search of victims. */
typedef struct Strike {
    Scope *scope;
    const Hit *hit;
    int32_t *marks; /* Null where it need not remember. */
    int32_t *victims;
    bool *evaded; /* Set once someone evades it. Null where it need not remember. */
    Tick time;    /* For `every`. */
    Vec from;     /* What a guard must face. */
    Vec centre;
    Heading heading;
    const Occasion *answers; /* What `event` tells its damage, where that is not the hit itself. */
    const Actor *intended;   /* The target of what strikes, or null. */
} Strike;

/* timers.c */
void timers_run(World *world);

/* effect.c */
void effect_run(Scope *scope, const Effect *effect);
void effects_run(Scope *scope, Effects effects);
void effects_run_pending(World *world);
void effect_land(World *world, Impact *impact);

/* impact.c */
Impact *impact_add(const Scope *scope, ImpactKind kind, Actor *subject); /* Null when too many. */
void impact_refresh_attribute(const Scope *scope, int32_t attribute);
void impacts_land(World *world);

static inline void impacts_settle(World *world)
{
    if (world->now.impacts > world->now.impacts_done ||
        world->now.firings > world->now.firings_done || world->now.fresh_areas)
        impacts_land(world);
}

/* damage.c. `scope` has the dealer as self and the victim as target. */
void damage_work_out(Impact *impact, const Expr *figure, double base, const Crit *crit);
void damage_add(Scope *scope, const Expr *figure, double base, const Crit *crit);
void heal_add(Scope *scope, double amount);
void damage_land(World *world, Impact *impact);
void heal_land(World *world, const Impact *impact);

/* influence.c */
void influences_gather(Impact *impact, const Expr *figure);
void influence_add_shield(World *world, Impact *impact, const BuffInstance *shield,
                          Amount absorbed);

/* hit.c */
bool strike_wants(const Strike *strike, const Actor *victim);
/* False where it does not land: the victim is invulnerable, immune or filtered out, or one too
 * many. */
bool strike_land(Strike *strike, const Candidate *victim);
void strike_directly(const Scope *scope, const Hit *hit, Actor *victim);
void hit_land(World *world, Impact *impact);
bool actor_defends(const Actor *actor, ItemType window, const Occasion *against);

/* hitbox.c */
void hitboxes_strike(World *world);
void strike_with_shape(Strike *strike, const Shape *shape, const Pose *pose);
Shape hitbox_shape(const World *world, const Actor *actor, const Run *run, const Item *item);

/* hurtbox.c. Each fills in the part that counts. */
Candidate candidate_whole(Actor *victim); /* For a hit that has no shape. */
bool hurtbox_touched(const World *world, const Shape *shape, const Pose *pose, Candidate *victim);
bool hurtbox_swept(const World *world, Vec from, Vec to, double radius, Candidate *victim);

/* select.c */
bool side_includes(Side side, const Actor *actor, const Actor *other);
Candidate *candidates_take(World *world); /* Null when every list is in use. */
void candidates_give_back(World *world);
void candidates_sort(Candidate *candidates, int32_t count);
int32_t select_many(Scope *scope, const Selector *selector, Candidate *chosen);
Actor *select_one(Scope *scope, const Selector *selector);

/* stun.c */
void stun_land(World *world, Impact *impact);
void stun_run_out(World *world, Actor *actor);
void hindrance_set(World *world, Actor *actor, unsigned hindrance);
void control_refresh(World *world, Actor *actor);
void control_take_hold(World *world, Actor *actor);

/* buff.c */
bool buff_work_out(const Scope *scope, const Effect *effect, Actor *bearer, Dose *dose);
void buff_land(World *world, const Impact *impact);
void buffs_dispel(World *world, const Impact *impact);
void buffs_pulse(World *world, Actor *bearer);
Tick buffs_expire(World *world, Actor *bearer); /* Gives the next tick that any is due on. */
void buff_end(World *world, Actor *bearer, BuffInstance *instance, BuffEndReason reason,
              const Chain *chain);
void buffs_remove_all(World *world, Actor *bearer);
BuffInstance *buff_first(const World *world, const Actor *bearer, const Buff *buff);
bool actor_immune(const World *world, const Actor *actor, const Occasion *against);
void scope_init_buff(Scope *scope, World *world, Actor *bearer, const BuffInstance *instance);
/* A period in ticks, within its limit, and the tick of pulse number `pulse`. */
double period_of(Scope *scope, const Duration *period);
Tick pulse_tick(Tick started, double period, int64_t pulse);

/* trigger.c */
static inline bool triggers_in_use(const World *world, TriggerOn on)
{
    return world->plan->trigger_kinds & 1U << on;
}

/* Tells all of an actor's triggers, and those of the projectile or area behind `cause`. */
void triggers_notify(TriggerOn on, Actor *bearer, Actor *other, const Scope *cause);
/* Tells one definition's own triggers, which run in `scope`. */
void triggers_notify_own(TriggerOn on, Triggers triggers, const Scope *scope);
void triggers_start(World *world, Actor *actor, const Chain *chain);
/* A skill's hits and damage have its tags; those of a buff that it applied do not. */
static inline const Tags *inherited_tags(const Scope *scope)
{
    return scope->origin.skill && !scope->buff ? &scope->origin.skill->tags : NULL;
}

static inline void chain_copy(Chain *to, const Chain *from)
{
    if (from)
        *to = *from;
    else
        to->count = 0;
}

/* What a projectile, an area or a thrown body keeps of its cause. Outside a skill, all that is
 * spawned on one tick counts as one cast. */
static inline Origin origin_passed_on(const Scope *scope)
{
    Origin origin = scope->origin;
    if (scope->buff)
        origin.skill = NULL;
    if (!origin.cast)
        origin.cast =
            -1 - (int32_t)(((uint32_t)scope->world->tick * 4099U + (uint32_t)scope->self->index) &
                           INT32_MAX);
    return origin;
}

void trigger_fire(World *world, Firing *firing);

/* projectile.c */
void projectile_spawn(Scope *scope, const ProjectileDef *def, Pose pose);
bool projectile_wants_ever(const World *world, const Projectile *projectile, const Actor *other);
void projectiles_dismiss(World *world, const Actor *owner, const ProjectileDef *def);
void projectiles_advance(World *world);
void projectiles_tidy(World *world);

/* flight.c */
void projectile_aim(Scope *scope, Projectile *projectile);
/* The next straight stretch of its path, of at most `*distance`, which becomes its length. */
Vec projectile_next_stretch(const World *world, Projectile *projectile, double *distance);

/* Whether, while it meets nothing, projectile_coast does all that its ticks would. One that is
 * homing goes a tick at a time. */
bool projectile_flies_plainly(const World *world, const Projectile *projectile);
void projectile_coast(const World *world, Projectile *projectile, Tick ticks);

/* area.c */
void area_spawn(Scope *scope, const AreaDef *def, Pose pose, const Actor *anchor);
void areas_dismiss(World *world, const Actor *owner, const AreaDef *def);
void areas_advance(World *world);
void areas_tidy(World *world);

/* summon.c */
void summon_land(World *world, const Impact *impact);

/* grab.c */
void grab_land(World *world, const Impact *impact);
void throw_land(World *world, const Impact *impact);
bool grab_breaks_by(const World *world, const Actor *victim, Button button);
void grabs_break(World *world);
void grab_end(World *world, Actor *victim, GrabEndReason reason);
void grab_end_with_cast(World *world, const Actor *holder, int32_t cast);
void grabs_release(World *world, Actor *actor);
void missile_strike(World *world, Actor *body);
void missile_end(World *world, Actor *body);
