/* Projectiles whose fates depend on each other fly in the order of time: those that clash, and the
 * pellets of a volley. Those that will meet something on this tick wait in a binary heap. */
#include "core/combat/combat.h"

/* Moments are rounded to this many parts of a tick, so that rounding does not settle a tie. */
#define MOMENT_PARTS 0x1p30

double moment_rounded(double moment)
{
    return moment <= 1 ? (double)number_floor(moment * MOMENT_PARTS + 0.5) / MOMENT_PARTS
                       : INFINITY;
}

/* Whether the two are different rays of one fan. */
static bool of_one_fan(const Projectile *a, const Projectile *b)
{
    return a->instance - a->ray == b->instance - b->ray;
}

/* The seed settles a tie between two owners, and whether a fan counts from its left or its right.
 * Otherwise an owner's projectiles go in the order of firing. */
bool projectile_wins_tie(World *world, const Projectile *a, const Projectile *b)
{
    const Actor *owner = actor_at(world, a->owner);
    if (a->owner != b->owner)
        return actor_wins_tie(owner, actor_at(world, b->owner));
    return (a->instance < b->instance) != (of_one_fan(a, b) && tie_goes_left(world, owner));
}

static bool meets_first(World *world, const Projectile *a, const Projectile *b)
{
    return a->meets_at != b->meets_at ? a->meets_at < b->meets_at
                                      : projectile_wins_tie(world, a, b);
}

void meetings_add(World *world, Projectile *projectile)
{
    if (projectile->ended || projectile->meets_at > 1)
        return;
    Projectile **heap = world->meetings;
    assert(world->now.meetings < world->layout.projectiles);
    int32_t place = world->now.meetings++;
    for (; place && meets_first(world, projectile, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = projectile;
}

Projectile *meetings_take(World *world)
{
    if (!world->now.meetings)
        return NULL;
    Projectile **heap = world->meetings;
    const int32_t count = --world->now.meetings;
    Projectile *first = heap[0], *last = heap[count];
    int32_t place = 0;
    for (int32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && meets_first(world, heap[child + 1], heap[child]);
        if (!meets_first(world, heap[child], last))
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first;
}

void volleys_fly(World *world, int32_t count)
{
    for (Projectile *pellet = world->projectiles; pellet < world->projectiles + count; pellet++) {
        if (!pellet->def->volley || !projectile_flies_now(world, pellet))
            continue;
        pellet->meets_at = moment_rounded(projectile_next_contact(world, pellet));
        meetings_add(world, pellet);
    }
    for (Projectile *next; (next = meetings_take(world));) {
        world_spend(world, 1);
        /* An earlier pellet may have taken its victim. */
        const double expected = next->meets_at;
        next->meets_at = moment_rounded(projectile_next_contact(world, next));
        if (next->meets_at > expected)
            meetings_add(world, next);
        else
            projectile_fly(world, next, 1);
    }
}
