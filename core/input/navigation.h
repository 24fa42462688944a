/* Turns where a policy wants to go into a stick. way_review.c chooses a path, navigation.c keeps
 * to it, retreat.c gets out of corners, and sidestep.c gets past other bodies. */
#pragma once

#include "core/motion/motion.h"

/* In seconds: how often a way is reviewed, and how long a walker goes without one before it is
 * reported, or before it tries again. */
#define REVIEW_TIME 0.3
#define LOST_TIME 1.0

typedef struct Steering {
    Heading heading;
    double tilt; /* Of the stick, from 0 to 1. */
} Steering;

static inline Tick tick_after(const World *world, double seconds)
{
    return world->tick + ticks_of(seconds * world->pack->tick_rate);
}

static inline void navigation_reset(Navigation *navigation)
{
    navigation->errand.target = navigation->barrier = navigation->lost_entry = NONE;
}

/* Call it before another summon takes a dead one's place. */
static inline void navigation_forget(Navigation *navigation, int32_t dead)
{
    if (navigation->barrier == dead)
        navigation->barrier = NONE;
    if (navigation->errand.target != dead)
        return;
    navigation->errand.target = NONE;
    navigation->between_thoughts &= navigation->errand.kind == ERRAND_POINT;
}

static inline bool minds_bodies(const World *world, const Actor *actor)
{
    return world->tick < actor->body.obstructed_until ||
           world->tick < actor->controller.navigation.sidestep_until;
}

/* Whether anything could make the actor's walk other than straight. */
static inline bool navigation_needed(const World *world, const Actor *actor)
{
    return world->match->paths || minds_bodies(world, actor);
}

/* After navigation_steer: whether the walk stays straight until `review_on`, or until a body
 * obstructs it. */
static inline bool navigation_is_plain(const World *world, const Actor *actor)
{
    return !minds_bodies(world, actor) &&
           (!world->match->paths ||
            (actor->controller.navigation.way == WAY_STRAIGHT && world->match->terrain.ground));
}

static inline bool navigation_has_overshot(const Navigation *navigation, Vec way_to_waypoint)
{
    const Vec leg = vec_sub(navigation->waypoints.points[0], navigation->leg_start);
    return way_to_waypoint.x * leg.x + way_to_waypoint.z * leg.z < 0;
}

/* Does what navigation_steer would on most ticks of an errand that goes on: it heads a runner on
 * the floor for a waypoint that is still some way off. False on any other tick. */
static inline bool navigation_runs_on(const World *world, const Actor *actor, Heading *heading)
{
    const Navigation *navigation = &actor->controller.navigation;
    const Body *body = &actor->body;
    if (navigation->way != WAY_ROUND || !navigation->waypoints.count ||
        world->tick >= navigation->review_on || world->tick < navigation->wait_until ||
        navigation->jumped || body->state != STATE_RUN || body->pose.position.y != 0 ||
        !world->match->terrain.ground || minds_bodies(world, actor))
        return false;
    const Vec way = vec_sub(navigation->waypoints.points[0], body->pose.position);
    const double distance = vec_level_length(way);
    *heading = (Heading){way.x / distance, way.z / distance};
    return distance > run_speed(actor) * world->traits->tick_seconds + TOUCH &&
           !navigation_has_overshot(navigation, way);
}

/* Call it on each tick of a walk. `steering` comes with the straight way, whose tilt is 0 where
 * there is none. False where the actor has nowhere to go. */
bool navigation_steer(World *world, Actor *actor, const Errand *errand, Steering *steering);
/* Call it when navigation_steer has given false. If no path leads on, the errand's entry is not
 * tried again for a while. */
void navigation_give_up(const World *world, Actor *actor, const Errand *errand);
/* Goes on to the next leg. */
void navigation_drop_waypoint(Navigation *navigation);

static inline bool navigation_has_given_up(const World *world, const Actor *actor, int32_t entry)
{
    const Navigation *navigation = &actor->controller.navigation;
    return world->tick < navigation->given_up_until && (navigation->given_up & bit(entry % 64));
}

/* Whether the actor is running to `target` by a way round, and so faces somewhere else. */
static inline bool navigation_leads_aside(const World *world, const Actor *actor,
                                          const Actor *target)
{
    const Navigation *navigation = &actor->controller.navigation;
    return navigation->way == WAY_ROUND && world->tick <= navigation->review_on &&
           navigation->errand.kind == ERRAND_CHASE && navigation->errand.target == target->index &&
           actor->body.state == STATE_RUN && actor->character->facing == FACING_MOVEMENT &&
           !actor_keeps_aim(actor);
}

/* Whether the terrain lets the actor walk so far that way, without a fall. */
bool navigation_has_room(World *world, const Actor *actor, Heading heading, double distance);

/* way_review.c. Sets the way, and the tick of its next review. */
void way_review(World *world, Actor *actor, const Errand *errand);

/* way_query.c */
/* The question of which way the actor has to go for an errand, for path_is_straight and path_find.
 * It holds until the next call. False where the actor has no map, or no ground beneath it. */
bool navigation_query(World *world, const Actor *actor, const Errand *errand, PathQuery *query);
/* Gives the length of the actor's step on this tick, at full tilt. */
double navigation_stride(const World *world, const Actor *actor);
/* By the seed. Two who go toward each other get opposite answers, and so take the same side. */
bool navigation_prefers_left(const World *world, const Actor *actor, int32_t target);

/* retreat.c. Sets the way. */
void retreat_review(World *world, Actor *actor, const PathQuery *query);

/* sidestep.c. `distance` is how far the actor means to go this way. */
void sidestep(World *world, Actor *actor, const Errand *errand, double distance,
              Steering *steering);
bool body_is_barrier(const Actor *actor, const Actor *other);
