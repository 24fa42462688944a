/* Projectiles whose fates depend on each other fly in the order of time: those that clash, and the
 * pellets of a volley. */
#include "core/combat/combat.h"

/* Moments are rounded to this many parts of a tick, so that rounding does not settle a tie. */
#define MOMENT_PARTS 0x1p30

static double rounded(double moment)
{
    return moment <= 1 ? (double)number_floor(moment * MOMENT_PARTS + 0.5) / MOMENT_PARTS
                       : INFINITY;
}

/* Whether the two are different rays of one fan. */
static bool of_one_fan(const Projectile *a, const Projectile *b)
{
    return a->owner == b->owner && a->def == b->def && a->spawned == b->spawned &&
           vec_distance_squared(a->direction, b->direction) > 0;
}

/* The seed settles a tie between two owners, and whether a fan counts from its left or its right.
 * Otherwise an owner's projectiles go in the order of firing. */
static bool goes_first(const World *world, const Projectile *a, const Projectile *b)
{
    const Actor *owner = actor_at(world, a->owner);
    if (a->owner != b->owner)
        return actor_wins_tie(owner, actor_at(world, b->owner));
    return (a->instance < b->instance) != (of_one_fan(a, b) && hash_scramble(owner->key) % 2);
}

/* The projectile with the earliest meeting, or null. */
static Projectile *earliest(World *world, int32_t count)
{
    Projectile *first = NULL;
    for (Projectile *other = world->projectiles; other < world->projectiles + count; other++) {
        if (other->ended || other->meets_at > 1)
            continue;
        const bool tied = first && other->meets_at == first->meets_at;
        world->fight.broke_tie |= tied && of_one_fan(other, first);
        if (tied ? goes_first(world, other, first) : !first || other->meets_at < first->meets_at)
            first = other;
    }
    return first;
}

static bool clashes(const World *world, const Projectile *projectile)
{
    return projectile->clash && projectile_flies_now(world, projectile);
}

/* No part of the projectile gets farther than this from where it is, on this tick. */
static double reach_of(const Projectile *projectile)
{
    const double climb = projectile->def->path == PATH_PARABOLA && projectile->range > 0
                             ? 4 * fabs(projectile->height) / projectile->range
                             : 0;
    return projectile->speed * (1 + climb) + projectile->radius + fabs(projectile->widening) +
           fabs(projectile->barrel.x) + fabs(projectile->barrel.z) + WALL_GAP;
}

static Vec place_at(const Stretch *stretch, double moment)
{
    return stretch->ends > stretch->begins
               ? vec_lerp(stretch->from, stretch->to,
                          (moment - stretch->begins) / (stretch->ends - stretch->begins))
               : stretch->to;
}

/* The first moment at which the two come within `reach` of each other, or infinity. */
static double stretches_meet(const Stretch *a, const Stretch *b, double reach)
{
    const double begins = a->begins > b->begins ? a->begins : b->begins,
                 ends = a->ends < b->ends ? a->ends : b->ends;
    if (begins > ends)
        return INFINITY;
    const Vec apart = vec_sub(place_at(b, begins), place_at(a, begins));
    if (vec_dot(apart, apart) <= reach * reach)
        return begins;
    const Vec way = vec_sub(apart, vec_sub(place_at(b, ends), place_at(a, ends)));
    if (vec_dot(apart, way) <= 0)
        return INFINITY;
    const double nearest = vec_dot(apart, way) / vec_dot(way, way);
    const double room = reach * reach - vec_distance_squared(apart, vec_scale(way, nearest));
    const double share = room < 0 ? INFINITY : nearest - sqrt(room / vec_dot(way, way));
    return share <= 1 ? begins + (ends - begins) * share : INFINITY;
}

/* Flies copies of the two along their paths. */
static double clash_moment(World *world, const Projectile *a, const Projectile *b)
{
    const double reach = reach_of(a) + reach_of(b);
    if (vec_distance_squared(a->pose.position, b->pose.position) > reach * reach)
        return INFINITY;
    Projectile copies[] = {*a, *b};
    Stretch stretches[] = {projectile_next_stretch(world, &copies[0], 1),
                           projectile_next_stretch(world, &copies[1], 1)};
    for (;;) {
        const double moment = stretches_meet(&stretches[0], &stretches[1],
                                             copies[0].radius + copies[1].radius + 1e-7);
        const int behind = stretches[1].ends < stretches[0].ends;
        projectile_follow(&copies[behind], &stretches[behind]);
        if (moment <= 1 || copies[behind].moment >= 1 || projectile_out_of_range(&copies[behind]))
            return rounded(moment);
        stretches[behind] = projectile_next_stretch(world, &copies[behind], 1);
    }
}

static void find_rival(World *world, Projectile *projectile, int32_t count)
{
    projectile->meets_at = INFINITY;
    for (int32_t i = 0; i < count && clashes(world, projectile); i++) {
        const Projectile *other = &world->projectiles[i];
        if (!clashes(world, other) || other->owner == projectile->owner ||
            !actors_opposed(actor_at(world, other->owner), actor_at(world, projectile->owner)))
            continue;
        const double moment = clash_moment(world, projectile, other);
        const Projectile *tied = moment <= 1 && moment == projectile->meets_at
                                     ? &world->projectiles[projectile->rival]
                                     : NULL;
        world->fight.broke_tie |= tied && (tied->owner != other->owner || of_one_fan(tied, other));
        if (tied ? goes_first(world, other, tied) : moment < projectile->meets_at) {
            projectile->meets_at = moment;
            projectile->rival = i;
        }
    }
}

static void find_rivals(World *world, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        find_rival(world, &world->projectiles[i], count);
}

static void lose(World *world, Projectile *projectile, int32_t figure)
{
    projectile->clash -= figure;
    if (!projectile->clash)
        projectile_end(world, projectile, PROJECTILE_CLASHED);
}

/* Either may meet a wall or an actor on its way to the other. */
static void clash(World *world, Projectile *a, Projectile *b, int32_t count)
{
    const double until = a->meets_at;
    const bool a_swerved = projectile_fly(world, a, until),
               b_swerved = projectile_fly(world, b, until);
    if (a_swerved || b_swerved) {
        find_rivals(world, count);
    } else if (!a->ended && !b->ended) {
        const int32_t spent = a->clash < b->clash ? a->clash : b->clash;
        lose(world, a, spent);
        lose(world, b, spent);
    }
}

void projectiles_clash(World *world, int32_t count)
{
    /* Those that have no barrel wait where they are, while the others pass through theirs. */
    for (int32_t i = 0; i < count; i++)
        if (clashes(world, &world->projectiles[i]))
            world->projectiles[i].moment = -1;
    find_rivals(world, count);
    for (Projectile *next; (next = earliest(world, count));) {
        if (world->projectiles[next->rival].ended)
            find_rival(world, next, count);
        else
            clash(world, next, &world->projectiles[next->rival], count);
    }
}

void volleys_fly(World *world, int32_t count)
{
    for (Projectile *pellet = world->projectiles; pellet < world->projectiles + count; pellet++)
        pellet->meets_at = pellet->def->volley && projectile_flies_now(world, pellet)
                               ? rounded(projectile_next_contact(world, pellet))
                               : INFINITY;
    for (Projectile *next; (next = earliest(world, count));) {
        /* An earlier pellet may have taken its victim. */
        const double expected = next->meets_at;
        next->meets_at = rounded(projectile_next_contact(world, next));
        if (next->meets_at > expected)
            continue;
        projectile_fly(world, next, 1);
        next->meets_at = INFINITY;
    }
}
