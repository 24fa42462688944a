/* A walker reviews its way a few times a second, and searches only when that no longer serves. */
#include "core/input/navigation.h"

#include <string.h>

/* In seconds. */
#define FORGET_TIME 4.0
#define LAP_TIME 1.2
#define WAIT_TIME 0.6

/* A path is planned anew once its goal has moved by this share of its length, or by these metres.
 */
#define STALE_SHARE 0.4513
#define STALE_LEAST 0.5713

/* A walker that is farther than this from its leg has been pushed off it. */
#define ASTRAY 0.0313

typedef struct Review {
    const PathQuery *query;
    bool asked, straight; /* What path_is_straight has said. */
} Review;

static bool is_straight(Review *review)
{
    review->straight = review->asked ? review->straight : path_is_straight(review->query);
    review->asked = true;
    return review->straight;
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

static bool can_walk_to(const PathQuery *query, Vec place)
{
    if (path_is_walled_off(query, query->from, place))
        return false;
    const Leg leg = path_leg(query, query->from, place);
    return leg_ends_at(&leg, place) && stumbles_cost(query->stumbles, query->from, place) == 0;
}

/* One who has been pushed off its leg goes on from where it is, if it can. */
static bool keeps_to_leg(Navigation *navigation, Review *review)
{
    const PathQuery *query = review->query;
    const Waypoints *waypoints = &navigation->waypoints;
    const Vec start = navigation->leg_start, leg = vec_sub(waypoints->points[0], start);
    const Vec off = vec_to_local(vec_sub(query->from, start), heading_of(leg, query->facing));
    if (fabs(off.x) < ASTRAY && off.z > -ASTRAY && off.z < vec_level_length(leg) &&
        fabs(off.y) < ASTRAY && fabs(leg.y) < ASTRAY)
        return true;
    if (waypoints->count > 1 && can_walk_to(query, waypoints->points[1])) {
        navigation_drop_waypoint(navigation);
        navigation->set_out_from = query->from;
    } else if (waypoints->count == 1 && navigation->way == WAY_ROUND && is_straight(review)) {
        return false;
    } else if (!can_walk_to(query, waypoints->points[0])) {
        stumbles_add(&navigation->stumbles, navigation->set_out_from, waypoints->points[0]);
        return false;
    }
    navigation->leg_start = query->from;
    return true;
}

/* A search that finds no way is the costliest. So while a far goal is out of reach, the next one
 * waits for a share of the time that the walk there would take anyway. */
static bool search_can_wait(const World *world, const Actor *actor, Review *review)
{
    const Navigation *navigation = &actor->controller.navigation;
    const double gap = vec_level_length(vec_sub(review->query->goal, review->query->from));
    const double waited = (world->tick - navigation->searched_on) * world->traits->tick_seconds;
    return navigation->way == WAY_NEAREST && navigation->cut_off &&
           waited * run_speed(actor) < STALE_SHARE * gap && !is_straight(review);
}

static bool way_serves(const World *world, Actor *actor, Review *review)
{
    Navigation *navigation = &actor->controller.navigation;
    const PathQuery *query = review->query;
    if ((navigation->way != WAY_ROUND && navigation->way != WAY_NEAREST) ||
        navigation->terms != terms_of(query))
        return false;
    const double moved = vec_length(vec_sub(query->goal, navigation->planned_goal));
    if (moved > STALE_LEAST && moved > STALE_SHARE * length_left(navigation, query->from) &&
        !search_can_wait(world, actor, review))
        return false;
    if (navigation->waypoints.count)
        return keeps_to_leg(navigation, review);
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
    navigation->searched_on = world->tick;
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
    navigation->cut_off =
        answer.outcome == PATH_NONE && query->post_count == query->mapped_posts &&
        !(navigation->errand.kind == ERRAND_CHASE && ends_in_touch(query, &answer.waypoints));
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
    Review review = {.query = query};
    if (!stuck && way_serves(world, actor, &review))
        return;
    const bool straight = is_straight(&review);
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

/* Each actor is reported once, since each may have its own reason. */
static void report_lost(World *world, Actor *actor, const Errand *errand)
{
    const int32_t target = errand->kind == ERRAND_POINT ? NONE : errand->target;
    actor->controller.navigation.warned = true;
    if (!(world->fight.warned & 1U << WARN_NO_PATH))
        world->fight.lost =
            (LostWalker){actor_name(world, actor->index), actor_name(world, target), errand->place};
    Event *event = actor_warn(world, actor, WARN_NO_PATH);
    if (event) {
        event->target = target;
        event->warning.goal = errand->place;
    }
}

/* An entry that has no way is passed over for a while, so the walks of other entries in between do
 * not show that it has found one. */
static void watch_for_no_path(World *world, Actor *actor, const Errand *errand)
{
    Navigation *navigation = &actor->controller.navigation;
    if (navigation->way != WAY_NEAREST || !navigation->cut_off) {
        if (errand->entry == navigation->lost_entry ||
            lasted(world, navigation->lost_since, FORGET_TIME))
            navigation->lost_entry = NONE;
    } else if (navigation->lost_entry == NONE) {
        navigation->lost_entry = errand->entry;
        navigation->lost_since = world->tick;
    } else if (!navigation->warned && lasted(world, navigation->lost_since, LOST_TIME)) {
        report_lost(world, actor, errand);
    }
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
    navigation->chase_until =
        tick_after(world, 2 * REVIEW_TIME) + actor->controller.player->think_every;
    if (!begins && !lasted(world, navigation->lap_since, LAP_TIME))
        return;
    if (!begins && navigation->way == WAY_ROUND &&
        navigation->lap_length - length < run_speed(actor) * LAP_TIME / 3 &&
        chases_back(world, actor, target) && !tie_goes_to(world, actor, target))
        navigation->wait_until = tick_after(world, WAIT_TIME);
    navigation->lap_since = world->tick;
    navigation->lap_length = length;
}

void way_review(World *world, Actor *actor, const Errand *errand)
{
    Navigation *navigation = &actor->controller.navigation;
    navigation->review_on = tick_after(world, REVIEW_TIME);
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
    watch_for_no_path(world, actor, errand);
    if (errand->kind == ERRAND_CHASE)
        watch_for_laps(world, actor, actor_at(world, errand->target),
                       navigation->way == WAY_STRAIGHT
                           ? vec_level_length(vec_sub(query.goal, query.from))
                           : length_left(navigation, query.from));
}
