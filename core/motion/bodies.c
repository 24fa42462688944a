/* Collisions between actors. Each reads the others' previous positions, and all pushes are applied
 * together. */
#include "core/motion/motion.h"

/* Bodies may overlap by this much. */
#define OVERLAP_SLACK 1e-4
#define PUSH_UNITS 0x1p30

enum { SEPARATIONS_MAX = 4 };

static bool is_solid(const Actor *actor)
{
    const ObjectDef *object = actor->character->object;
    return actor->alive && actor->body.grab.holder == NONE && (!object || object->solid) &&
           actor->attributes[ATTRIBUTE_THROUGH_BODIES] <= 0;
}

static bool yields(const World *world, const Actor *actor)
{
    const ObjectDef *object = actor->character->object;
    return !actor_frozen(world, actor) && (!object || object->pushable);
}

static bool level_with(const Actor *a, double a_feet, const Actor *b, double b_feet, double gap)
{
    return a_feet < b_feet + body_height(b, &b->body) + gap &&
           b_feet < a_feet + body_height(a, &a->body) + gap;
}

void bodies_push(World *world, Actor *actor, Vec push)
{
    PushTotal *total = &world->pushes[actor->index];
    if (!total->pushed) {
        world->pushed[world->now.pushed++] = actor;
        total->x = total->z = 0;
        total->pushed = true;
    }
    total->x += (int64_t)(number_clamp(push.x, -1e5, 1e5) * PUSH_UNITS);
    total->z += (int64_t)(number_clamp(push.z, -1e5, 1e5) * PUSH_UNITS);
}

/* Gives the share of `way` that a pushed body can be moved along. */
static double carry(Movement *movement, const Actor *other, Vec way)
{
    if (!yields(movement->world, other) || movement->dry_run)
        return movement->dry_run;
    Body copy = other->body;
    copy.pose.position = other->body.previous_position;
    const Vec moved = body_shift(movement->world, other, &copy, way);
    return number_clamp(vec_dot(moved, way) / vec_dot(way, way), 0, 1);
}

static double entry_into(const Movement *movement, const Actor *other, Vec way)
{
    const Actor *actor = movement->actor;
    const Vec from = movement->body->pose.position;
    if (other == actor || !is_solid(other) ||
        !level_with(actor, from.y, other, other->body.previous_position.y, 0))
        return INFINITY;
    return circle_entry(from, way, other->body.previous_position,
                        actor->character->radius + other->character->radius);
}

void bodies_stop(Movement *movement)
{
    World *world = movement->world;
    const Vec way = {movement->skill_step.x, 0, movement->skill_step.z};
    double share = 1;
    if (movement->through_bodies || !is_solid(movement->actor))
        return;
    const double reach = vec_level_length(way) + movement->actor->character->radius +
                         world->traits->radius_max + WALL_GAP;
    const ActorSpan near = actors_near(world, movement->body->pose.position, reach);
    FOR_NEAR (near, other) {
        double entry = entry_into(movement, other, way);
        if (movement->pushes && entry < 1 - TOUCH)
            entry += (1 - entry) * carry(movement, other, vec_scale(way, 1 - entry));
        share = entry < share ? entry : share;
    }
    movement->step = vec_sub(movement->step, vec_scale(way, 1 - share));
    if (!movement->pushes || movement->dry_run)
        return;
    FOR_NEAR (near, other) {
        const double entry = entry_into(movement, other, way);
        if (entry < share)
            bodies_push(world, other, vec_scale(way, share - entry));
    }
}

/* A body that a wall has stopped is pinned. In the next round, the other body takes all of the
 * push. */
static void apply_pushes(World *world)
{
    for (int32_t i = 0; i < world->now.pushed; i++) {
        Actor *actor = world->pushed[i];
        PushTotal *total = &world->pushes[actor->index];
        total->pushed = false;
        if (!actor->alive)
            continue;
        const Vec push = {(double)total->x / PUSH_UNITS, 0, (double)total->z / PUSH_UNITS};
        const Vec moved = body_shift(world, actor, &actor->body, push);
        total->pinned |= vec_dot(moved, push) < vec_dot(push, push) * (1 - 1e-6);
        actor->due.motion = tick_min(actor->due.motion, world->tick + 1);
        if (!total->moved)
            world->movers[world->now.movers++] = actor;
        total->moved = true;
        grid_follow(world, actor);
    }
    world->now.pushed = 0;
}

static bool run_passes_bodies(const SkillRun *run)
{
    for (uint64_t open = RUN_OPEN(run, moves); open;)
        if (run->skill->schedule->windows[bits_take(&open)]->move->through_bodies)
            return true;
    return false;
}

static bool collides(const Actor *actor)
{
    return is_solid(actor) && !run_passes_bodies(&actor->skills.run) &&
           !run_passes_bodies(&actor->skills.finishing);
}

/* Gives the heading from `a` to `b`. Two bodies on the same spot part the way they came, or else
 * each steps backward, which favours neither. */
static Heading parting(const Actor *a, const Actor *b, Vec between)
{
    const Heading first = a->body.pose.facing, second = b->body.pose.facing;
    const Heading aside = {first.z, -first.x};
    const Heading back = heading_of((Vec){first.x - second.x, 0, first.z - second.z}, aside);
    return heading_of(
        between, heading_of(vec_sub(b->body.previous_position, a->body.previous_position), back));
}

static void separate(World *world, Actor *a, Actor *b, Vec between, double overlap)
{
    if (!collides(a) || !collides(b) ||
        !level_with(a, a->body.pose.position.y, b, b->body.pose.position.y, -TOUCH))
        return;
    double a_share = yields(world, a), b_share = yields(world, b);
    if (a_share + b_share == 2 && world->pushes[a->index].pinned != world->pushes[b->index].pinned)
        *(world->pushes[a->index].pinned ? &a_share : &b_share) = 0;
    if (a_share + b_share == 0) {
        a->due.motion = a->fighter ? tick_min(a->due.motion, world->tick + 1) : a->due.motion;
        b->due.motion = b->fighter ? tick_min(b->due.motion, world->tick + 1) : b->due.motion;
        return;
    }
    const Vec apart = vec_along(parting(a, b, between), overlap / (a_share + b_share));
    if (a_share > 0)
        bodies_push(world, a, vec_scale(apart, -1));
    if (b_share > 0)
        bodies_push(world, b, apart);
}

/* Only a body that has moved can have come to overlap another. Two that have both moved are handled
 * once, from the first. */
static void find_overlaps(World *world)
{
    for (int32_t i = 0; i < world->now.movers; i++) {
        Actor *moved = world->movers[i];
        const Vec here = moved->body.pose.position;
        const double widest = moved->character->radius + world->traits->radius_max;
        const ActorSpan near = actors_near(world, here, widest);
        FOR_NEAR (near, other) {
            if (other == moved || !level_within(other->body.pose.position, here, widest) ||
                (other < moved && world->pushes[other->index].moved))
                continue;
            Actor *a = other < moved ? other : moved, *b = other < moved ? moved : other;
            const Vec between = vec_sub(b->body.pose.position, a->body.pose.position);
            const double overlap =
                a->character->radius + b->character->radius - vec_level_length(between);
            if (overlap > OVERLAP_SLACK)
                separate(world, a, b, between, overlap);
        }
    }
}

static void carry_held(World *world)
{
    FOR_ACTORS (world, actor) {
        if (actor->body.grab.holder == NONE)
            continue;
        const Pose *holder = &actor_at(world, actor->body.grab.holder)->body.pose;
        const Vec place =
            vec_add(holder->position, vec_to_world(actor->body.grab.offset, holder->facing));
        const Vec way = vec_sub(place, actor->body.pose.position);
        actor->body.grounded = false;
        const Vec before = actor->body.pose.position;
        if (vec_length(way) > 1e-7 &&
            vec_length(body_shift(world, actor, &actor->body, way)) > 1e-7)
            actor->due.motion = world->tick + 1;
        else
            actor->body.pose.position = before; /* A wall must not make it creep. */
        actor->body.grounded = body_near_ground(world, actor, &actor->body, 0);
        grid_follow(world, actor);
    }
}

static bool touches(const Actor *object, const Actor *fighter)
{
    const Vec between = vec_sub(fighter->body.pose.position, object->body.pose.position);
    return vec_level_length(between) <=
               object->character->radius + fighter->character->radius + TOUCH_GAP &&
           level_with(object, object->body.pose.position.y, fighter, fighter->body.pose.position.y,
                      TOUCH_GAP);
}

static void find_touches(World *world, Actor *object)
{
    for (int32_t next = object->body.touching; next != NONE;) {
        const Actor *fighter = actor_at(world, world->hit_records[next].victim);
        next = world->hit_records[next].next;
        if (fighter->fighter && !touches(object, fighter))
            hit_record_remove(world, &object->body.touching, fighter);
    }
    Candidate *arrived = candidates_take(world);
    int32_t count = 0;
    const ActorSpan near =
        actors_near(world, object->body.pose.position,
                    object->character->radius + world->traits->radius_max + 2 * TOUCH_GAP);
    FOR_NEAR (near, other)
        if (other->fighter && touches(object, other) &&
            !hit_record_find(world, object->body.touching, other))
            arrived[count++] = (Candidate){.actor = other};
    candidates_sort(world, arrived, count);
    for (int32_t i = 0;
         i < count && hit_record_add(world, &object->body.touching, arrived[i].actor); i++) {
        if (world->events)
            event_add(world, EVENT_TOUCH, object, NO_CAST)->target = arrived[i].actor->index;
        Scope cause;
        scope_init(&cause, world, object, arrived[i].actor);
        triggers_notify(ON_TOUCH, object, arrived[i].actor, &cause);
    }
    candidates_give_back(world);
}

static void forget_movers(World *world)
{
    while (world->now.movers)
        world->pushes[world->movers[--world->now.movers]->index].moved = false;
}

void bodies_settle(World *world)
{
    for (int32_t i = 0; i < world->now.movers; i++) {
        world->pushes[world->movers[i]->index].moved = true;
        if (world->grid.in_use)
            grid_follow(world, world->movers[i]);
    }
    if (world->now.pushed)
        apply_pushes(world);
    for (int round = 0; round < SEPARATIONS_MAX && world->pack->rules.body_collision; round++) {
        find_overlaps(world);
        if (!world->now.pushed)
            break;
        forget_movers(world);
        apply_pushes(world);
    }
    forget_movers(world);
    for (int32_t i = 0; !world->match->flat && i < world->actor_count; i++)
        world->pushes[i].pinned = false;
    if (world->traits->grabs)
        carry_held(world);
    if (!world->traits->objects)
        return;
    FOR_ACTORS (world, object)
        if (object->alive && !object->fighter)
            find_touches(world, object);
}

void bodies_face_targets(World *world)
{
    FOR_ACTORS (world, actor) {
        if (actor->character->facing != FACING_TARGET || !actor->alive || actor->skills.run.skill ||
            actor_stunned(actor) || actor_frozen(world, actor))
            continue;
        const Actor *target = actor_target(world, actor);
        Pose *pose = &actor->body.pose;
        if (target)
            pose->facing =
                heading_of(vec_sub(target->body.pose.position, pose->position), pose->facing);
    }
}
