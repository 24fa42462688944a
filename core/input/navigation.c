/* A walker reviews its way a few times a second, and searches only when that no longer serves. */
#include "core/input/navigation.h"

#include <string.h>

/* In seconds. */
#define REVIEW_TIME 0.3
#define LOST_TIME 1.0
#define LAP_TIME 1.2
#define WAIT_TIME 0.6

/* A path is planned anew once its goal has moved by this share of its length, or by these metres.
 */
#define STALE_SHARE 0.4513
#define STALE_LEAST 0.5713

/* A walker that is farther than this from its leg has been pushed off it. */
#define ASTRAY 0.0313

/* The cosine of the sharpest bend that is taken within a step. */
#define GENTLE_BEND 0.6

static Tick after(const World *world, double seconds)
{
    return world->tick + ticks_of(seconds * world->pack->tick_rate);
}

static bool lasted(const World *world, Tick since, double seconds)
{
    return world->tick - since >= ticks_of(seconds * world->pack->tick_rate);
}

static uint64_t terms_of(const PathQuery *query)
{
    const Mobility *mobility = &query->traveller.mobility;
    const double figures[] = {mobility->hull.height, mobility->hull.step_height,
                              mobility->hull.max_slope, mobility->vault_height};
    uint64_t words[sizeof figures / sizeof *figures];
    memcpy(words, figures, sizeof words);
    uint64_t terms = (uint64_t)query->post_count << 3 | (uint64_t)mobility->climbs << 2 |
                     (uint64_t)mobility->vaults << 1 | (mobility->draught < INFINITY);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        terms = hash_add(terms, words[i]);
    return terms;
}

static double length_left(const Navigation *navigation, Vec from)
{
    const Waypoints *waypoints = &navigation->waypoints;
    double length = waypoints->beyond;
    for (int32_t i = 0; i < waypoints->count; from = waypoints->points[i++])
        length += vec_level_length(vec_sub(waypoints->points[i], from));
    return length;
}

static void drop_waypoint(Navigation *navigation)
{
    Waypoints *waypoints = &navigation->waypoints;
    navigation->set_out_from = navigation->leg_start = waypoints->points[0];
    memmove(waypoints->points, waypoints->points + 1, (size_t)--waypoints->count * sizeof(Vec));
}

static bool can_walk_to(const PathQuery *query, Vec place)
{
    const Leg leg = path_leg(query, query->from, place);
    return leg_ends_at(&leg, place) && stumbles_cost(query->stumbles, query->from, place) == 0;
}

/* One who has been pushed off its leg goes on from where it is, if it can. */
static bool keeps_to_leg(Navigation *navigation, const PathQuery *query)
{
    const Waypoints *waypoints = &navigation->waypoints;
    const Vec start = navigation->leg_start, leg = vec_sub(waypoints->points[0], start);
    const Vec off = vec_to_local(vec_sub(query->from, start), heading_of(leg, query->facing));
    if (fabs(off.x) < ASTRAY && off.z > -ASTRAY && off.z < vec_level_length(leg) &&
        fabs(off.y) < ASTRAY && fabs(leg.y) < ASTRAY)
        return true;
    if (waypoints->count > 1 && can_walk_to(query, waypoints->points[1])) {
        drop_waypoint(navigation);
        navigation->set_out_from = query->from;
    } else if (waypoints->count == 1 && navigation->way == WAY_ROUND && path_is_straight(query)) {
        return false;
    } else if (!can_walk_to(query, waypoints->points[0])) {
        stumbles_add(&navigation->stumbles, navigation->set_out_from, waypoints->points[0]);
        return false;
    }
    navigation->leg_start = query->from;
    return true;
}

static bool way_serves(Navigation *navigation, const PathQuery *query)
{
    if ((navigation->way != WAY_ROUND && navigation->way != WAY_NEAREST) ||
        navigation->terms != terms_of(query))
        return false;
    const double moved = vec_length(vec_sub(query->goal, navigation->planned_goal));
    if (moved > STALE_LEAST && moved > STALE_SHARE * length_left(navigation, query->from))
        return false;
    if (navigation->waypoints.count)
        return keeps_to_leg(navigation, query);
    return navigation->way == WAY_NEAREST && !navigation->waypoints.partial &&
           vec_length(vec_sub(query->from, navigation->leg_start)) < STALE_LEAST;
}

/* Between a steep slope and a wall no straight leg may lead out, but a body slides along them. */
static bool is_wedged(const World *world, const PathQuery *query, const PathAnswer *answer)
{
    const Hull *hull = &query->traveller.mobility.hull;
    return answer->outcome == PATH_NONE && answer->boxed_in &&
           surface_too_steep(terrain_ground(world_terrain(world), query->from, hull->radius),
                             hull->max_slope);
}

/* Whether a way that ends on another floor than the goal's still ends in touch with it. */
static bool ends_in_touch(const PathQuery *query, const Waypoints *waypoints)
{
    const Vec end = waypoints->count ? waypoints->points[waypoints->count - 1] : query->from;
    return level_within(end, query->goal, query->reach) &&
           fabs(end.y - query->goal.y) < query->traveller.mobility.hull.height - WALL_GAP / 7;
}

static void plan(World *world, Actor *actor, const PathQuery *query)
{
    Navigation *navigation = &actor->controller.navigation;
    const PathAnswer answer = path_find(world->path_finder, query);
    world->fight.broke_tie |= answer.tied;
    navigation->way = answer.outcome != PATH_FOUND ? WAY_NEAREST
                      : answer.waypoints.count     ? WAY_ROUND
                                                   : WAY_STRAIGHT;
    navigation->waypoints = answer.waypoints;
    if (is_wedged(world, query, &answer)) {
        navigation->way = WAY_STRAIGHT;
        navigation->waypoints = (Waypoints){0};
    }
    navigation->terms = terms_of(query);
    if (answer.outcome == PATH_TOO_LARGE)
        world_warn(world, WARN_PATH_LIMIT);
    /* A body that bars the only way may yet move. */
    if (answer.outcome != PATH_NONE || query->post_count > query->mapped_posts ||
        (navigation->errand.kind == ERRAND_CHASE && ends_in_touch(query, &answer.waypoints)))
        navigation->lost_since = NONE;
    else if (navigation->lost_since == NONE)
        navigation->lost_since = world->tick;
}

/* Whether the walker's legs go, and neither they nor another body have moved it. */
static bool is_stuck(const World *world, const Actor *actor, const PathQuery *query)
{
    const Navigation *navigation = &actor->controller.navigation;
    const MotionState state = actor->body.state;
    if (navigation->way == WAY_UNKNOWN || minds_bodies(world, actor) ||
        path_leg_reaches_goal(query, &(Leg){.end = query->from}))
        return false;
    return navigation->balked || ((state == STATE_RUN || state == STATE_SWIM) &&
                                  level_within(navigation->reviewed_at, query->from,
                                               navigation_stride(world, actor) / 7));
}

static void find_way(World *world, Actor *actor, const PathQuery *query)
{
    Navigation *navigation = &actor->controller.navigation;
    const bool round = navigation->way != WAY_STRAIGHT && navigation->waypoints.count;
    const bool stuck = is_stuck(world, actor, query);
    navigation->reviewed_at = query->from;
    navigation->balked = false;
    if (!stuck && way_serves(navigation, query))
        return;
    const bool straight = path_is_straight(query);
    const bool same_leg = !round && navigation->way != WAY_UNKNOWN &&
                          level_within(navigation->planned_goal, query->goal, ASTRAY);
    if (stuck ? round || same_leg : same_leg && navigation->way == WAY_STRAIGHT && !straight)
        stumbles_add(&navigation->stumbles, navigation->set_out_from,
                     round ? navigation->waypoints.points[0] : query->goal);
    if (straight && !stuck) {
        navigation->way = WAY_STRAIGHT;
        navigation->waypoints = (Waypoints){0};
    } else {
        plan(world, actor, query);
    }
    if (!straight || !same_leg || stuck)
        navigation->set_out_from = query->from;
    navigation->leg_start = query->from;
    navigation->planned_goal = query->goal;
    /* One that overshot a goal at the foot of a wall would steer back onto the wall. */
    if (navigation->way == WAY_STRAIGHT &&
        query->from.y - query->goal.y > query->traveller.mobility.hull.height) {
        navigation->way = WAY_ROUND;
        navigation->waypoints = (Waypoints){.points = {query->goal}, .count = 1};
    }
}

static ActorName name_of(const Actor *actor)
{
    return actor ? (ActorName){actor->owner, actor->serial} : (ActorName){NONE, 0};
}

/* Each actor is reported once, since each may have its own reason. */
static void report_lost(World *world, Actor *actor, const Errand *errand)
{
    const int32_t target = errand->kind == ERRAND_POINT ? NONE : errand->target;
    actor->controller.navigation.warned = true;
    if (!(world->fight.warned & 1U << WARN_NO_PATH))
        world->fight.lost =
            (LostWalker){name_of(actor), name_of(actor_or_null(world, target)), errand->place};
    world->fight.warned |= 1U << WARN_NO_PATH;
    if (!world->events)
        return;
    Event *event = event_add(world, EVENT_WARNING, actor, NO_CAST);
    event->target = target;
    event->warning = (WarningEvent){.code = WARN_NO_PATH,
                                    .message = warning_texts[WARN_NO_PATH].message,
                                    .goal = errand->place};
}

/* This reads the same whether or not the other has yet decided on this tick. */
static bool chases_back(World *world, const Actor *actor, Actor *other)
{
    const Navigation *theirs = &other->controller.navigation;
    return theirs->chase_since < world->tick && world->tick < theirs->chase_until &&
           actor_target(world, other) == actor;
}

/* Two who see each other late can run round a pillar for ever. After a lap that has gained nothing,
 * one of them waits for the other. */
static void watch_for_laps(World *world, Actor *actor, Actor *target, double length)
{
    Navigation *navigation = &actor->controller.navigation;
    const bool begins = world->tick >= navigation->chase_until;
    navigation->chase_since = begins ? world->tick : navigation->chase_since;
    navigation->chase_until = after(world, 2 * REVIEW_TIME) + actor->controller.player->think_every;
    if (!begins && !lasted(world, navigation->lap_since, LAP_TIME))
        return;
    if (!begins && navigation->way == WAY_ROUND &&
        navigation->lap_length - length < run_speed(actor) * LAP_TIME / 3 &&
        chases_back(world, actor, target) && !tie_goes_to(world, actor, target))
        navigation->wait_until = after(world, WAIT_TIME);
    navigation->lap_since = world->tick;
    navigation->lap_length = length;
}

static void review(World *world, Actor *actor, const Errand *errand)
{
    Navigation *navigation = &actor->controller.navigation;
    navigation->review_on = after(world, REVIEW_TIME);
    navigation->errand = *errand;
    navigation->jumped &= !actor->body.grounded;
    if (navigation->barrier != NONE &&
        !body_is_barrier(actor, actor_at(world, navigation->barrier)))
        navigation->barrier = NONE;
    PathQuery query;
    if (actor->body.state == STATE_FLY || !navigation_query(world, actor, errand, &query)) {
        navigation->way = WAY_STRAIGHT;
        return;
    }
    if (errand->kind == ERRAND_FLEE) {
        retreat_review(world, actor, &query);
        return;
    }
    find_way(world, actor, &query);
    if (navigation->way != WAY_NEAREST)
        navigation->lost_since = NONE;
    if (navigation->lost_since != NONE && !navigation->warned &&
        lasted(world, navigation->lost_since, LOST_TIME))
        report_lost(world, actor, errand);
    if (errand->kind == ERRAND_CHASE)
        watch_for_laps(world, actor, actor_at(world, errand->target),
                       navigation->way == WAY_STRAIGHT
                           ? vec_level_length(vec_sub(query.goal, query.from))
                           : length_left(navigation, query.from));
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
    if (fabs(here.y - bend.y) > actor->character->height / 4 + stride) {
        if (actor->body.grounded)
            navigation->review_on = world->tick + 1;
        return;
    }
    const Vec leg = vec_sub(bend, navigation->leg_start);
    drop_waypoint(navigation);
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
    const Vec waypoint = navigation->waypoints.points[0];
    const Vec way = vec_sub(waypoint, actor->body.pose.position);
    const double distance = vec_level_length(way), stride = navigation_stride(world, actor);
    if (distance > stride + TOUCH) {
        *steering = (Steering){{way.x / distance, way.z / distance}, 1};
        /* One that a crowd has carried past its waypoint need not go back for it. */
        if (way.x * (waypoint.x - navigation->leg_start.x) +
                way.z * (waypoint.z - navigation->leg_start.z) <
            0)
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
    const Hull hull = {.radius = actor->character->radius * (1 + FOOTING) / 2};
    const Mobility mobility = {
        hull, .draught = draught_of(actor->character, actor->attributes[ATTRIBUTE_SWIM_SPEED])};
    feet.y += actor->character->height;
    return terrain_ground(world_terrain(world), feet, hull.radius).height > -INFINITY ||
           leg_settle(world_terrain(world), &mobility, feet).y > -INFINITY ||
           body_floats(world, actor, &actor->body);
}

/* A goal that moves, or a push, can turn a walk toward a void between two reviews. */
static void stop_at_void(World *world, Actor *actor, Steering *steering)
{
    const Vec here = actor->body.pose.position;
    const double step = navigation_stride(world, actor) * steering->tilt;
    if (has_footing(world, actor, vec_add(here, vec_along(steering->heading, step))) ||
        !has_footing(world, actor, here))
        return;
    steering->tilt = 0;
    actor->controller.navigation.balked = true;
    actor->controller.navigation.review_on =
        tick_min(actor->controller.navigation.review_on, after(world, REVIEW_TIME / 3));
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
        review(world, actor, errand);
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
    return true;
}

/* A search that finds nothing is the costliest, and two entries could call for one on every tick.
 */
void navigation_give_up(World *world, Actor *actor, uint64_t entry)
{
    Navigation *navigation = &actor->controller.navigation;
    if (!world->match->paths || navigation->way != WAY_NEAREST)
        return;
    if (world->tick >= navigation->given_up_until) {
        /* Other errands may have come between, and made it forget since when it has been lost. */
        if (navigation->lost_since != NONE && !navigation->warned &&
            (navigation->given_up & entry) &&
            !lasted(world, navigation->given_up_until, 3 * LOST_TIME))
            report_lost(world, actor, &navigation->errand);
        navigation->given_up = 0;
        navigation->given_up_until = after(world, LOST_TIME);
    }
    navigation->given_up |= entry;
}
