/* How two bodies that overlap share the push that parts them. */
#include "core/motion/bodies.h"

/* The cosine of the angle within which one body stands behind another. */
#define BEHIND 0.8

/* Gives the mass, up to `most`, of the heaviest body in the row that a push on `first` runs into.
 * One that cannot give way counts as that much. */
static double row_mass(World *world, Actor *first, Heading push, double most)
{
    Carried *row = world->carried;
    int32_t count = 1;
    double heaviest = 0;
    row[0].actor = first;
    for (int32_t done = 0; done < count; done++) {
        const Actor *front = row[done].actor;
        const Vec here = front->body.pose.position;
        if (actor_mass(front) >= most || (done && !actor_yields(world, front)) ||
            world->pushes[front->index].pinned)
            return most;
        heaviest = fmax(heaviest, actor_mass(front));
        world_spend(world, count);
        const ActorSpan near = actors_near(
            world, here, front->character->radius + world->traits->radius_max + TOUCH_GAP);
        FOR_NEAR (near, other) {
            const Vec there = other->body.pose.position, between = vec_sub(there, here);
            if (!level_within(here, there, radii_of(front, other) + TOUCH_GAP) ||
                vec_dot(between, vec_along(push, 1)) <=
                    BEHIND * vec_level_length(between) + TOUCH ||
                !actor_collides(other) || !bodies_level(front, here.y, other, there.y, -TOUCH))
                continue;
            int32_t place = 0;
            while (place < count && row[place].actor != other)
                place++;
            if (place == count)
                row[count++].actor = other;
        }
    }
    return heaviest;
}

/* A light body with a heavy one or a wall behind it resists as they do. Otherwise it would be
 * crushed between them, for it cannot pass on a push that it hardly feels. */
double mass_share(World *world, Actor *a, Actor *b, Heading a_to_b)
{
    double a_mass = actor_mass(a), b_mass = actor_mass(b);
    if (a_mass < b_mass)
        a_mass = row_mass(world, a, heading_reversed(a_to_b), b_mass);
    else
        b_mass = row_mass(world, b, a_to_b, a_mass);
    return a_mass == b_mass ? 0.5 : b_mass / (a_mass + b_mass);
}
