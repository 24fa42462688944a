/* Sweeps the bodies that a skill moves, and the fast ones, against all others. Both bodies of a
 * pair are followed through the tick, whose time runs from 0 to 1. */
#include "core/motion/bodies.h"

/* A body that is cut short may cut the one behind it short in the next round. */
enum { SWEEP_ROUNDS_MAX = 32 };

static const Meeting no_meeting = {1, 1, false};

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

static BodyPath path_of(const World *world, const Actor *actor)
{
    const Sweep *sweep = sweep_of(world, actor);
    return sweep ? sweep->path
                 : straight_path(actor->body.previous_position, actor->body.pose.position);
}

/* Gives the share of a straight stretch after which two bodies touch, or more than 1. `apart` goes
 * from the other to the actor, and changes by `way`. */
static double first_touch(const Actor *actor, const Actor *other, Vec apart, Vec way)
{
    const double below = -body_height(actor, &actor->body) - apart.y,
                 above = body_height(other, &other->body) - apart.y;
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
    return (Meeting){time, time_to_gain(&sweep->path, time, toward, room > 0 ? room : 0), head_on};
}

static Meeting meet(const Sweep *sweep, const Actor *other)
{
    const Movement *movement = &sweep->movement;
    const Vec stands = other->body.pose.position;
    const BodyPath *own = &sweep->path;
    const BodyPath theirs =
        movement->dry_run ? straight_path(stands, stands) : path_of(movement->world, other);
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

/* Gives how far from an actor's place any body that it can meet within `length` may be listed. */
static double search_reach(const World *world, const Actor *actor, double length)
{
    return length + actor->character->radius + world->traits->radius_max * (1 + SLOW_STEP) +
           world->now.longest_sweep + WALL_GAP;
}

/* The bodies that a `push` move carries before it, in `world->carried`. */
typedef struct Train {
    const Sweep *pusher;
    int32_t count;
} Train;

static void train_add(Train *train, Actor *actor, double time)
{
    Carried *carried = train->pusher->movement.world->carried, *end = carried + train->count;
    while (carried < end && carried->actor != actor)
        carried++;
    train->count += carried == end;
    *carried = (Carried){actor, carried == end ? time : least(time, carried->from)};
}

/* Adds the bodies that a carried one runs into. Gives the time at which it can go no farther. */
static double train_extend(Train *train, Carried carried)
{
    World *world = train->pusher->movement.world;
    const BodyPath *path = &train->pusher->path, own = path_of(world, carried.actor);
    const Vec way = level(vec_sub(path->end, path_at(path, carried.from))), from = body_at(&own, 1);
    const Heading heading = heading_of(way, (Heading){0, 1});
    const double length = vec_level_length(way);
    Body copy = carried.actor->body;
    copy.pose.position = from;
    const double room =
        vec_dot(body_shift(world, carried.actor, &copy, way), vec_along(heading, 1));
    double stops_at = time_to_gain(path, carried.from, heading, room > 0 ? room : 0);
    if (!world->pack->rules.body_collision)
        return stops_at;
    const ActorSpan near = actors_near(world, from, search_reach(world, carried.actor, length));
    FOR_NEAR (near, other) {
        const BodyPath theirs = path_of(world, other);
        const double entry = body_entry(carried.actor, from, way, other, body_at(&theirs, 1));
        if (entry >= 1 || other == train->pusher->movement.actor)
            continue;
        const double time = time_to_gain(path, carried.from, heading, entry * length);
        if (actor_yields(world, other))
            train_add(train, other, time);
        else
            stops_at = least(stops_at, time);
    }
    return stops_at;
}

/* Takes the bodies in the order in which they start to move, so that each is extended once. */
static double train_stop(Train *train)
{
    Carried *carried = train->pusher->movement.world->carried;
    double stops_at = 1;
    for (int32_t done = 0; done < train->count; done++) {
        int32_t first = done;
        for (int32_t i = done + 1; i < train->count; i++)
            first = carried[i].from < carried[first].from ? i : first;
        const Carried next = carried[first];
        carried[first] = carried[done];
        carried[done] = next;
        stops_at = least(stops_at, train_extend(train, next));
    }
    return stops_at;
}

/* Two `push` moves that meet head on stop each other. */
static bool carries(const Sweep *sweep, const Actor *other, const Meeting *meeting)
{
    const World *world = sweep->movement.world;
    return sweep->movement.pushes && actor_yields(world, other) &&
           !(meeting->head_on && sweep_of(world, other)->movement.pushes);
}

/* Finds what cuts a path shorter than it is. With `only_sure`, a meeting does not count if the
 * other body may be stopped before it. */
static Meeting find_cut(const Sweep *sweep, bool only_sure, Train *train)
{
    World *world = sweep->movement.world;
    const Actor *actor = sweep->movement.actor;
    const double reach = search_reach(world, actor, sweep->length),
                 cuts_below = sweep->path.stops_at - TOUCH;
    Meeting cut = {1, sweep->path.stops_at, false};
    *train = (Train){sweep, 0};
    const ActorSpan near = actors_near(world, sweep->path.from, reach);
    FOR_NEAR (near, other) {
        if (other == actor || !level_within(other->body.pose.position, sweep->path.from, reach) ||
            !actor_collides(other))
            continue;
        const Meeting meeting = meet(sweep, other);
        const Sweep *theirs = sweep_of(world, other);
        if (meeting.stops_at >= cuts_below)
            continue;
        if (carries(sweep, other, &meeting)) {
            train_add(train, other, meeting.stops_at);
        } else if (!only_sure || !theirs || meeting.touches_at <= theirs->touches_at + TOUCH) {
            cut.touches_at = least(cut.touches_at, meeting.touches_at);
            cut.stops_at = least(cut.stops_at, meeting.stops_at);
        }
    }
    const double blocked_at = train->count && !sweep->movement.dry_run ? train_stop(train) : 1;
    if (blocked_at < cuts_below)
        cut = (Meeting){least(cut.touches_at, blocked_at), least(cut.stops_at, blocked_at), false};
    return cut;
}

/* A skill's motion stops where it touches a body. Other motion is swept only if it is fast. */
static void sweep_begin(Sweep *sweep)
{
    const Movement *movement = &sweep->movement;
    const World *world = movement->world;
    const Actor *actor = movement->actor;
    const Vec from = movement->body->pose.position;
    const bool fast = world->pack->rules.body_collision && !movement->dry_run &&
                      !step_is_slow(actor, vec_sub(movement->step, movement->skill_step));
    sweep->sinks = movement->skill_step.x == 0 && movement->skill_step.z == 0;
    sweep->way = level(fast ? movement->step : movement->skill_step);
    sweep->stoppable = (fast || !sweep->sinks) && !movement->through_bodies &&
                       (sweep->sinks ? actor_collides(actor) : actor_is_solid(actor));
    sweep->length = vec_level_length(sweep->way);
    sweep->touches_at = 1;
    const Passage passage = body_pass(world, actor, movement->body,
                                      (Vec){sweep->way.x, movement->step.y, sweep->way.z});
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
    if (path->stops_at <= path->bends_at) {
        movement->step = vec_sub(movement->step, vec_scale(sweep->way, 1 - path->stops_at));
    } else if (path->stops_at < 1) {
        body_shift(movement->world, movement->actor, movement->body,
                   vec_scale(sweep->way, path->bends_at));
        movement->step = vec_add(vec_sub(movement->step, sweep->way),
                                 level(vec_sub(path_at(path, path->stops_at), path->bend)));
    }
}

void sweep_alone(Movement *dry_run)
{
    Sweep sweep = {.movement = *dry_run};
    Train train;
    sweep_begin(&sweep);
    if (sweep.stoppable)
        sweep.path.stops_at = find_cut(&sweep, false, &train).stops_at;
    sweep_end(&sweep);
    dry_run->step = sweep.movement.step;
}

/* Every body decides against the same paths, and then all the cuts are made. */
static bool cut_paths(Sweep *first, const Sweep *end)
{
    Train train;
    bool any = false;
    for (Sweep *sweep = first; sweep < end; sweep++) {
        sweep->cut = sweep->stoppable ? find_cut(sweep, false, &train) : no_meeting;
        sweep->touches_at = sweep->cut.touches_at;
        any |= sweep->touches_at < 1;
    }
    for (Sweep *sweep = first; end - first > 1 && sweep < end; sweep++)
        if (sweep->touches_at < 1)
            sweep->cut = find_cut(sweep, true, &train);
    for (Sweep *sweep = first; sweep < end; sweep++) {
        sweep->path.slows_at = least(sweep->path.slows_at, sweep->cut.touches_at);
        sweep->path.stops_at = least(sweep->path.stops_at, sweep->cut.stops_at);
    }
    return any && end - first > 1;
}

static void push_train(const Sweep *sweep)
{
    World *world = sweep->movement.world;
    const BodyPath *path = &sweep->path;
    Train train;
    find_cut(sweep, false, &train);
    for (int32_t i = 0; i < train.count; i++) {
        const Carried *carried = &world->carried[i];
        if (carried->from >= path->stops_at)
            continue;
        bodies_push(world, carried->actor,
                    vec_sub(path_at(path, path->stops_at), path_at(path, carried->from)));
        world->pushes[carried->actor->index].carried = true;
    }
}

void sweeps_run(World *world)
{
    Sweep *const first = world->sweeps, *const end = first + world->now.sweeps;
    for (Sweep *sweep = first; sweep < end; sweep++) {
        sweep_begin(sweep);
        world->pushes[sweep->movement.actor->index].sweep = sweep;
        if (sweep->length > world->now.longest_sweep)
            world->now.longest_sweep = sweep->length;
    }
    for (int round = 1; cut_paths(first, end) && round < SWEEP_ROUNDS_MAX;)
        round++;
    for (Sweep *sweep = first; sweep < end; sweep++)
        if (sweep->stoppable && sweep->movement.pushes)
            push_train(sweep);
    for (Sweep *sweep = first; sweep < end; sweep++) {
        world->pushes[sweep->movement.actor->index].sweep = NULL;
        sweep_end(sweep);
    }
}
