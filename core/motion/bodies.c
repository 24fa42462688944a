/* Pushes between bodies, held bodies and touches. All the pushes of a round are applied together.
 */
#include "core/motion/bodies.h"
#include "core/geometry/cylinder.h"

/* Bodies may overlap by this much. */
#define OVERLAP_SLACK 1e-4

/* The cosine of the angle to a walk within which a body obstructs it, and is not just brushed. */
#define OBSTRUCTING 0.6

enum { SEPARATIONS_MAX = 4 };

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

double bodies_bar(World *world, const Actor *actor, Vec way)
{
    const Vec from = actor->body.pose.position;
    double share = 1;
    if (!world->pack->rules.body_collision || !actor_collides(actor))
        return share;
    const ActorSpan near = actors_near(
        world, from, vec_level_length(way) + actor->character->radius + world->traits->radius_max);
    FOR_NEAR (near, other) {
        const Vec there = other->body.previous_position;
        const double entry = body_entry(actor, from, way, other, there);
        /* A body that still overlaps the actor could not be pushed away on the last tick. */
        if (entry < share && (!actor_yields(world, other) ||
                              level_within(from, there, radii_of(actor, other) - WALL_GAP)))
            share = entry;
    }
    return share;
}

/* A body that a wall has stopped is pinned. In the next round, the other body takes all of the
 * push. */
static void take_push(World *world, Actor *actor, Vec push)
{
    PushTotal *total = &world->pushes[actor->index];
    const Vec moved = body_shift(world, actor, &actor->body, push);
    total->pinned |= vec_dot(moved, push) < vec_dot(push, push) * (1 - 1e-6);
    actor->due.motion = tick_min(actor->due.motion, world->tick + 1);
    if (!total->moved)
        world->movers[world->now.movers++] = actor;
    total->moved = true;
    grid_follow(world, actor);
}

/* Until overlaps have been looked for, any body may be cramped, and so `sweeps_all` is needed. */
static void apply_pushes(World *world, bool sweeps_all)
{
    Sweep *const first = world->sweeps + world->now.sweeps, *end = first;
    for (int32_t i = 0; i < world->now.pushed; i++) {
        Actor *actor = world->pushed[i];
        PushTotal *total = &world->pushes[actor->index];
        total->pushed = false;
        if (!actor->alive)
            continue;
        const Vec push = push_of(total);
        if (!sweeps_all && step_is_slow(world, actor, push))
            take_push(world, actor, push);
        else
            end++->movement = (Movement){.world = world,
                                         .actor = actor,
                                         .body = &actor->body,
                                         .is_push = true,
                                         .pushes = sweeps_all,
                                         .step = push};
    }
    world->now.pushed = 0;
    if (end > first)
        sweeps_run(world, first, end);
    for (const Sweep *sweep = first; sweep < end; sweep++)
        take_push(world, sweep->movement.actor, sweep->movement.step);
}

static Vec came_from(const World *world, const Actor *actor)
{
    for (const Sweep *sweep = world->sweeps; sweep < world->sweeps + world->now.sweeps; sweep++)
        if (sweep->movement.actor == actor && sweep->movement.blinked)
            return sweep->blinked_from;
    return actor->body.previous_position;
}

/* Gives the heading from `a` to `b`. Two bodies on the same spot part the way they came, or else
 * each steps backward. If they also face the same way, the seed says who steps to the left. */
static Heading parting(World *world, const Actor *a, const Actor *b, Vec between)
{
    const Heading first = a->body.pose.facing, second = b->body.pose.facing;
    if (vec_level_length(between) <= SAME_SPOT)
        between = vec_sub(came_from(world, b), came_from(world, a));
    if (vec_level_length(between) <= SAME_SPOT)
        between = (Vec){first.x - second.x, 0, first.z - second.z};
    if (vec_level_length(between) <= SAME_SPOT)
        between = tie_goes_to(world, a, b) ? vec_to_world((Vec){1, 0, 0}, first)
                                           : vec_to_world((Vec){-1, 0, 0}, second);
    return heading_of(between, first);
}

/* A rooted body gives way only while a hit moves it, or it would be driven through others. */
static bool gives_way(const World *world, const Actor *actor)
{
    return actor_yields(world, actor) ||
           (!actor_frozen(world, actor) && !actor_is_fixed(actor) &&
            !level_within(actor->body.previous_position, actor->body.pose.position, 0));
}

/* Tells a policy that it has walked into a body. An enemy that it touches is its target, unless it
 * chooses its goals in some other way. */
static inline void note_obstruction(const World *world, Actor *actor, const Actor *other,
                                    Heading toward)
{
    const Player *player = actor->controller.player;
    if ((other->fighter && other->team != actor->team && !player->passes_enemies &&
         actor->input.named_target == NONE) ||
        (actor->controller.kind != CONTROLLER_POLICY && actor->controller.kind != CONTROLLER_BOT))
        return;
    const Vec drift = actor->body.drift;
    const double speed = vec_level_length(drift);
    if (vec_dot(drift, vec_along(toward, 1)) <= OBSTRUCTING * speed ||
        keeps_ahead(other, heading_of(drift, toward), speed))
        return;
    actor->body.obstructed_until = world->tick + 1 + player->think_every;
    actor_changed(actor);
}

/* True if it has searched for neighbours. */
static bool separate(World *world, Actor *a, Actor *b, Vec between, double overlap)
{
    if (!actor_collides(a) || !actor_collides(b) ||
        !bodies_level(a, a->body.pose.position.y, b, b->body.pose.position.y, -TOUCH))
        return false;
    double a_share = gives_way(world, a), b_share = gives_way(world, b);
    if (a_share + b_share == 2 && world->pushes[a->index].pinned != world->pushes[b->index].pinned)
        *(world->pushes[a->index].pinned ? &a_share : &b_share) = 0;
    if (a_share + b_share == 0) {
        a->due.motion = a->fighter ? tick_min(a->due.motion, world->tick + 1) : a->due.motion;
        b->due.motion = b->fighter ? tick_min(b->due.motion, world->tick + 1) : b->due.motion;
        return false;
    }
    if (overlap > radii_of(a, b) * (DEEPEST_OVERLAP - SLOW_STEP))
        a->body.cramped_on = b->body.cramped_on = world->tick;
    const Heading apart = parting(world, a, b, between);
    note_obstruction(world, a, b, apart);
    note_obstruction(world, b, a, heading_reversed(apart));
    const bool weighed = a_share + b_share == 2 && actor_mass(a) != actor_mass(b);
    a_share = weighed ? mass_share(world, a, b, apart) : a_share / (a_share + b_share);
    if (a_share > 0)
        bodies_push(world, a, vec_along(apart, -overlap * a_share));
    if (a_share < 1)
        bodies_push(world, b, vec_along(apart, overlap * (1 - a_share)));
    return weighed;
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
            if (overlap > OVERLAP_SLACK && separate(world, a, b, between, overlap))
                actors_near(world, here, widest); /* This brings back the list in `near`. */
        }
    }
}

void bodies_carry(World *world, Actor *held)
{
    Body *body = &held->body;
    const Pose *holder = &actor_at(world, body->grab.holder)->body.pose;
    const Vec place =
        vec_add(holder->position, vec_to_world(grab_offset(world, held), holder->facing));
    const Vec before = body->pose.position, way = vec_sub(place, before);
    body->grounded = false;
    if (vec_length(way) > 1e-7 && vec_length(body_shift(world, held, body, way)) > 1e-7)
        held->due.motion = world->tick + 1;
    else
        body->pose.position = before; /* A wall must not make it creep. */
    body->grounded = body_near_ground(world, held, body, 0);
    if (body->grab.pairing)
        pair_keep_step(world, held);
    grid_follow(world, held);
}

/* Whether the terrain has kept a held body out of its holder's reach. */
static bool is_torn_away(const World *world, const Actor *held, const Actor *holder)
{
    return vec_length(vec_sub(held->body.pose.position, holder->body.pose.position)) >
           vec_length(grab_offset(world, held)) + radii_of(held, holder);
}

static void carry_held(World *world)
{
    FOR_ACTORS (world, actor) {
        if (actor->body.grab.holder == NONE)
            continue;
        bodies_carry(world, actor);
        if (is_torn_away(world, actor, actor_at(world, actor->body.grab.holder)))
            grab_end(world, actor, GRAB_RELEASED);
    }
}

bool bodies_touch(const Actor *object, const Actor *fighter)
{
    const Vec between = vec_sub(fighter->body.pose.position, object->body.pose.position);
    return vec_level_length(between) <=
               object->character->radius + fighter->character->radius + TOUCH_GAP + TOUCH &&
           bodies_level(object, object->body.pose.position.y, fighter,
                        fighter->body.pose.position.y, TOUCH_GAP);
}

/* Whether the fighter has come into touch with the object at some time in this tick. */
static bool passes_by(const World *world, const Actor *object, const Actor *fighter)
{
    const Vec way = vec_sub(actor_stride(world, fighter), actor_stride(world, object));
    const Vec end = vec_sub(fighter->body.pose.position, object->body.pose.position);
    const Cylinder reach = {object->character->radius + fighter->character->radius + TOUCH_GAP,
                            -body_height(fighter, &fighter->body) - TOUCH_GAP,
                            body_height(object, &object->body) + TOUCH_GAP};
    double first = 0, last = 1;
    return cylinder_clip(&reach, vec_sub(end, way), way, &first, &last) && first > 0 && last < 1;
}

static void find_touches(World *world, Actor *object)
{
    Candidate *arrived = candidates_take(world);
    int32_t count = 0;
    const ActorSpan near = actors_near(world, object->body.pose.position,
                                       object->character->radius + world->traits->radius_max +
                                           2 * TOUCH_GAP + 2 * longest_stride(world));
    FOR_NEAR (near, other)
        if (other->fighter && (bodies_touch(object, other) || passes_by(world, object, other)) &&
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
    for (int32_t next = object->body.touching; next != NONE;) {
        const Actor *fighter = actor_at(world, world->hit_records[next].victim);
        next = world->hit_records[next].next;
        if (fighter->fighter && !bodies_touch(object, fighter))
            hit_record_remove(world, &object->body.touching, fighter);
    }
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
    if (world->now.sweeps)
        trains_push(world);
    if (world->now.pushed)
        apply_pushes(world, true);
    for (int round = 0; round < SEPARATIONS_MAX && world->pack->rules.body_collision; round++) {
        find_overlaps(world);
        if (!world->now.pushed)
            break;
        forget_movers(world);
        apply_pushes(world, false);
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
        if (!target)
            continue;
        const Heading before = pose->facing;
        pose->facing = heading_between(pose->position, target->body.pose.position, before);
        /* What it carries has to come round with it. */
        if (actor->body.grab.holding != NONE &&
            (pose->facing.x != before.x || pose->facing.z != before.z))
            actor_wake_body(world, actor);
    }
}
