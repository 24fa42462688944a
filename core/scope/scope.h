/* A scope says who does what to whom. It is all that an expression or an effect can read. */
#pragma once

#include "core/state/clock.h"
#include "core/state/neighbours.h"

typedef struct Scope {
    ExprScope expr;
    World *world;
    Actor *self, *target, *source;
    Origin origin;
    Cause cause;
    bool landed; /* These are the effects of a hit that has landed on `target`. */
    Tick delay;  /* A policy perceives others as they were so many ticks ago. */
    const Buff *buff;
    const Triggers *own_triggers; /* The triggers of the projectile or area that acts. */
    const Pose *place;            /* The pose of that projectile or area. */
    const TriggerChain *chain;
    const Vec *aim; /* Null for self's present aim. */
    double travelled;
    EventFacts event;
} Scope;

/* facts.c */
double scope_fact(ExprScope *scope, const Expr *node);
double scope_draw(Scope *scope, int32_t luck); /* From 0 up to 1. */
double actor_fact(const World *world, const Actor *actor, const Expr *node);
void luck_reset(const World *world, Actor *actor);

/* perception.c. A row of an actor's past is its position, and then Match.perceived_facts. */
enum { PERCEIVED_POSITION_SIZE = 3 };

Tick perception_due(const World *world);
void perception_clear(World *world);
void perception_record(World *world);
void perception_reset(World *world, const Actor *actor); /* Gives a summon a past. */
Vec perceived_position(const World *world, const Actor *actor, Tick delay);
double perceived_fact(const World *world, const Actor *actor, Tick delay, const Expr *node);

/* view_line.c */
bool scope_sees(const Scope *scope, const Actor *other);
/* Whether the other stands on a floor so far above or below that a shape of self's misses it. */
bool scope_is_out_of_level(const Scope *scope, const Actor *other, const Shape *shape);
/* Whether a shot that leaves self at `height` above its feet gets as far as the other. */
bool scope_has_shot(const Scope *scope, const Actor *other, double height, double radius);

/* scope.c */
double scope_compute(Scope *scope, const Expr *expr);
void scope_init_bearer(Scope *scope, World *world, Actor *bearer, Actor *source, const Buff *buff,
                       CastRef cast);
void scope_init_buff(Scope *scope, World *world, Actor *bearer, const BuffInstance *instance);
Vec scope_perceived_position(const Scope *scope, const Actor *actor);
Vec scope_aim(const Scope *scope);
/* False where there is no such direction, such as when no stick is held. */
bool scope_direction(const Scope *scope, Direction direction, Heading *heading);
Shape scope_shape(Scope *scope, const ShapeDef *def, double sizes[SHAPE_SIZES]);

/* Each actor has a stream for each place in a pack that draws luck. This is its draw of that
 * number. */
static inline uint64_t luck_at(const World *world, const Actor *actor, int32_t luck,
                               uint32_t number)
{
    return hash_scramble(hash_add(actor->key, world->pack->luck_keys.items[luck]) +
                         HASH_GOLDEN * number);
}

static inline Origin origin_of_character(const World *world)
{
    return (Origin){.source = world->pack->skills.count + world->pack->buffs.count};
}

/* A scope is filled in place, member by member. Clearing the whole struct, or returning it by
 * value, takes several times as long. */
static inline void scope_init(Scope *scope, World *world, Actor *self, Actor *target)
{
    scope->expr = (ExprScope){.fact = scope_fact};
    scope->world = world;
    scope->self = scope->source = self;
    scope->target = target;
    scope->origin = (Origin){0};
    scope->cause = CAUSE_EFFECT;
    scope->landed = false;
    scope->delay = 0;
    scope->buff = NULL;
    scope->own_triggers = NULL;
    scope->place = NULL;
    scope->chain = NULL;
    scope->aim = NULL;
    scope->travelled = 0;
    scope->event = (EventFacts){0};
}

static inline void scope_init_run(Scope *scope, World *world, Actor *actor, const SkillRun *run,
                                  int32_t frame)
{
    scope_init(scope, world, actor, actor_or_null(world, run->target));
    scope->origin = (Origin){run->skill, run->skill->index, run->cast, frame, run->held, 0};
    scope->aim = &run->aim;
}

/* Gives the source of a buff that this scope puts on `bearer`. When a buff puts another on its own
 * bearer, both have the same source. */
static inline Actor *scope_applier(const Scope *scope, const Actor *bearer)
{
    return bearer == scope->self ? scope->source : scope->self;
}

static inline Vec scope_position_of(const Scope *scope, const Actor *actor)
{
    return scope->delay ? scope_perceived_position(scope, actor) : actor->body.pose.position;
}

static inline double scope_distance(const Scope *scope)
{
    if (!scope->target)
        return NUMBER_MAX;
    return vec_length(
        vec_sub(scope_position_of(scope, scope->target), scope->self->body.pose.position));
}

/* Whether these ExprFault bits would give a warning that the fight has not given yet. */
bool faults_are_news(const World *world, unsigned faults);

static inline double scope_number(Scope *scope, const Expr *expr)
{
    return expr_constant(expr) ? expr->value : scope_compute(scope, expr);
}

static inline double scope_size(Scope *scope, const Expr *expr)
{
    const double size = scope_number(scope, expr);
    return size > 0 ? size : 0;
}

/* A condition that is left out holds. */
static inline bool scope_holds(Scope *scope, const Expr *expr)
{
    return !expr_given(expr) || fabs(scope_number(scope, expr)) > number_noise(0);
}

static inline Tick scope_ticks(Scope *scope, const Duration *duration)
{
    return expr_given(duration) ? ticks_of(scope_number(scope, duration)) : 0;
}

/* Passes a figure through one of the rules' expressions. */
static inline double scope_rule(Scope *scope, const Expr *rule, double raw)
{
    if (!expr_given(rule))
        return raw;
    scope->expr.raw = raw;
    return scope_number(scope, rule);
}

static inline bool event_has_any(const EventFacts *event, Tags tags)
{
    return (event->tags && tags_meet(*event->tags, tags)) ||
           (event->inherited && tags_meet(*event->inherited, tags));
}

/* Whether there is a skill, with that id or tag. */
static inline bool skill_is_named(const Skill *skill, Symbol name)
{
    return skill && (skill->name == name || tags_have(skill->tags, name));
}
