/* Hits, effects, buffs, projectiles, areas, summons and deaths.
 *
 * An effect does not change an actor at once. It is first evaluated into an Impact, against a state
 * that no impact of the same round has touched. impacts_resolve then applies the round and fires
 * the triggers that it set off, whose effects form the next round. A hit begins as a contact, and
 * is evaluated when its round starts, unless it has to wait for its turn. */
#pragma once

#include "core/geometry/sight.h"
#include "core/input/input.h"

/* An actor's levels of armor, or 0. */
typedef struct Armor {
    int32_t level;
    int32_t footing; /* Against what takes it off its feet. That is lower before `commit`. */
} Armor;

/* What is settled when a hit meets its victim, whenever it is then evaluated. */
typedef struct HitContact {
    bool attack;
    bool guarded; /* The victim blocks, if the rules allow it. */
    Armor armor;
    Vec centre;
    Pose place;           /* A projectile may fly on, so the scope's `place` is kept here. */
    EventFacts caused_by; /* What the damage reads as `event`, unless it has no tags. */
} HitContact;

/* A hit or plain damage, with its expressions evaluated. */
typedef struct DamageResult {
    const Hit *hit; /* Null for plain damage. */
    HitContact contact;
    int32_t first_trigger, trigger_count; /* Those that the hit has set off. */
    const char *part;
    double base, part_multiplier, crit_multiplier, raw;
    bool blocked;
    int8_t armor_outcome; /* An ArmorOutcome, or NONE. */
    Tick stun, hitstop;
    Heading heading;
    Vec from, point;
    ReactionState reaction;
    PushbackState pushback;
    int32_t first_influence, influence_count;
} DamageResult;

typedef enum AuraChange { AURA_NONE, AURA_HOLDS, AURA_LETS_GO } AuraChange;

/* An application of a buff, with its expressions evaluated. */
typedef struct BuffApplication {
    int32_t stacks, source;
    AuraChange aura;
    Tick duration;
    double period;
    Amount shield;
    EventFacts event;
    const double *values;
} BuffApplication;

typedef enum ImpactKind {
    IMPACT_CONTACT, /* It becomes IMPACT_DAMAGE once it is evaluated. */
    IMPACT_HEAL,
    IMPACT_DAMAGE,
    IMPACT_EFFECT,
    IMPACT_ATTRIBUTE,
} ImpactKind;

/* The order in which a round's impacts land. */
typedef enum RoundPass {
    PASS_HEALING,
    PASS_DAMAGE,
    PASS_REMOVALS,
    PASS_GAINS,
    PASS_CHANGES,
    PASS_DRAINS,
    PASS_THROWS,
    PASS_TELEPORTS,
    PASS_GRABS,
    PASS_AFTER_GRABS, /* What is listed after a grab, such as its throw. */
    PASS_SUMMONS,
    PASS_CASTS,
} RoundPass;

typedef struct Impact {
    ImpactKind kind;
    Actor *subject, *dealer;
    Amount amount;
    const Effect *effect;
    Scope scope;
    union {
        DamageResult damage;
        BuffApplication application;
        Pose pose;
        int32_t attribute;
        Cast cast;
        struct {
            Vec way;
            double height;
        } jump;
        double cut; /* Of a cooldown, in ticks. */
    };
    Tick ticks, break_ticks;
    RoundPass pass;
    bool waits;   /* For its turn, or behind a cast of its subject. */
    bool refused; /* A grab or a teleport that fails, or what a nearer actor has overruled. */
    struct Impact *first, *previous; /* Of the round's impacts on the same subject. */
} Impact;

/* An effect on another actor, which waits until step 7 so that everyone has moved. */
typedef struct DeferredEffect {
    Scope scope;
    const Effect *effect;
    const Expr *when; /* It is read again if the effect has waited for its turn. */
    bool waits, waited, done;
} DeferredEffect;

/* A hitbox, projectile, area or thrown body that is looking for victims. */
typedef struct Attack {
    Scope *scope;
    const Hit *hit;
    int32_t *records; /* A list of HitRecords, or null where the attack remembers no victims. */
    int32_t *victims;
    bool *evaded; /* Unless null, it is set when someone evades the attack. */
    Tick time;    /* The time that the hit's `every` counts in. */
    Vec from;     /* The point that a guard must face. */
    Vec centre;
    Heading heading;
    const EventFacts *caused_by; /* Null, or what the damage reads as `event`. */
    const Actor *intended;       /* The attack's own target, or null. */
} Attack;

/* A hit's shape on its way through a part of the tick, while its victims move too. A share of 0 is
 * the sweep's start, and 1 its end. A moment is a share of the whole tick. */
typedef struct HitSweep {
    const Shape *shape;
    Pose pose;           /* At the end. */
    Vec stride;          /* From the start to the end. */
    double begins, ends; /* Moments. */
    const Hit *hit;
    const Tags *inherited;
    /* Solids hide victims from the wielder's body, or else from a point `centre_height` above the
     * pose. */
    const Actor *wielder;
    double centre_height;
} HitSweep;

/* A straight piece of a projectile's path. */
typedef struct Stretch {
    Vec from, to;
    double begins, ends; /* Moments. */
    double distance;     /* What it takes of the projectile's range. */
} Stretch;

/* A clashing projectile's place as step 6 begins. */
typedef struct ClashEntry {
    int64_t strip;
    double x;
    Projectile *projectile;
} ClashEntry;

/* spawn.c. `summoner` is null for one of the match's actors. */
void actor_spawn(World *world, Actor *actor, const ActorDef *def, Actor *summoner);

/* death.c */
enum { SEVERAL_TEAMS = NONE - 1 };

void deaths_resolve(World *world);
/* The one team that still has one of the match's fighters, or NONE, or SEVERAL_TEAMS. */
int32_t team_left(const World *world);

/* effect.c */
void effect_run(Scope *scope, const Effect *effect);
void effects_run(Scope *scope, Effects effects);
void effect_run_deferred(DeferredEffect *deferred);
void effect_apply(World *world, Impact *impact);

/* cast_effect.c */
/* Applies a round's casts, with the effects that are listed after them. */
void casts_apply(World *world, Impact **first, Impact **end);

/* impact.c */
void impact_apply_effect(World *world, Impact *impact);
/* Gives null when the tick has too many impacts. */
Impact *impact_add(const Scope *scope, ImpactKind kind, Actor *subject);
void impact_refresh_attribute(const Scope *scope, int32_t attribute);
void impacts_apply(World *world);

static inline void impacts_resolve(World *world)
{
    if (world->now.impacts > world->now.impacts_done ||
        world->now.triggers > world->now.triggers_done || world->now.fresh_areas)
        impacts_apply(world);
}

/* damage.c. `scope` has the dealer as self and the victim as target. */
void damage_evaluate(Impact *impact, const Expr *figure, double base, const Crit *crit);
void damage_add(Scope *scope, const Expr *figure, double base, const Crit *crit);
void heal_add(Scope *scope, double amount);
/* What a hit will deal once the round's healing and the blows ahead of it have landed. */
Amount damage_foreseen(World *world, const Impact *impact);
void damage_apply(World *world, Impact *impact);
void heal_apply(World *world, const Impact *impact);

/* influence.c */
void influences_gather(Impact *impact, const Expr *figure);
void influence_add_shield(World *world, Impact *impact, const BuffInstance *shield,
                          Amount absorbed);

/* armor.c. Without `against`, every window counts, whatever its tags. */
Armor actor_armor(const World *world, const Actor *actor, const EventFacts *against);
/* For a hit that would stun a victim with armor. It leaves in `level` the one that the hit met. */
ArmorOutcome armor_meet(Scope *scope, const Hit *hit, Armor *armor);

/* hit.c */
bool attack_may_hit(const Attack *attack, const Actor *victim);
/* False where the hit does not land: the victim is invulnerable, immune or filtered out, or the hit
 * has reached its `max_targets`. */
bool attack_hit(Attack *attack, const Candidate *victim);
void attack_directly(const Scope *scope, const Hit *hit, Actor *victim);
/* Whether an attack that is not a hit, as a timeline's grab is, misses the victim. */
bool attack_avoided(const Scope *scope, Actor *victim);
bool actor_evades(const Actor *actor, const EventFacts *against);

/* hostility.c. The scope's target is the ally. */
bool hit_harms_ally(Scope *scope, const Hit *hit);

/* flinch.c */
HitSide hit_side(const Impact *impact);
Vec hit_launch(const DamageResult *damage); /* The victim's first step. */
void flinch_note(World *world, const Impact *impact);

/* landing.c */
void hit_evaluate(Impact *contact);
void hit_notify(const Impact *impact, bool blocked);
void hit_run_effects(Impact *impact);
void hit_apply(World *world, Impact *impact);

static inline bool hit_struck(const Impact *impact)
{
    return impact->damage.contact.attack && !impact->damage.blocked;
}

/* hitbox.c */
void hitboxes_attack(World *world);
void attack_with_shape(Attack *attack, const Shape *shape, const Pose *pose);
void attack_with_body(Attack *attack, const Actor *body);
void attack_along(Attack *attack, const HitSweep *sweep);
/* The share of an actor's stride that it had covered when its clock, on its way from `before` to
 * the present, stood at `position`. Continuous moves say where in the tick the travel lies. */
double stride_share(const World *world, const Actor *actor, const SkillRun *run, int64_t before,
                    int64_t position);

/* Begins the next of the passes that a window has opened for. */
static inline void hit_window_rearm(World *world, HitWindow *window)
{
    window->passes--;
    window->victims = 0;
    window->evaded = false;
    hit_records_clear(world, &window->records);
}

/* blade.c */
void blade_attack(Attack *attack, SkillRun *run, const Item *item, HitWindow *window);

/* hit_sweep.c */
/* The part of a victim's stride on which a hit can meet it. */
Vec exposed_stride(const World *world, const Actor *victim, const Hit *hit, const Tags *inherited);
bool sweep_sees(const World *world, const HitSweep *sweep, double share, const Actor *victim);
/* Whether the shape touches the victim at that share, and has it in view. */
bool sweep_reaches(const World *world, const HitSweep *sweep, double share, Candidate *victim);
/* Moves the victim's `share` on to where sweep_reaches first gives `reaches`. False if it never
 * does. */
bool sweep_until(const World *world, const HitSweep *sweep, bool reaches, Candidate *victim);
/* Victims go nearest first, as they stood when the sweep began. */
double sweep_rank(const World *world, const HitSweep *sweep, const Actor *victim);
/* From where the shape ends to where it is at that share, as the victim sees it. */
Vec sweep_lag(const World *world, const HitSweep *sweep, double share, const Actor *victim);

/* At least everyone whom the sweep can reach. */
static inline ActorSpan sweep_near(World *world, const HitSweep *sweep, const Actor *attacker)
{
    if (!world->grid.in_use)
        return everyone(world);
    double reach = sweep->shape->reach + world->traits->hurtbox_reach + TOUCH;
    if (sweep->begins < 1)
        reach += vec_level_length(sweep->stride) + longest_stride(world);
    return victims_near(world, attacker, sweep->hit->targets, sweep->pose.position, reach);
}

/* hurtbox.c. These fill in the candidate's hurtbox part and its multiplier. */
Candidate candidate_whole(Actor *victim); /* For a hit that has no shape. */
bool hurtbox_touched(const World *world, const Shape *shape, const Pose *pose, Candidate *victim);
bool hurtbox_swept(const World *world, Vec from, Vec to, double radius, Candidate *victim);
/* How far the shape can move before it touches a hurtbox. */
double hurtbox_gap(const World *world, const Shape *shape, const Pose *pose, const Actor *victim);
/* The lowest and the highest point of the hurtboxes, above the feet. */
void hurtbox_span(const World *world, const Actor *victim, double *bottom, double *top);
bool hurtbox_in_view(const World *world, const Viewpoint *from, const Actor *victim, Vec feet);
/* The point well inside a hurtbox that a shot at `from` heads for. */
Vec hurtbox_aim(const World *world, const Actor *target, Vec from);
bool hurtbox_is_body(const Actor *actor);
bool hurtboxes_are_usual(const Actor *actor);
bool hurtbox_view(const World *world, const Actor *actor, int32_t index, HurtboxView *view);

/* stun.c */
void stun_apply(World *world, Impact *impact);
/* Moves the victim. A stun can end a grab, so all the stuns of a round come first. */
void knock_apply(World *world, Impact *impact);
void stun_run_out(World *world, Actor *actor);
void crowd_control_refresh(World *world, Actor *actor);

/* stacking.c */
bool buff_evaluate(const Scope *scope, const Effect *effect, Actor *bearer,
                   BuffApplication *application);
void buff_apply(World *world, const Impact *impact);

/* buff.c */
void buff_report(World *world, EventType type, Actor *bearer, const BuffInstance *instance);
void buff_notify(World *world, TriggerOn on, Actor *bearer, const BuffInstance *instance,
                 const TriggerChain *chain);
void buff_refresh_bearer(World *world, Actor *bearer, const Buff *buff);
void buffs_dispel(World *world, const Impact *impact);
void buffs_pulse(World *world, Actor *bearer);
void buffs_expire(World *world, Actor *bearer);
Tick buffs_due(const World *world, const Actor *bearer); /* The next pulse or end. */
void buff_end(World *world, Actor *bearer, BuffInstance *instance, BuffEndReason reason,
              const TriggerChain *chain);
void buffs_remove_all(World *world, Actor *bearer);
BuffInstance *buff_first(const World *world, const Actor *bearer, const Buff *buff);
/* The instance that the source's auras hold on the bearer, or null. */
BuffInstance *buff_held(const World *world, const Actor *bearer, const Buff *buff, int32_t source);
bool actor_immune(const World *world, const Actor *actor, const EventFacts *against);
/* Evaluates a period in ticks, and keeps it within its limit. */
double period_of(Scope *scope, const Duration *period);

static inline bool effect_removes(const Effect *effect, const Buff *buff)
{
    return buff == effect->buff || tags_meet(effect->tags, buff->tags);
}

/* A skill's hits and damage carry the skill's tags. The damage of a buff that the skill applied
 * does not. */
static inline const Tags *inherited_tags(const Scope *scope)
{
    return scope->origin.skill && !scope->buff ? &scope->origin.skill->tags : NULL;
}

/* Gives the origin of a new projectile, area or thrown body. Outside a skill, everything that an
 * actor spawns on one tick counts as one cast. */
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

/* projectile.c */
void projectile_spawn(Scope *scope, const Effect *effect, Pose pose, int32_t ray);
void projectile_scope(Scope *scope, World *world, const Projectile *projectile);
void projectile_end(World *world, Projectile *projectile, ProjectileEndReason reason);
void projectiles_dismiss(World *world, const Actor *owner, const ProjectileDef *def);
void projectiles_advance(World *world);
void projectiles_remove_ended(World *world);

static inline bool projectile_flies_now(const World *world, const Projectile *projectile)
{
    return !projectile->ended && projectile->spawned < world->tick;
}

/* contact.c */
bool projectile_wants_ever(const World *world, const Projectile *projectile, const Actor *other);
/* Call it after step 5 of the tick on which a body has fired the projectile. */
void projectile_wait_in_muzzle(World *world, Projectile *projectile);
/* Flies until that moment, and hits those on the way. True if that changes its course. */
bool projectile_fly(World *world, Projectile *projectile, double until);
/* The moment at which it will next meet an actor. It is infinite if it meets none on this tick. */
double projectile_next_contact(World *world, const Projectile *projectile);

/* flight_order.c */
double moment_rounded(double moment); /* Infinity for a moment after this tick. */
bool projectile_wins_tie(World *world, const Projectile *a, const Projectile *b);
void meetings_add(World *world, Projectile *projectile); /* If its `meets_at` is on this tick. */
Projectile *meetings_take(World *world);                 /* The earliest, or null. */
void volleys_fly(World *world, int32_t count);

/* clash.c */
void projectiles_clash(World *world, int32_t count);

/* flight.c */
void projectile_aim(Scope *scope, Projectile *projectile);
/* Gives the projectile the barrel from `base` to where it spawns, and stops it at a solid there. */
void projectile_load(const World *world, Projectile *projectile, Vec base);
/* Gives the next straight stretch of the path, which ends by the moment `until`. */
Stretch projectile_next_stretch(World *world, Projectile *projectile, double until);

static inline void projectile_follow(Projectile *projectile, const Stretch *stretch)
{
    projectile->pose.position = stretch->to;
    projectile->travelled += stretch->distance;
    projectile->moment = stretch->ends;
}

static inline bool projectile_out_of_range(const Projectile *projectile)
{
    return projectile->moment >= 0 && projectile->travelled >= projectile->range - 1e-7;
}

/* Whether projectile_coast can stand in for whole ticks while the projectile meets nothing. A
 * homing projectile coasts one tick at a time. */
bool projectile_flies_plainly(const World *world, const Projectile *projectile);
void projectile_coast(World *world, Projectile *projectile, Tick ticks);

/* area.c */
void area_spawn(Scope *scope, const AreaDef *def, Pose pose, const Actor *anchor);
/* Whether the actor is inside the area now, and in view of it. */
bool area_covers(const World *world, const Area *area, const Hit *hit, Actor *actor);
void scope_init_area(Scope *scope, World *world, const Area *area);
void areas_dismiss(World *world, const Actor *owner, const AreaDef *def);
void areas_advance(World *world);
void areas_remove_ended(World *world);
AreaView area_view(const Area *area);

/* aura.c */
void aura_watch(World *world, Area *area);
void aura_let_go(World *world, Area *area); /* Of those that aura_watch has seen leave. */

/* summon.c */
/* Moves `goal` to where the summon fits. False, with a warning, if there is no such place. */
bool summon_find_place(World *world, const Actor *summoner, const Character *character, Pose anchor,
                       Vec *goal);
void summon_apply(World *world, const Impact *impact);

/* grab.c */
void grabs_decide(Impact **first, Impact **end);
bool grab_is_friendly(const Scope *scope, const Effect *grab, const Actor *partner);
void grab_apply(World *world, const Impact *impact);
void throw_apply(World *world, const Impact *impact);
void thrown_bodies_attack(World *world);
void thrown_body_end(World *world, Actor *body);
