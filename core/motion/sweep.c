/* Cuts steps and pushes short where they would take one body through another. Both bodies of a pair
 * are followed through the step, whose time runs from 0 to 1. */
#include "core/motion/bodies.h"

/* A body that is cut short may cut the one behind it short in the next round. */
enum { SWEEP_ROUNDS_MAX = 32 };

static const Meeting no_meeting = {1, 1};

static double least(double a, double b)
{
    return a < b ? a : b;
}

static Vec level(Vec vector)
{
    return (Vec){vector.x, 0, vector.z};
}

static BodyPath straight_path(Vec from, Vec to)
{
    return (BodyPath){from, to, to, .bends_at = 1, .slows_at = 1, .stops_at = 1};
}

/* Where the path is at a time, if no body stops it. */
static Vec path_at(const BodyPath *path, double time)
{
    Vec place = time >= 1               ? path->end
                : time < path->bends_at ? vec_lerp(path->from, path->bend, time / path->bends_at)
                                        : vec_lerp(path->bend, path->end,
                                                   (time - path->bends_at) / (1 - path->bends_at));
    place.y = path->from.y + (path->end.y - path->from.y) * time;
    return place;
}

static double slowed_pace(const BodyPath *path)
{
    return (path->stops_at - path->slows_at) / (1 - path->slows_at);
}

static double time_of_bend(const BodyPath *path)
{
    return path->bends_at <= path->slows_at ? path->bends_at
           : path->bends_at < path->stops_at
               ? path->slows_at + (path->bends_at - path->slows_at) / slowed_pace(path)
               : 1;
}

/* Where the body is at a time. It goes on rising or falling after it has been stopped. */
static Vec body_at(const BodyPath *path, double time)
{
    Vec place = path_at(path, time <= path->slows_at
                                  ? time
                                  : path->slows_at + (time - path->slows_at) * slowed_pace(path));
    place.y = path->from.y + (path->end.y - path->from.y) * time;
    return place;
}

/* Gives the time at which the path, from `time` on, has gone `room` along a heading. */
static double time_to_gain(const BodyPath *path, double time, Heading heading, double room)
{
    while (time < 1) {
        const double until = time < path->bends_at ? path->bends_at : 1;
        const double gain =
            vec_dot(vec_sub(path_at(path, until), path_at(path, time)), vec_along(heading, 1));
        if (gain > room + TOUCH)
            return time + (until - time) * room / gain;
        room = room > gain ? room - gain : 0;
        time = until;
    }
    return 1;
}

static Sweep *sweep_of(const World *world, const Actor *actor)
{
    return world->pushes[actor->index].sweep;
}

/* Gives the other body's path, as the body that makes `movement` finds it. */
static BodyPath path_of(const Movement *movement, const Actor *other)
{
    const Sweep *sweep = sweep_of(movement->world, other);
    const Body *body = &other->body;
    const bool stands = movement->dry_run || movement->is_push;
    return sweep ? sweep->path
                 : straight_path(stands ? body->pose.position : body->previous_position,
                                 body->pose.position);
}

/* Gives the share of a straight stretch after which two bodies touch, or more than 1. `apart` goes
 * from the other to the actor, and changes by `way`. */
static double first_touch(const Actor *actor, const Actor *other, Vec apart, Vec way)
{
    const double below = TOUCH - body_height(actor, &actor->body) - apart.y,
                 above = body_height(other, &other->body) - TOUCH - apart.y;
    double first = 0, last = below < 0 && above > 0 ? 1 : -1;
    if (way.y != 0) {
        first = number_clamp((way.y > 0 ? below : above) / way.y, 0, 1);
        last = least((way.y > 0 ? above : below) / way.y, 1);
    }
    if (first >= last)
        return INFINITY;
    const double entry = first + circle_entry(vec_add(apart, vec_scale(way, first)), way,
                                              (Vec){0, 0, 0}, radii_of(actor, other));
    return entry < last ? entry : INFINITY;
}

/* Gives how much farther two bodies that are `apart` may sink into each other. */
static double room_to_sink(const Actor *a, const Actor *b, double apart)
{
    const double room = apart - radii_of(a, b) * (1 - DEEPEST_OVERLAP);
    return room > 0 ? room : 0;
}

/* After the touch, a body can still go as far toward the other as that one draws back. `step` and
 * `their_step` give the directions and the ratio of the two speeds. */
static Meeting go_on_from(const Sweep *sweep, const Actor *other, const BodyPath *theirs,
                          double time, Vec step, Vec their_step)
{
    const Movement *movement = &sweep->movement;
    const Vec there = body_at(theirs, time), between = vec_sub(there, path_at(&sweep->path, time));
    const Heading toward = heading_of(between, heading_of(step, movement->body->pose.facing));
    const Vec normal = vec_along(toward, 1);
    const double closes = vec_dot(step, normal), comes = -vec_dot(their_step, normal);
    if (closes <= TOUCH)
        return no_meeting;
    const bool head_on = comes > TOUCH && sweep_of(movement->world, other);
    double room =
        sweep->sinks ? room_to_sink(movement->actor, other, vec_level_length(between)) : 0;
    if (head_on)
        room *= closes / (closes + comes);
    else
        room += vec_dot(vec_sub(body_at(theirs, 1), there), normal);
    return (Meeting){time, time_to_gain(&sweep->path, time, toward, room > 0 ? room : 0)};
}

static Meeting meet_on(const Sweep *sweep, const Actor *other, BodyPath theirs)
{
    const Movement *movement = &sweep->movement;
    const BodyPath *own = &sweep->path;
    const double changes[] = {own->bends_at, time_of_bend(&theirs), theirs.slows_at};
    for (double time = 0; time < own->stops_at;) {
        double until = 1;
        for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
            until = changes[i] > time ? least(until, changes[i]) : until;
        const Vec here = path_at(own, time), step = vec_sub(path_at(own, until), here);
        const Vec there = body_at(&theirs, time),
                  their_step = vec_sub(body_at(&theirs, until), there);
        const double share =
            first_touch(movement->actor, other, vec_sub(here, there), vec_sub(step, their_step));
        const Meeting meeting = share > 1
                                    ? no_meeting
                                    : go_on_from(sweep, other, &theirs,
                                                 time + (until - time) * share, step, their_step);
        if (meeting.stops_at < 1)
            return meeting;
        time = until;
    }
    return no_meeting;
}

/* A train sets off after the others have taken their steps, but belongs to the same tick. So it
 * also meets one who has dashed across its way. */
static Meeting meet(const Sweep *sweep, const Actor *other)
{
    const Movement *movement = &sweep->movement;
    const World *world = movement->world;
    const Meeting meeting = meet_on(sweep, other, path_of(movement, other));
    if (!movement->is_push || !movement->pushes || sweep_of(world, other) ||
        step_is_slow(world, other, actor_stride(world, other)))
        return meeting;
    const Meeting crossing = meet_on(
        sweep, other, straight_path(other->body.previous_position, other->body.pose.position));
    return crossing.stops_at < meeting.stops_at ? crossing : meeting;
}

/* Gives how far from a body the bodies are now that its step of `length` can meet. */
static double reach_of(const Movement *movement, double length)
{
    const World *world = movement->world;
    return length + movement->actor->character->radius + world->now.longest_sweep +
           world->traits->radius_max * (1 + SLOW_STEP) + WALL_GAP;
}

/* Finds what cuts a path shorter than it is. With `only_sure`, a meeting does not count if the
 * other body may be stopped before it. */
static Meeting find_cut(const Sweep *sweep, bool only_sure)
{
    const Movement *movement = &sweep->movement;
    World *world = movement->world;
    const Actor *actor = movement->actor;
    const double reach = reach_of(movement, sweep->length);
    Meeting cut = no_meeting;
    const ActorSpan near = actors_near(world, sweep->path.from, reach);
    FOR_NEAR (near, other) {
        if (other == actor || !level_within(other->body.pose.position, sweep->path.from, reach) ||
            !actor_collides(other) ||
            (movement->dry_run && movement->pushes && actor_yields(world, other) &&
             actor_mass(other) <= actor_mass(actor)))
            continue;
        const Meeting meeting = meet(sweep, other);
        const Sweep *theirs = sweep_of(world, other);
        if (meeting.stops_at < sweep->path.stops_at - TOUCH &&
            (!only_sure || !theirs || meeting.touches_at <= theirs->touches_at + TOUCH))
            cut = (Meeting){least(cut.touches_at, meeting.touches_at),
                            least(cut.stops_at, meeting.stops_at)};
    }
    return cut;
}

static void sweep_begin(Sweep *sweep)
{
    const Movement *movement = &sweep->movement;
    const World *world = movement->world;
    const Actor *actor = movement->actor;
    const Vec from = movement->body->pose.position;
    sweep->sinks = !moved_by_skill(movement);
    sweep->stoppable = sweep->sinks ? world->pack->rules.body_collision && actor_collides(actor)
                                    : !movement->through_bodies && actor_is_solid(actor);
    sweep->length = vec_level_length(movement->step);
    const Passage passage = body_pass(world, actor, movement->body, movement->step);
    sweep->path = straight_path(from, passage.position);
    if (passage.blocked && sweep->length > TOUCH) {
        sweep->path.bend = passage.blocked_at;
        sweep->path.bends_at =
            least(vec_level_length(vec_sub(passage.blocked_at, from)) / sweep->length, 1);
    }
}

/* Shortens the step to the path that is left. */
static void sweep_end(Sweep *sweep)
{
    Movement *movement = &sweep->movement;
    const BodyPath *path = &sweep->path;
    if (path->stops_at == 1)
        return;
    const Vec way = level(movement->step);
    /* One that meets a wall and a body at once pushes that body along the wall. */
    if (path->bends_at == 1 || path->stops_at < path->bends_at - TOUCH) {
        sweep->lost = vec_scale(way, 1 - path->stops_at);
        movement->step = vec_sub(movement->step, sweep->lost);
        return;
    }
    const Vec stop = path_at(path, path->stops_at);
    body_shift(movement->world, movement->actor, movement->body, vec_scale(way, path->bends_at));
    sweep->lost = level(vec_sub(path->end, stop));
    movement->step = (Vec){stop.x - path->bend.x, movement->step.y, stop.z - path->bend.z};
}

void sweep_alone(Movement *dry_run)
{
    Sweep sweep = {.movement = *dry_run};
    sweep_begin(&sweep);
    if (sweep.stoppable)
        sweep.path.stops_at = find_cut(&sweep, false).stops_at;
    sweep_end(&sweep);
    dry_run->step = sweep.movement.step;
}

/* Every body decides against the same paths, and then all the cuts are made. */
static bool cut_paths(Sweep *first, const Sweep *end)
{
    bool any = false;
    for (Sweep *sweep = first; sweep < end; sweep++) {
        sweep->cut = sweep->stoppable ? find_cut(sweep, false) : no_meeting;
        sweep->touches_at = sweep->cut.touches_at;
        any |= sweep->touches_at < 1;
    }
    for (Sweep *sweep = first; end - first > 1 && sweep < end; sweep++)
        if (sweep->touches_at < 1)
            sweep->cut = find_cut(sweep, true);
    for (Sweep *sweep = first; sweep < end; sweep++) {
        sweep->path.slows_at = least(sweep->path.slows_at, sweep->cut.touches_at);
        sweep->path.stops_at = least(sweep->path.stops_at, sweep->cut.stops_at);
    }
    return any && end - first > 1;
}

/* Whether the step ends short of every body, if all the others are slow. */
static bool is_far_from_all(const Movement *movement)
{
    const Vec from = movement->body->pose.position;
    const double reach = reach_of(movement, vec_level_length(movement->step));
    const ActorSpan near = actors_near(movement->world, from, reach);
    FOR_NEAR (near, other)
        if (other != movement->actor && level_within(other->body.pose.position, from, reach))
            return false;
    return true;
}

void sweeps_run(World *world, Sweep *first, const Sweep *end)
{
    world->now.longest_sweep = 0;
    if (end - first == 1 && is_far_from_all(&first->movement)) {
        first->path.stops_at = 1;
        return;
    }
    for (Sweep *sweep = first; sweep < end; sweep++) {
        sweep_begin(sweep);
        world->pushes[sweep->movement.actor->index].sweep = sweep;
        if (sweep->length > world->now.longest_sweep)
            world->now.longest_sweep = sweep->length;
    }
    for (int round = 1; cut_paths(first, end) && round < SWEEP_ROUNDS_MAX;)
        round++;
    for (Sweep *sweep = first; sweep < end; sweep++) {
        world->pushes[sweep->movement.actor->index].sweep = NULL;
        sweep_end(sweep);
    }
}
