/* Fast-forwards over ticks on which bodies and projectiles only hold their course and are too far
 * apart to meet. It leaves out the eight steps, but uses exactly their arithmetic. */
#include "core/input/policy.h"
#include "core/tick/steps.h"

/* In metres. It covers the rounding of many small steps. */
#define MARGIN 1e-3

/* The pack's Stop is asked only between passes. */
enum { PASS_TICKS_MAX = 1024 };

typedef struct Course {
    Actor *actor;
    Vec step;
    double speed;        /* In metres a tick. */
    double reach;        /* How far the actor's open hitboxes reach. */
    const Actor *chased; /* The actor that a policy walks to or from, or null. */
    Heading heading;     /* The heading of that walk. */
    double pace;         /* The speed of that walk, in m/s. */
    bool due_to_move;    /* Step 5 would look at the actor on the next tick. */
} Course;

static Tick ticks_within(Tick ticks, double room, double speed)
{
    return room >= speed * ticks ? ticks : room > 0 ? (Tick)(room / speed) : 0;
}

static double hitbox_reach(const World *world, const Actor *actor)
{
    double widest = 0;
    for (uint64_t open = RUN_OPEN(&actor->skills.run, hits); open;) {
        const ShapeDef *shape =
            actor->skills.run.skill->schedule->windows[bits_take(&open)]->hit->shape;
        const double reach = !shape ? 0
                             : shape->constant && !shape->bone.text
                                 ? shape->fixed.reach + world->traits->hurtbox_reach
                                 : INFINITY;
        widest = reach > widest ? reach : widest;
    }
    return widest;
}

/* Finds the actor's steady step. Gives its due ticks, put off for as long as it takes only that
 * step. */
static DueTicks find_step(World *world, Course *course)
{
    Actor *actor = course->actor;
    const Tick next = world->tick + 1;
    DueTicks due = actor->due;
    if (actor->status.frozen_until >= next) {
        due.motion = actor->status.frozen_until + 1;
    } else if (!actor_has_landed(actor)) {
        due.motion = next;
    } else if (actor->body.reaction.stage) {
        due.motion = next + reaction_course(world, actor, &course->step);
    } else if (RUN_OPEN(&actor->skills.run, moves)) {
        due.motion = due.clock = next + move_course(world, actor, &course->step);
    } else {
        due.motion = next + locomotion_course(world, actor, &course->step);
        if (due.input <= next && actor->body.state == STATE_RUN &&
            !actor->controller.cache.navigates)
            course->chased = policy_cached_target(world, actor);
    }
    if (course->chased) {
        due.input = actor->controller.cache.until;
        course->pace = run_speed(actor);
    }
    return due;
}

/* Gives for how many of `ticks` the actor does nothing but follow `course`. */
static Tick find_course(World *world, Actor *actor, Tick ticks, Course *course)
{
    const Tick next = world->tick + 1;
    course->actor = actor;
    course->step = (Vec){0, 0, 0};
    course->speed = 0;
    course->reach = world->now.polling ? hitbox_reach(world, actor) : 0;
    course->chased = NULL;
    course->due_to_move = actor->due.motion <= next;
    if (actor->body.grab.holder != NONE || actor->combat.thrown.hit || actor->body.touching != NONE)
        return 0;
    const DueTicks due = course->due_to_move ? find_step(world, course) : actor->due;
    ticks = tick_min(ticks, tick_min(due.motion, tick_min(due.clock, due.input)) - next);
    if (!course->due_to_move || ticks <= 0)
        return ticks;
    course->speed = vec_level_length(course->step);
    const double room = body_open_room(world, actor, &actor->body, course->speed * ticks);
    return ticks_within(ticks, room, course->speed);
}

static Tick ticks_apart(const Course *a, const Course *b, Tick ticks)
{
    const Vec here = a->actor->body.pose.position, there = b->actor->body.pose.position;
    const double bodies = a->actor->character->radius + b->actor->character->radius +
                          (a->actor->fighter && b->actor->fighter ? 0 : TOUCH_GAP);
    const double hitboxes = a->reach > b->reach ? a->reach : b->reach;
    const double reach = (bodies > hitboxes ? bodies : hitboxes) + MARGIN;
    const double closing = a->speed + b->speed;
    if (!level_within(here, there, reach + closing * ticks))
        return ticks;
    if (a->chased || b->chased)
        return ticks_within(ticks, vec_level_length(vec_sub(there, here)) - reach, closing);
    const Vec way = vec_sub(a->step, b->step);
    /* Hitboxes and objects also meet those who are only leaving them. */
    const bool swept = hitboxes > 0 || !a->actor->fighter || !b->actor->fighter;
    if (level_within(vec_add(here, way), there, reach) ||
        (swept && level_within(here, there, reach)))
        return 0;
    const double entry = circle_entry(here, way, there, reach);
    return entry < ticks ? (Tick)entry : ticks;
}

static Tick ticks_in_flight(const World *world, const Projectile *projectile, const Course *courses,
                            int32_t count, Tick ticks)
{
    const Vec here = projectile->pose.position;
    if (!projectile_flies_plainly(world, projectile))
        return 0;
    ticks =
        ticks_within(ticks, projectile->range - projectile->travelled - MARGIN, projectile->speed);
    if (!world->match->flat && !projectile->def->through_walls)
        ticks = ticks_within(
            ticks, terrain_clearance(world_terrain(world), here) - projectile->radius - MARGIN,
            projectile->speed);
    const double reach = projectile->radius + fabs(projectile->barrel.x) +
                         fabs(projectile->barrel.z) + world->traits->hurtbox_reach + MARGIN;
    for (const Course *course = courses; course < courses + count; course++) {
        const Vec there = course->actor->body.pose.position;
        const double closing = projectile->speed + course->speed;
        if (level_within(here, there, reach + closing * ticks) &&
            projectile_wants_ever(world, projectile, course->actor))
            ticks = ticks_within(ticks, vec_level_length(vec_sub(there, here)) - reach, closing);
    }
    return ticks;
}

static Tick ticks_clear(World *world, Course *courses, int32_t count, Tick ticks)
{
    const Course *end = courses + count;
    for (int32_t i = 0; i < count && ticks > 0; i++)
        ticks = find_course(world, world->living[i], ticks, &courses[i]);
    for (const Course *a = courses + 1; a < end && ticks > 0; a++)
        for (const Course *b = courses; b < a; b++)
            if (a->due_to_move || b->due_to_move)
                ticks = ticks_apart(a, b, ticks);
    for (int32_t i = 0; i < world->projectile_count && ticks > 0; i++)
        ticks = ticks_in_flight(world, &world->projectiles[i], courses, count, ticks);
    return ticks;
}

/* False where a policy has to think again. */
static inline bool steer(World *world, Course *course, const Course *end)
{
    for (; course < end; course++) {
        Actor *actor = course->actor;
        if (!course->chased)
            continue;
        const Vec way = vec_sub(course->chased->body.pose.position, actor->body.pose.position);
        if ((world->living_count > 2 && actor_target(world, actor) != course->chased) ||
            !policy_cached_heading(&actor->controller.cache, way, &course->heading))
            return false;
        course->step =
            vec_scale(vec_along(course->heading, course->pace), world->traits->tick_seconds);
    }
    return true;
}

static void follow(const Course *course)
{
    Body *body = &course->actor->body;
    body->pose.position = vec_add(body->pose.position, course->step);
    if (body->pushback.ticks_left)
        body->pushback.ticks_left--;
    if (course->chased)
        body->pose.facing = course->heading;
}

/* Takes the bodies through one tick. False where a policy has to think again instead. */
static inline bool follow_all(World *world, Course *courses, const Course *end)
{
    if (!steer(world, courses, end))
        return false;
    if (++world->tick >= world->agenda.perception)
        perception_record(world);
    for (const Course *course = courses; course < end; course++)
        follow(course);
    return true;
}

/* Sets the fields that each skipped tick would have set, but that none of them read. */
static void arrive(World *world, const Course *course, const Course *end)
{
    for (; course < end; course++) {
        Actor *actor = course->actor;
        if (!course->chased)
            continue;
        actor->input.stick_heading = actor->body.pose.facing;
        actor->input.stick = vec_along(actor->input.stick_heading, 1);
        actor->body.drift = actor->body.takeoff = vec_scale(actor->input.stick, course->pace);
    }
    if (world->traits->faces_targets)
        bodies_face_targets(world);
}

/* Nothing affects a straight flight, so it can be flown after the bodies have moved. */
static void travel(World *world, Course *courses, const Course *end, Tick ticks)
{
    const Tick start = world->tick, last = start + ticks;
    Projectile *const first = world->projectiles, *const after = first + world->projectile_count;
    bool homing = false;
    for (const Projectile *projectile = first; projectile < after; projectile++)
        homing |= projectile->homing;
    if (courses == end && !homing)
        world->tick = tick_min(last, world->agenda.perception - 1);
    /* One mover is the common case, and the compiler makes a loop of its own for it. */
    if (end == courses + 1 && !homing)
        while (world->tick < last && follow_all(world, courses, courses + 1))
            continue;
    else
        while (world->tick < last && follow_all(world, courses, end))
            for (Projectile *projectile = first; homing && projectile < after; projectile++)
                projectile_coast(world, projectile, 1);
    for (Projectile *projectile = first; !homing && projectile < after; projectile++)
        projectile_coast(world, projectile, world->tick - start);
    if (world->tick > start)
        arrive(world, courses, end);
}

void fast_forward(World *world, Tick limit)
{
    Course courses[CROWD_LEAST];
    const Tick due =
        tick_min(world->agenda.actors.timers, tick_min(world->agenda.areas, world->agenda.inputs));
    Tick ticks = tick_min(due, limit) - (world->tick + 1);
    if (ticks <= 0 || world->grid.in_use || world->hook_count || world->agenda.areas_poll ||
        world->agenda.corpses || (world->now.changed && world->now.polling))
        return;
    const int32_t count = world->living_count;
    ticks = ticks_clear(world, courses, count, tick_min(ticks, PASS_TICKS_MAX));
    if (ticks <= 0)
        return;
    world_spend(world, ticks);
    Course *end = courses;
    for (int32_t i = 0; i < count; i++)
        if (courses[i].speed > 0 || courses[i].chased)
            *end++ = courses[i];
    travel(world, courses, end, ticks);
}
