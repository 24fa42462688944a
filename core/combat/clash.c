/* Enemy projectiles with `clash` meet two at a time, the earliest first. */
#include "core/base/sort.h"
#include "core/combat/combat.h"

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
            return moment_rounded(moment);
        stretches[behind] = projectile_next_stretch(world, &copies[behind], 1);
    }
}

/* The clashing projectiles, sorted into strips as they stood when the step began. Two that can meet
 * stand within `reach` of each other, and so in the same strip or in neighbouring ones. */
typedef struct ClashIndex {
    World *world;
    ClashEntry *entries;
    int32_t count;
    double reach;
} ClashIndex;

static bool lies_before(const ClashIndex *index, const ClashEntry *a, const ClashEntry *b)
{
    (void)index;
    return a->strip != b->strip ? a->strip < b->strip
           : a->x != b->x       ? a->x < b->x
                                : a->projectile < b->projectile;
}

static ClashIndex index_clashes(World *world, int32_t count)
{
    ClashIndex index = {world, world->clashes, 0, 0};
    for (Projectile *shot = world->projectiles; shot < world->projectiles + count; shot++) {
        if (!clashes(world, shot))
            continue;
        /* Those that have no barrel wait where they are, while the others pass through theirs. */
        shot->moment = -1;
        index.entries[index.count++].projectile = shot;
        if (2 * reach_of(shot) > index.reach)
            index.reach = 2 * reach_of(shot);
    }
    const bool sorts = !(world->flags & WORLD_EXHAUSTIVE);
    for (ClashEntry *entry = index.entries; entry < index.entries + index.count; entry++) {
        const Vec place = sorts ? entry->projectile->pose.position : (Vec){0, 0, 0};
        entry->strip = number_floor(place.z / index.reach);
        entry->x = place.x;
    }
    if (sorts)
        SORT(ClashEntry, index.entries, index.count, lies_before, &index)
    for (int32_t i = 0; i < index.count; i++)
        index.entries[i].projectile->entry = i;
    return index;
}

static const ClashEntry *first_from(const ClashIndex *index, int64_t strip, double x)
{
    int32_t low = 0, high = index->count;
    while (low < high) {
        const ClashEntry *middle = &index->entries[(low + high) / 2];
        if (middle->strip != strip ? middle->strip < strip : middle->x < x)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return &index->entries[low];
}

static void consider_rival(World *world, Projectile *projectile, const Projectile *other)
{
    world_spend(world, 1);
    if (other->owner == projectile->owner || !clashes(world, other) ||
        !actors_opposed(actor_at(world, other->owner), actor_at(world, projectile->owner)))
        return;
    const double moment = clash_moment(world, projectile, other);
    const Projectile *tied = moment <= 1 && moment == projectile->meets_at
                                 ? &world->projectiles[projectile->rival]
                                 : NULL;
    if (tied && tied->owner != other->owner)
        world->fight.broke_tie = true;
    if (tied ? projectile_wins_tie(world, other, tied) : moment < projectile->meets_at) {
        projectile->meets_at = moment;
        projectile->rival = (int32_t)(other - world->projectiles);
    }
}

static void find_rival(const ClashIndex *index, Projectile *projectile)
{
    const ClashEntry *own = &index->entries[projectile->entry];
    const ClashEntry *end = index->entries + index->count;
    projectile->meets_at = INFINITY;
    if (!clashes(index->world, projectile))
        return;
    for (int64_t strip = own->strip - 1; strip <= own->strip + 1; strip++)
        for (const ClashEntry *other = first_from(index, strip, own->x - index->reach);
             other < end && other->strip == strip && other->x <= own->x + index->reach; other++)
            consider_rival(index->world, projectile, other->projectile);
    meetings_add(index->world, projectile);
}

static void find_rivals(const ClashIndex *index)
{
    index->world->now.meetings = 0;
    for (int32_t i = 0; i < index->count; i++)
        find_rival(index, index->entries[i].projectile);
}

static void lose(World *world, Projectile *projectile, int32_t figure)
{
    projectile->clash -= figure;
    if (!projectile->clash)
        projectile_end(world, projectile, PROJECTILE_CLASHED);
}

/* Either may meet a wall or an actor on its way to the other. */
static void clash(const ClashIndex *index, Projectile *a, Projectile *b)
{
    World *world = index->world;
    const double until = a->meets_at;
    const bool a_bounced = projectile_fly(world, a, until),
               b_bounced = projectile_fly(world, b, until);
    if (a_bounced || b_bounced) {
        find_rivals(index);
        return;
    }
    if (!a->ended && !b->ended) {
        const int32_t spent = a->clash < b->clash ? a->clash : b->clash;
        lose(world, a, spent);
        lose(world, b, spent);
    }
    meetings_add(world, a);
}

void projectiles_clash(World *world, int32_t count)
{
    const ClashIndex index = index_clashes(world, count);
    find_rivals(&index);
    for (Projectile *next; (next = meetings_take(world));) {
        if (next->ended || world->projectiles[next->rival].ended)
            find_rival(&index, next);
        else
            clash(&index, next, &world->projectiles[next->rival]);
    }
}
