/* Ticks on which bodies and projectiles only hold their course, too far apart to meet.
 * They are run without the eight steps, but with the very same arithmetic. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/policy/policy.h"

/* In metres: covers the rounding of many small steps. */
#define MARGIN 1e-3

enum { WORTHWHILE_TICKS = 2 };

typedef struct Course {
    Actor *actor;
    Vec step;
    double speed;
    double reach;        /* Of its open hitboxes. */
    const Actor *quarry; /* Its policy walks to or from this one, so only its speed is known. */
} Course;

static Tick ticks_within(Tick ticks, double room, double speed)
{
    return room >= speed * ticks ? ticks : room > 0 ? (Tick)(room / speed) : 0;
}

/* Gives for how many of `ticks` the actor does nothing but follow `course`. */
static Tick find_course(World *world, Actor *actor, Tick ticks, Course *course)
{
    const Tick next = world->tick + 1;
    *course = (Course){.actor = actor};
    Tick clock_due = actor->due.clock, input_due = actor->due.input;
    if (actor->due.motion > next) {
        ticks = tick_min(ticks, actor->due.motion - next);
    } else if (world->tick < actor->frozen_until) {
        return 0;
    } else if (actor->body.knock.stage) {
        ticks = tick_min(ticks, knock_course(world, actor, &course->step));
    } else if (actor->body.state == STATE_RUN && walks_plainly(actor)) {
        course->step =
            vec_scale(vec_scale(actor->stick, run_speed(actor)), world->plan->tick_seconds);
        course->quarry = input_due <= next ? policy_sure_of(world, actor) : NULL;
        input_due = course->quarry ? actor->conviction.until : input_due;
    } else {
        const Tick steady = move_course(world, actor, &course->step);
        clock_due = next + steady;
    }
    course->speed = vec_level_length(course->step);
    for (uint64_t open = world->now.watchful ? RUN_OPEN(&actor->run, hits) : 0; open;) {
        const ShapeDef *shape = actor->run.skill->schedule->windows[bits_take(&open)]->hit->shape;
        const double reach = !shape            ? 0
                             : shape->constant ? shape->fixed.reach + world->plan->hurtbox_reach
                                               : INFINITY;
        course->reach = reach > course->reach ? reach : course->reach;
    }
    const Vec here = actor->body.pose.position;
    if (course->speed > 0)
        ticks = ticks_within(ticks, NUMBER_MAX / 2 - fabs(here.x) - fabs(here.z), course->speed);
    return tick_min(ticks, tick_min(clock_due, input_due) - next);
}

static Tick ticks_apart(const Course *a, const Course *b, Tick ticks)
{
    const Vec here = a->actor->body.pose.position, there = b->actor->body.pose.position;
    const double bodies = a->actor->character->radius + b->actor->character->radius;
    const double hitboxes = a->reach > b->reach ? a->reach : b->reach;
    const double reach = (bodies > hitboxes ? bodies : hitboxes) + MARGIN;
    const double room = vec_level_length(vec_sub(there, here)) - reach;
    if (a->quarry || b->quarry || (a->speed > 0 && b->speed > 0) || room <= 0)
        return ticks_within(ticks, room, a->speed + b->speed);
    const double entry = circle_entry(here, vec_sub(a->step, b->step), there, reach);
    return entry < ticks ? (Tick)entry : ticks;
}

static Tick ticks_in_flight(World *world, const Projectile *projectile, const Course *courses,
                            Tick ticks)
{
    if (projectile->def->path != PATH_LINE || projectile->homing || projectile->clash ||
        projectile->widening != 0 || projectile->pose.position.y < 0)
        return 0;
    ticks =
        ticks_within(ticks, projectile->range - projectile->travelled - MARGIN, projectile->speed);
    for (const Course *course = courses; course < courses + world->living_count && ticks > 0;
         course++) {
        if (!projectile_wants_ever(world, projectile, course->actor))
            continue;
        const double distance =
            vec_level_length(vec_sub(course->actor->body.pose.position, projectile->pose.position));
        ticks =
            ticks_within(ticks, distance - projectile->radius - world->plan->hurtbox_reach - MARGIN,
                         projectile->speed + course->speed);
    }
    return ticks;
}

static Tick ticks_clear(World *world, Course *courses, Tick ticks)
{
    const Course *end = courses + world->living_count;

    for (int32_t i = 0; i < world->living_count && ticks >= WORTHWHILE_TICKS; i++)
        ticks = find_course(world, world->living[i], ticks, &courses[i]);
    for (const Course *a = courses; a < end && ticks >= WORTHWHILE_TICKS; a++)
        for (const Course *b = courses; b < a; b++)
            if (a->actor->due.motion <= world->tick + 1 || b->actor->due.motion <= world->tick + 1)
                ticks = ticks_apart(a, b, ticks);
    for (int32_t i = 0; i < world->projectile_count && ticks >= WORTHWHILE_TICKS; i++)
        ticks = ticks_in_flight(world, &world->projectiles[i], courses, ticks);
    return ticks;
}

static bool turn(World *world, Course *course, Heading *heading)
{
    Actor *actor = course->actor;
    if ((world->living_count > 2 && actor_target(world, actor) != course->quarry) ||
        !conviction_heading(&actor->conviction,
                            vec_sub(course->quarry->body.pose.position, actor->body.pose.position),
                            heading))
        return false;
    course->step = vec_scale(vec_along(*heading, course->speed), world->plan->tick_seconds);
    return true;
}

/* Gives how many ticks passed before some policy had to think again. */
static Tick move_bodies(World *world, Course *courses, Tick ticks)
{
    Heading headings[CROWD_LEAST];
    int32_t count = 0;
    for (int32_t i = 0; i < world->living_count; i++) {
        if (courses[i].quarry)
            courses[i].speed = run_speed(courses[i].actor);
        if (courses[i].speed > 0 || courses[i].quarry)
            courses[count++] = courses[i];
    }
    for (Tick gone = 0; gone < ticks && count; gone++) {
        for (int32_t i = 0; i < count; i++)
            if (courses[i].quarry && !turn(world, &courses[i], &headings[i]))
                return gone;
        for (int32_t i = 0; i < count; i++) {
            Pose *pose = &courses[i].actor->body.pose;
            pose->position = vec_add(pose->position, courses[i].step);
            if (courses[i].quarry)
                pose->facing = headings[i];
        }
    }
    return ticks;
}

void world_cruise(World *world, Tick limit)
{
    Course courses[CROWD_LEAST];
    const Tick due = tick_min(tick_min(world->dues.timers, world->areas_due),
                              tick_min(world->script_due, world->sight_due));
    Tick ticks = tick_min(due, limit) - (world->tick + 1);
    if (ticks < WORTHWHILE_TICKS || world->living_count > CROWD_LEAST || world->hook_count ||
        world->areas_watch || (world->now.stirred && world->now.watchful))
        return;
    ticks = ticks_clear(world, courses, ticks);
    if (ticks < WORTHWHILE_TICKS)
        return;
    ticks = move_bodies(world, courses, ticks);
    for (Projectile *projectile = world->projectiles;
         projectile < world->projectiles + world->projectile_count; projectile++) {
        const Vec step = vec_scale(projectile->direction, projectile->speed);
        for (Tick gone = 0; gone < ticks; gone++) {
            projectile->pose.position = vec_add(projectile->pose.position, step);
            projectile->travelled += projectile->speed;
        }
    }
    world->tick += ticks;
}
