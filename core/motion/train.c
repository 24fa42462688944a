/* A move with `push` stops at a body like any other move. The rest of its step then pushes a train:
 * the mover itself, the bodies before it, and the bodies before those. A body that is heavier
 * than the mover slows the train by the ratio of their masses.
 *
 * Movers may be in each other's trains. So the trains first settle where each mover goes, and each
 * then carries the other bodies that lie on that way. */
#include "core/motion/bodies.h"

typedef struct Train {
    World *world;
    Vec way;
    int32_t count; /* In `world->carried`. The mover is the first. */
    bool settled;  /* The way is the mover's last, which masses and other movers have had their say
                      in. */
} Train;

static void train_add(Train *train, Actor *actor, double from)
{
    Carried *carried = train->world->carried, *end = carried + train->count;
    while (carried < end && carried->actor != actor)
        carried++;
    train->count += carried == end;
    if (carried == end || from < carried->from)
        *carried = (Carried){actor, from};
}

/* Adds the bodies that a carried one runs into. Gives the share of the train's way after which this
 * one can go no farther. */
static double train_extend(Train *train, Carried carried, bool meets_bodies)
{
    World *world = train->world;
    const Actor *actor = carried.actor;
    const double left = 1 - carried.from;
    const Vec from = actor->body.pose.position, way = vec_scale(train->way, left);
    if (vec_level_length(way) <= TOUCH)
        return 1;
    Body copy = actor->body;
    double share =
        number_clamp(vec_dot(body_shift(world, actor, &copy, way), way) / vec_dot(way, way), 0, 1);
    const ActorSpan near = actors_near(
        world, from, vec_level_length(way) + actor->character->radius + world->traits->radius_max);
    FOR_NEAR (near, other) {
        const double entry = body_entry(actor, from, way, other, other->body.pose.position);
        if (entry >= 1 || !meets_bodies || (train->settled && world->pushes[other->index].drives))
            continue;
        if (actor_yields(world, other))
            train_add(train, other, carried.from + left * entry);
        else if (entry < share)
            share = entry;
    }
    return carried.from + left * share;
}

static void train_push(World *world, Actor *mover, Vec way, bool settled)
{
    Carried *carried = world->carried;
    Train train = {world, way, 0, settled};
    double share = 1;
    double heaviest = actor_mass(mover), strength = 1; /* It has the strength for this share. */
    train_add(&train, mover, 0);
    /* The bodies are taken in the order in which they start to move, so each is extended once. */
    for (int32_t done = 0; done < train.count; done++) {
        int32_t first = done;
        world_spend(world, train.count);
        for (int32_t i = done + 1; i < train.count; i++)
            first = carried[i].from < carried[first].from ? i : first;
        const Carried next = carried[first];
        carried[first] = carried[done];
        carried[done] = next;
        if (!settled && actor_mass(next.actor) > heaviest && next.from < strength) {
            strength = next.from + (strength - next.from) * heaviest / actor_mass(next.actor);
            heaviest = actor_mass(next.actor);
            share = strength < share ? strength : share;
        }
        const double reached =
            train_extend(&train, next, !done || world->pack->rules.body_collision);
        share = reached < share ? reached : share;
    }
    for (int32_t i = 0; i < train.count; i++)
        if (carried[i].from < share && world->pushes[carried[i].actor->index].drives != settled)
            bodies_push(world, carried[i].actor, vec_scale(way, share - carried[i].from));
}

static bool drives_train(const Sweep *sweep)
{
    return sweep->movement.pushes && sweep->path.stops_at < 1;
}

void trains_push(World *world)
{
    const Sweep *const first = world->sweeps, *const end = first + world->now.sweeps;
    bool any = false;
    for (const Sweep *sweep = first; sweep < end; sweep++)
        if (drives_train(sweep))
            any = world->pushes[sweep->movement.actor->index].drives = true;
    if (!any)
        return;
    for (const Sweep *sweep = first; sweep < end; sweep++)
        if (drives_train(sweep))
            train_push(world, sweep->movement.actor, sweep->lost, false);
    for (const Sweep *sweep = first; sweep < end; sweep++) {
        const PushTotal *total = &world->pushes[sweep->movement.actor->index];
        if (total->drives && total->pushed)
            train_push(world, sweep->movement.actor, push_of(total), true);
    }
    for (const Sweep *sweep = first; sweep < end; sweep++)
        world->pushes[sweep->movement.actor->index].drives = false;
}
