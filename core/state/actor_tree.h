/* A tree of boxes over some of a crowd, for searches that would look at too many in the grid. */
#pragma once

#include "core/state/state.h"

enum { TREE_LEAF_MAX = 8 };

/* A leaf has at least half of TREE_LEAF_MAX entries, unless it is a root. */
#define TREE_NODES_FOR(entries, roots) (4 * (entries) / TREE_LEAF_MAX + (roots))

/* A place in a selector's order. */
typedef struct TreeRank {
    double rank;
    uint64_t tie;
} TreeRank;

typedef struct TreeEntry {
    Vec position;
    TreeRank rank; /* Its `rank` is 0 in an order by distance. */
    Actor *actor;
} TreeEntry;

typedef struct TreeNode {
    Vec low, high;
    TreeRank best;
    int32_t lowest_team, highest_team;
    int32_t count;
    TreeEntry *entries;
    struct TreeNode *halves; /* Null in a leaf. */
} TreeNode;

/* Makes `node` the root over the entries, which it reorders to suit searches for `side`. It takes
 * further nodes from `spare` on, and gives the first that it has left. */
TreeNode *tree_grow(World *world, TreeNode *node, TreeNode *spare, Side side, TreeEntry *entries,
                    int32_t count);

static inline bool tree_rank_is_better(TreeRank one, TreeRank other)
{
    return one.rank != other.rank ? one.rank < other.rank : one.tie < other.tie;
}

static inline bool tree_is_all_of(const TreeNode *node, int32_t team)
{
    return node->lowest_team == team && node->highest_team == team;
}

/* It rounds as the distance to an entry does, so it bounds that exactly. */
static inline double tree_least_distance(const TreeNode *node, Vec from)
{
    const Vec nearest = {number_clamp(from.x, node->low.x, node->high.x),
                         number_clamp(from.y, node->low.y, node->high.y),
                         number_clamp(from.z, node->low.z, node->high.z)};
    return vec_length(vec_sub(nearest, from));
}
