/* The legs between a map's nodes. They depend on attributes, which a fight can change, so a node's
 * edges are found when a search first needs them. They are kept for later searches and fights,
 * and no result depends on what is kept. */
#pragma once

#include "core/path/leg.h"

#include <stddef.h>

typedef struct PathEdge {
    double length;
    float swum, climbed;
    int32_t to;
    bool meets_post;
} PathEdge;

typedef struct EdgeList {
    int32_t key; /* 0 for an empty place in the table. */
    int32_t first, count;
} EdgeList;

enum { MOBILITIES_KEPT = 64 };

typedef struct EdgeStore {
    Mobility mobilities[MOBILITIES_KEPT];
    int32_t mobility_count;
    EdgeList *lists; /* A hash table, by mobility and node. */
    int32_t list_count, list_capacity;
    PathEdge *edges;
    int32_t edge_count, edge_capacity;
} EdgeStore;

/* A body on its map. */
typedef struct Traveller {
    const PathAtlas *atlas;
    const PathMap *map;
    Mobility mobility;
    /* Is told of work as it is done, and need not return. */
    void (*spend)(void *context, int32_t effort);
    void *context;
} Traveller;

/* False when memory has run out. */
bool edge_store_init(EdgeStore *store, const PathAtlas *atlas, Region *region);
/* Gives the number by which the store knows the mobility, until the next call. */
int32_t edge_store_admit(EdgeStore *store, const Mobility *mobility);
/* The edges are valid until the next call. */
const PathEdge *edges_from(EdgeStore *store, const Traveller *traveller, int32_t mobility,
                           int32_t node, int32_t *count);

Leg traveller_walk(const Traveller *traveller, Vec from, Vec to);
/* No height above this can be reached from `height`. */
double traveller_ceiling(const Traveller *traveller, double height);
/* The first node of a group whose x is at least `x`. */
const PathNode *nodes_from(const PathMap *map, const NodeGroup *group, double x);

/* Where the body is when it is at a node. */
static inline Vec node_place(const Traveller *traveller, const PathNode *node)
{
    const Terrain *terrain = &traveller->atlas->terrain;
    return terrain->water_count ? leg_settle(terrain, &traveller->mobility, node->place)
                                : node->place;
}

static inline bool leg_ends_at(const Leg *leg, Vec place)
{
    return leg->arrived && fabs(leg->end.y - place.y) < WALL_GAP / 3;
}

/* Whether a path can bend at a node on its way to or from a place that lies [x, z] from it. It has
 * to graze the node's corner, give or take the margin that paths keep from corners. */
static inline bool node_serves(const PathNode *node, double x, double z, double squared)
{
    const double outward = fabs(x * node->outward.x + z * node->outward.z) - 0.2371;
    return outward * fabs(outward) <= 0.14645 * squared;
}
