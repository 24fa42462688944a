/* Finds an actor's nearest enemy. */
#include "core/state/actor_tree.h"
#include "core/state/neighbours.h"

/* What the tree costs, in looks at an entry of the grid. */
enum { LOOKS_OF_A_SEARCH = 64, LOOKS_TO_MAKE_AN_ENTRY = 32 };

static Actor *nearest_enemy(World *world, const Actor *actor, ActorSpan near, double *least)
{
    Actor *nearest = NULL;
    bool tied = false;
    FOR_NEAR (near, other) {
        if (other->team == actor->team || !other->fighter)
            continue;
        const double distance = distance_rank(
            vec_distance_squared(other->body.pose.position, actor->body.pose.position));
        if (distance > *least)
            continue;
        tied = nearest && distance == *least;
        if (!tied || actor_wins_tie(other, nearest))
            nearest = other;
        *least = distance;
    }
    if (tied)
        world->fight.broke_tie = true;
    return nearest;
}

/* The tree has the fighters where the grid lists them, and lasts as long as the grid. */
static void grow_tree(World *world)
{
    Grid *grid = &world->grid;
    int32_t count = 0;
    FOR_NEAR (everyone(world), actor)
        if (actor->fighter)
            grid->tree_entries[count++] = (TreeEntry){
                .position = {actor->body.grid_x, 0, actor->body.grid_z}, .actor = actor};
    tree_grow(world, grid->tree, grid->tree + 1, SIDE_ENEMIES, grid->tree_entries, count);
    grid->has_tree = true;
}

typedef struct EnemySearch {
    World *world;
    const Actor *actor;
    double reach; /* The nearest enemy is listed within this. */
    Actor **end;  /* Of those that were the nearest, or all but, when they were looked at. */
} EnemySearch;

static void consider(EnemySearch *search, Actor *other)
{
    const double reach = GRID_SLACK + sqrt(vec_distance_squared(other->body.pose.position,
                                                                search->actor->body.pose.position));
    if (reach > search->reach + WALL_GAP)
        return;
    *search->end++ = other;
    search->reach = reach < search->reach ? reach : search->reach;
}

static double bound_of(const EnemySearch *search, const TreeNode *node)
{
    const Vec here = search->actor->body.pose.position;
    return tree_is_all_of(node, search->actor->team)
               ? INFINITY
               : tree_least_distance(node, (Vec){here.x, 0, here.z});
}

static void descend(EnemySearch *search, const TreeNode *node)
{
    world_spend(search->world, 1);
    if (!node->halves) {
        for (const TreeEntry *entry = node->entries; entry < node->entries + node->count; entry++)
            if (entry->actor->fighter && entry->actor->team != search->actor->team)
                consider(search, entry->actor);
        return;
    }
    const double bounds[2] = {bound_of(search, &node->halves[0]),
                              bound_of(search, &node->halves[1])};
    const int first = bounds[1] < bounds[0];
    if (bounds[first] < search->reach)
        descend(search, &node->halves[first]);
    if (bounds[!first] < search->reach)
        descend(search, &node->halves[!first]);
}

static Actor *nearest_in_tree(World *world, const Actor *actor)
{
    EnemySearch search = {world, actor, INFINITY, world->grid.found};
    descend(&search, world->grid.tree);
    double least = INFINITY;
    return nearest_enemy(world, actor, (ActorSpan){world->grid.found, search.end}, &least);
}

static Actor *nearest_in_crowd(World *world, const Actor *actor)
{
    /* The nearest enemy is no farther than the one that was nearest last time. */
    const Vec here = actor->body.pose.position;
    const Actor *last = actor_at(world, actor->input.last_nearest);
    const bool known = last->fighter && last->team != actor->team;
    double reach = known ? sqrt(vec_distance_squared(last->body.pose.position, here)) + TOUCH
                         : FIRST_SEARCH_REACH;
    Grid *grid = &world->grid;
    while (grid->stale || !grid->has_tree) {
        double least = INFINITY;
        Actor *nearest =
            nearest_enemy(world, actor, grid_near(world, here, reach, actor->team), &least);
        if (grid->looks > LOOKS_OF_A_SEARCH &&
            (grid->wasted_looks += grid->looks - LOOKS_OF_A_SEARCH) >
                (int64_t)LOOKS_TO_MAKE_AN_ENTRY * world->living_count)
            grow_tree(world);
        if (least <= reach * reach || reach > 8 * NUMBER_MAX)
            return nearest;
        reach *= 2;
    }
    return nearest_in_tree(world, actor);
}

Actor *actor_target(World *world, Actor *actor)
{
    if (actor->input.named_target != NONE && actor_at(world, actor->input.named_target)->alive)
        return actor_at(world, actor->input.named_target);
    if (world->living_count == 2 && actor->alive) {
        Actor *other = world->living[world->living[0] == actor];
        return other->fighter && other->team != actor->team ? other : NULL;
    }
    double least = INFINITY;
    if (!world->grid.in_use)
        return nearest_enemy(world, actor, everyone(world), &least);
    Actor *nearest = nearest_in_crowd(world, actor);
    if (nearest)
        actor->input.last_nearest = nearest->index;
    return nearest;
}
