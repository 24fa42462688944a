#include "core/state/actor_tree.h"

/* With more teams than these, most of an actor's neighbours are its enemies. */
enum { FEW_TEAMS = 4 };

typedef enum TreeAxis { SPLIT_X, SPLIT_Y, SPLIT_Z, SPLIT_TEAM } TreeAxis;

static double place_on(TreeAxis axis, const TreeEntry *entry)
{
    return axis == SPLIT_X   ? entry->position.x
           : axis == SPLIT_Y ? entry->position.y
           : axis == SPLIT_Z ? entry->position.z
                             : entry->actor->team;
}

/* Hoare's selection: no entry before the middle one lies farther along the axis than any from it
 * on. */
static void halve(TreeEntry *entries, int32_t count, TreeAxis axis)
{
    const int32_t middle = count / 2;
    for (int32_t first = 0, last = count - 1; first < last;) {
        const double pivot = place_on(axis, &entries[middle]);
        int32_t up = first, down = last;
        while (up <= down) {
            while (place_on(axis, &entries[up]) < pivot)
                up++;
            while (place_on(axis, &entries[down]) > pivot)
                down--;
            if (up > down)
                break;
            const TreeEntry moved = entries[up];
            entries[up++] = entries[down];
            entries[down--] = moved;
        }
        first = down < middle ? up : first;
        last = middle < up ? down : last;
    }
}

static TreeAxis axis_for(const TreeNode *node, Side side)
{
    const int32_t teams = node->highest_team - node->lowest_team + 1;
    if (teams > 1 && (side == SIDE_ALLIES || (side == SIDE_ENEMIES && teams <= FEW_TEAMS)))
        return SPLIT_TEAM;
    const Vec size = vec_sub(node->high, node->low);
    return size.y > size.x && size.y > size.z ? SPLIT_Y : size.x > size.z ? SPLIT_X : SPLIT_Z;
}

static void enclose(TreeNode *node, const TreeEntry *entry)
{
    const Vec at = entry->position, low = node->low, high = node->high;
    const int32_t team = entry->actor->team;
    node->low = (Vec){at.x < low.x ? at.x : low.x, at.y < low.y ? at.y : low.y,
                      at.z < low.z ? at.z : low.z};
    node->high = (Vec){at.x > high.x ? at.x : high.x, at.y > high.y ? at.y : high.y,
                       at.z > high.z ? at.z : high.z};
    node->lowest_team = team < node->lowest_team ? team : node->lowest_team;
    node->highest_team = team > node->highest_team ? team : node->highest_team;
    node->best = tree_rank_is_better(entry->rank, node->best) ? entry->rank : node->best;
}

TreeNode *tree_grow(World *world, TreeNode *node, TreeNode *spare, Side side, TreeEntry *entries,
                    int32_t count)
{
    world_spend(world, count);
    TreeNode made = {.low = {INFINITY, INFINITY, INFINITY},
                     .high = {-INFINITY, -INFINITY, -INFINITY},
                     .best = {INFINITY, 0},
                     .lowest_team = INT32_MAX,
                     .highest_team = NONE,
                     .count = count,
                     .entries = entries};
    for (int32_t i = 0; i < count; i++)
        enclose(&made, &entries[i]);
    *node = made;
    if (count <= TREE_LEAF_MAX)
        return spare;
    node->halves = spare;
    halve(entries, count, axis_for(node, side));
    spare = tree_grow(world, &node->halves[0], spare + 2, side, entries, count / 2);
    return tree_grow(world, &node->halves[1], spare, side, entries + count / 2, count - count / 2);
}
