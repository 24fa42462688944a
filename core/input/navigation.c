/* A walker follows the way that its last review has given it, tick by tick. */
#include "core/input/navigation.h"

#include <string.h>

/* The cosine of the sharpest bend that is taken within a step. */
#define GENTLE_BEND 0.6

void navigation_drop_waypoint(Navigation *navigation)
{
    Waypoints *waypoints = &navigation->waypoints;
    navigation->set_out_from = navigation->leg_start = waypoints->points[0];
    memmove(waypoints->points, waypoints->points + 1, (size_t)--waypoints->count * sizeof(Vec));
}

/* A vault, a climb, a slide or a fall is seen through before the way is looked at again. */
static bool is_between_places(const Body *body)
{
    if (body->state == STATE_CLIMB || body->state == STATE_SLIDE)
        return vec_distance_squared(body->previous_position, body->pose.position) > TOUCH;
    return body->state == STATE_VAULT || (!body->grounded && body->rise != 0);
}

/* Ends a step on the waypoint, or takes what is left of the step along the next leg. */
static void round_bend(World *world, Actor *actor, const Errand *errand, double stride,
                       Steering *steering)
{
    Navigation *navigation = &actor->controller.navigation;
    const Waypoints *waypoints = &navigation->waypoints;
    const Vec here = actor->body.pose.position, bend = waypoints->points[0];
    /* One that went on before it had landed might miss its landing. */
    const bool falls = actor->body.state == STATE_FALL && here.y > bend.y;
    if (falls || fabs(here.y - bend.y) > actor->character->height / 4 + stride) {
        if (actor->body.grounded)
            navigation->review_on = world->tick + 1;
        return;
    }
    const Vec leg = vec_sub(bend, navigation->leg_start);
    navigation_drop_waypoint(navigation);
    if (!waypoints->count) {
        navigation->review_on = world->tick + 1;
        if (navigation->way != WAY_ROUND || waypoints->partial)
            return;
    }
    const Vec next = vec_sub(waypoints->count ? waypoints->points[0] : errand->place, bend);
    const Heading onward = heading_of(next, steering->heading);
    if (stride > actor->character->radius || vec_level_length(next) < stride ||
        vec_dot(vec_along(onward, 1), leg) < GENTLE_BEND * vec_level_length(leg))
        return;
    const Vec end = vec_add(bend, vec_along(onward, stride * (1 - steering->tilt)));
    *steering = (Steering){heading_of(vec_sub(end, here), onward), 1};
}

/* Gives how far the waypoint is. */
static double follow(World *world, Actor *actor, const Errand *errand, Steering *steering)
{
    Navigation *navigation = &actor->controller.navigation;
    const Vec way = vec_sub(navigation->waypoints.points[0], actor->body.pose.position);
    const double distance = vec_level_length(way), stride = navigation_stride(world, actor);
    if (distance > stride + TOUCH) {
        *steering = (Steering){{way.x / distance, way.z / distance}, 1};
        /* One that a crowd has carried past its waypoint need not go back for it. */
        if (navigation_has_overshot(navigation, way))
            navigation->review_on = world->tick + 1;
    } else {
        *steering = (Steering){heading_of(way, actor->body.pose.facing),
                               distance > TOUCH ? fmin(distance / stride, 1) : 0};
        round_bend(world, actor, errand, stride, steering);
    }
    return distance;
}

static bool has_footing(const World *world, const Actor *actor, Vec feet)
{
    const Hull hull = {.radius = actor->character->radius * LAST_FOOTING};
    const Mobility mobility = {
        hull, .draught = draught_of(actor->character, actor->attributes[ATTRIBUTE_SWIM_SPEED])};
    feet.y += actor->character->height;
    return terrain_ground(world_terrain(world), feet, hull.radius).height > -INFINITY ||
           leg_settle(world_terrain(world), &mobility, feet).y > -INFINITY ||
           body_floats(world, actor, &actor->body);
}

static void balk(const World *world, Actor *actor, Steering *steering)
{
    Navigation *navigation = &actor->controller.navigation;
    steering->tilt = 0;
    navigation->balked = true;
    navigation->review_on = tick_min(navigation->review_on, tick_after(world, REVIEW_TIME / 3));
}

/* A goal that moves, or a push, can turn a walk toward a void between two reviews. */
static void stop_at_void(World *world, Actor *actor, Steering *steering)
{
    const Vec here = actor->body.pose.position;
    const double step = navigation_stride(world, actor) * steering->tilt;
    if (has_footing(world, actor, vec_add(here, vec_along(steering->heading, step))) ||
        !has_footing(world, actor, here))
        return;
    balk(world, actor, steering);
}

/* No leg slides along a wall, so a fall that such a slide leads to is no part of the way. */
static void stop_at_brink(World *world, Actor *actor, Steering *steering)
{
    Body *body = &actor->body;
    const Vec step = vec_along(steering->heading, navigation_stride(world, actor) * steering->tilt);
    const Passage passage = body_pass(world, actor, body, step);
    if (passage.blocked && !passage.grounded &&
        actor->controller.navigation.waypoints.points[0].y >= body->pose.position.y)
        balk(world, actor, steering);
}

static bool same_errand(const Errand *a, const Errand *b)
{
    return a->kind == b->kind &&
           (a->kind == ERRAND_POINT ? vec_distance_squared(a->place, b->place) == 0
                                    : a->target == b->target);
}

/* Gives how far the actor means to go in a straight line, or a negative figure for nowhere. */
static double keep_to_way(World *world, Actor *actor, const Errand *errand, Steering *steering)
{
    Navigation *navigation = &actor->controller.navigation;
    const Body *body = &actor->body;
    if (!same_errand(errand, &navigation->errand))
        navigation->way = WAY_UNKNOWN;
    if (navigation->way == WAY_UNKNOWN ||
        (world->tick >= navigation->review_on && !is_between_places(body)))
        way_review(world, actor, errand);
    if (navigation->way == WAY_STRAIGHT && world->match->terrain.ground)
        return INFINITY;
    /* A policy that jumps where no walk leads means to cross something. */
    navigation->jumped = (body->state >= STATE_JUMP && body->state <= STATE_DASH_JUMP) ||
                         (navigation->jumped && body->state == STATE_FALL);
    if (navigation->way == WAY_STRAIGHT || (navigation->jumped && navigation->way == WAY_NEAREST))
        return INFINITY;
    if (navigation->way == WAY_ROUND && world->tick < navigation->wait_until)
        return steering->tilt = 0;
    if (navigation->waypoints.count)
        return follow(world, actor, errand, steering);
    return navigation->way == WAY_ROUND ? INFINITY : -1;
}

bool navigation_steer(World *world, Actor *actor, const Errand *errand, Steering *steering)
{
    const double distance =
        world->match->paths ? keep_to_way(world, actor, errand, steering) : INFINITY;
    if (distance < 0 || (distance == INFINITY && steering->tilt == 0))
        return false;
    if (minds_bodies(world, actor) && steering->tilt > 0)
        sidestep(world, actor, errand, distance, steering);
    if (!world->match->terrain.ground && !actor->controller.navigation.jumped &&
        actor->body.state != STATE_FLY)
        stop_at_void(world, actor, steering);
    if (actor->body.pose.position.y != 0 && actor->body.grounded && distance < INFINITY &&
        actor->controller.navigation.waypoints.count)
        stop_at_brink(world, actor, steering);
    return true;
}

/* A search that finds nothing is the costliest, and two entries could call for one on every tick.
 */
void navigation_give_up(const World *world, Actor *actor, const Errand *errand)
{
    Navigation *navigation = &actor->controller.navigation;
    if (!world->match->paths || navigation->way != WAY_NEAREST)
        return;
    if (world->tick >= navigation->given_up_until) {
        navigation->given_up = 0;
        navigation->given_up_until = tick_after(world, LOST_TIME);
    }
    navigation->given_up |= bit(errand->entry % 64);
}
