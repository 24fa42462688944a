/* Finds the place where an instant move or a teleport lands. */
#include "core/motion/motion.h"

/* A search for a place that fits goes in strides, and then closes in by halves. */
#define SEARCH_STRIDE 0.02
#define TELEPORT_SNAP 2
enum { SEARCH_STRIDES_MAX = 2048, SEARCH_HALVINGS = 24 };

typedef struct PlaceSearch {
    const Terrain *terrain;
    Hull hull;
    Vec from;
    Heading heading;
    double snap;
} PlaceSearch;

typedef enum PlaceFit { FIT_BLOCKED, FIT_NO_GROUND, FIT_STANDS } PlaceFit;

/* Finds the ground nearest to the hull's own height, within `snap`, on which the hull fits. */
static PlaceFit fit_at(const PlaceSearch *search, double distance, double margin, Vec *place)
{
    const Terrain *terrain = search->terrain;
    const double radius = search->hull.radius;
    const Vec level = vec_add(search->from, vec_along(search->heading, distance));
    double nearest = search->snap + TOUCH;
    *place = level;
    PlaceFit fit = terrain_fits(terrain, level, radius + margin, search->hull.height)
                       ? FIT_NO_GROUND
                       : FIT_BLOCKED;
    for (int32_t i = terrain->ground ? -1 : 0; i < terrain->solid_count; i++) {
        if (i >= 0 && !solid_covers(&terrain->solids[i], level, radius))
            continue;
        const Vec feet = {level.x, i < 0 ? 0 : solid_top(&terrain->solids[i], level).height,
                          level.z};
        if (fabs(feet.y - level.y) <= nearest &&
            terrain_fits(terrain, feet, radius + margin, search->hull.height)) {
            nearest = fabs(feet.y - level.y);
            *place = feet;
            fit = FIT_STANDS;
        }
    }
    return fit;
}

/* Finds the first place from `start` toward `end` that is not blocked. */
static PlaceFit first_fit(const PlaceSearch *search, double start, double end, double margin,
                          Vec *place)
{
    const int strides =
        1 + (int)number_clamp(fabs(end - start) / SEARCH_STRIDE, 0, SEARCH_STRIDES_MAX);
    for (int i = 1; i <= strides; i++) {
        double blocked = start + (end - start) * (i - 1) / strides,
               free = start + (end - start) * i / strides;
        if (fit_at(search, free, margin, place) == FIT_BLOCKED)
            continue;
        for (int halvings = 0; halvings < SEARCH_HALVINGS; halvings++) {
            const double middle = (blocked + free) / 2;
            *(fit_at(search, middle, margin, place) == FIT_BLOCKED ? &blocked : &free) = middle;
        }
        return fit_at(search, free, margin, place);
    }
    return FIT_BLOCKED;
}

/* Gives the distance to the first solid that the hull could neither step onto nor pass under. */
static double clear_distance(const PlaceSearch *search, double distance)
{
    const Vec way = vec_along(search->heading, distance);
    double first = 1;
    for (int32_t i = 0; i < search->terrain->solid_count; i++) {
        const Solid *solid = &search->terrain->solids[i];
        double share;
        if (solid->min.y < search->from.y + search->hull.height &&
            solid_entered(solid, search->from, way, search->hull.radius + WALL_GAP, &share) &&
            share < first &&
            solid_top(solid, vec_add(search->from, vec_scale(way, share))).height >
                search->from.y + search->hull.step_height &&
            vec_dot(solid_offset(solid, vec_add(search->from, vec_scale(way, share))), way) < 0)
            first = share;
    }
    return distance * first;
}

static PlaceFit find_place(const PlaceSearch *search, const Move *move, double distance,
                           double overshoot, Vec *place)
{
    if (!move->through_walls) {
        const double clear = clear_distance(search, distance);
        overshoot = clear < distance ? 0 : clear_distance(search, distance + overshoot) - distance;
        distance = clear;
    }
    PlaceFit fit = fit_at(search, distance, 0, place);
    if (fit == FIT_BLOCKED && overshoot > 0 &&
        first_fit(search, distance, distance + overshoot, 0, place) == FIT_STANDS)
        return FIT_STANDS;
    if (fit == FIT_BLOCKED)
        fit = first_fit(search, distance, 0, WALL_GAP, place);
    if (fit == FIT_BLOCKED)
        *place = search->from;
    return fit;
}

static void note_start(World *world, Actor *actor, Vec place, CastRef cast)
{
    MotionNote *note = motion_note_add(world, actor, EVENT_MOVE_START, MOTION_INSTANT, cast);
    if (note) {
        note->instant = true;
        note->to = place;
    }
}

void blink(World *world, Actor *actor, const SkillRun *run, const Item *item, const Window *window)
{
    Body *body = &actor->body;
    const double distance = window->move.distance;
    const Heading heading =
        distance < 0 ? heading_reversed(window->move.heading) : window->move.heading;
    const PlaceSearch search = {&world->match->terrain, body_hull(actor, body), body->pose.position,
                                heading, window->move.snap};
    Vec place = search.from;
    const PlaceFit fit =
        actor->status.crowd_control & CONTROL_ROOT
            ? FIT_NO_GROUND
            : find_place(&search, item->move, fabs(distance), window->move.overshoot, &place);
    if (fit == FIT_NO_GROUND) {
        motion_note_add(world, actor, EVENT_MOVE_FAILED, MOTION_INSTANT, cast_of_run(run));
        return;
    }
    note_start(world, actor, place, cast_of_run(run));
    body->pose = (Pose){place, heading};
    body->grounded |= fit == FIT_STANDS;
    motion_note_add(world, actor, EVENT_MOVE_END, MOTION_INSTANT, cast_of_run(run));
}

static PlaceFit find_place_near(const World *world, const Actor *actor, Vec goal, Vec *place)
{
    const Pose *pose = &actor->body.pose;
    const Vec from = {pose->position.x, goal.y, pose->position.z}, way = vec_sub(goal, from);
    const PlaceSearch search = {&world->match->terrain, body_hull(actor, &actor->body), from,
                                heading_of(way, pose->facing), TELEPORT_SNAP};
    const PlaceFit fit = fit_at(&search, vec_level_length(way), 0, place);
    return fit == FIT_BLOCKED ? first_fit(&search, vec_level_length(way), 0, WALL_GAP, place) : fit;
}

bool teleport(World *world, Actor *actor, Vec goal, CastRef cast)
{
    const ObjectDef *object = actor->character->object;
    Vec place;
    if ((object && !object->pushable && !object->carryable) ||
        find_place_near(world, actor, goal, &place) == FIT_BLOCKED) {
        motion_note_add(world, actor, EVENT_MOVE_FAILED, MOTION_INSTANT, cast);
        return false;
    }
    note_start(world, actor, place, cast);
    body_go_to(&actor->body, place);
    if (actor->body.reaction.stage)
        actor->body.grounded &= body_near_ground(world, actor, &actor->body, 0);
    else
        body_let_go(world, actor);
    motion_note_add(world, actor, EVENT_MOVE_END, MOTION_INSTANT, cast);
    actor->body.previous_position = actor->body.pose.position;
    actor_wake_body(world, actor);
    world->grid.stale = true;
    /* Any policy may have cached a choice that depends on its distance to this actor. */
    const ActorSpan all = everyone(world);
    FOR_NEAR (all, other)
        actor_changed(other);
    return true;
}
