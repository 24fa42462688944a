/* What the files on collision between bodies share. sweep.c cuts steps short before they are taken,
 * train.c carries bodies before a `push`, and bodies.c parts the bodies that overlap afterward. */
#pragma once

#include "core/motion/motion.h"

/* Within one tick, a body sinks into another by at most this share of their two radii. Their
 * centres therefore never cross, and they part the way they came. */
#define DEEPEST_OVERLAP 0.75

/* Pushes are summed in whole units, so that their order cannot change the sum. */
#define PUSH_UNITS 0x1p30

static inline Vec push_of(const PushTotal *total)
{
    return (Vec){(double)total->x / PUSH_UNITS, 0, (double)total->z / PUSH_UNITS};
}

static inline bool actor_is_solid(const Actor *actor)
{
    const ObjectDef *object = actor->character->object;
    return actor->alive && actor->body.grab.holder == NONE && (!object || object->solid) &&
           actor->attributes[ATTRIBUTE_THROUGH_BODIES] <= 0;
}

static inline bool run_passes_bodies(const SkillRun *run)
{
    for (uint64_t open = RUN_OPEN(run, moves); open;)
        if (run->skill->schedule->windows[bits_take(&open)]->move->through_bodies)
            return true;
    return false;
}

static inline bool actor_collides(const Actor *actor)
{
    return actor_is_solid(actor) && !run_passes_bodies(&actor->skills.run) &&
           !run_passes_bodies(&actor->skills.finishing);
}

/* Whether other bodies can move the actor. */
static inline bool actor_yields(const World *world, const Actor *actor)
{
    return !actor_frozen(world, actor) && !actor_is_fixed(actor) && !actor_rooted(actor);
}

static inline double actor_mass(const Actor *actor)
{
    return actor->attributes[ATTRIBUTE_MASS] > 0 ? actor->attributes[ATTRIBUTE_MASS] : 0;
}

/* Whether a body is going a walker's way, and fast enough not to hold it up much. */
static inline bool keeps_ahead(const Actor *other, Heading way, double speed)
{
    return vec_dot(other->body.drift, vec_along(way, 1)) > 0.4713 * speed;
}

/* mass.c. Gives the share of their overlap by which `a` moves. It searches for neighbours. */
double mass_share(World *world, Actor *a, Actor *b, Heading a_to_b);

static inline double radii_of(const Actor *a, const Actor *b)
{
    return a->character->radius + b->character->radius;
}

static inline bool bodies_level(const Actor *a, double a_feet, const Actor *b, double b_feet,
                                double gap)
{
    return a_feet < b_feet + body_height(b, &b->body) + gap &&
           b_feet < a_feet + body_height(a, &a->body) + gap;
}

/* Gives the share of `way` after which a body at `from` meets one that stands at `there`. */
static inline double body_entry(const Actor *actor, Vec from, Vec way, const Actor *other,
                                Vec there)
{
    return other != actor && actor_collides(other) &&
                   bodies_level(actor, from.y, other, there.y, -TOUCH)
               ? circle_entry(from, way, there, radii_of(actor, other))
               : INFINITY;
}
