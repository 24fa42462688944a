/* The places at which a path can bend. They follow from the terrain and a body's radius alone, so a
 * match works them out once, and all its worlds share them. */
#pragma once

#include "core/base/region.h"
#include "core/geometry/arena.h"

/* An upright cylinder that stands in the way and does not move, such as a crate. */
typedef struct Post {
    Vec position;
    double radius, height;
    Heading facing; /* The nodes round it turn with this, and so with the whole fight. */
} Post;

typedef struct PathNode {
    Vec place;    /* On the ground, or at the bottom of water. */
    double needs; /* It is of use only to a body that can get up to this height. */
    /* A node beside a corner serves only paths that wrap round the corner, and this points away
     * from that. It is zero for a node that serves any path. */
    Heading outward;
} PathNode;

/* Some of a map's nodes, in the order of their x. */
typedef struct NodeGroup {
    int32_t first, end;
    double needs; /* The least of any. */
} NodeGroup;

/* The nodes beside corners, and then the rest. Those that need a great height, as the tops of walls
 * do, are apart, so that most searches pass them all over. */
enum { GROUP_CORNERS, GROUP_LOW, GROUP_HIGH, GROUP_COUNT };

typedef struct PathMap {
    double radius;
    PathNode *nodes;
    int32_t count;
    NodeGroup groups[GROUP_COUNT];
    Vec low, high;  /* The nodes lie between these, seen from above. */
    bool too_large; /* The arena needs more nodes or work than is allowed, and has no nodes. */
} PathMap;

/* Heights between which a body might get up without a step: by a slope, a climb or water. */
typedef struct HeightBand {
    double low, high;
} HeightBand;

typedef struct PathAtlas {
    Terrain terrain;
    double *gradients; /* The steepest of each solid's top. */
    double steepest;   /* Of them all. */
    HeightBand *bands; /* From the lowest up. */
    int32_t band_count;
    const Post *posts; /* As they stand at the start. */
    int32_t post_count;
    PathMap *maps;
    int32_t map_count;
} PathAtlas;

enum { PATH_NODES_MAX = 1 << 18 }; /* In all of an atlas's maps together. */

/* Makes a map for each radius. `posts` and the terrain's lists must outlive the atlas. Null when
 * memory has run out. */
const PathAtlas *path_atlas_build(const Terrain *terrain, const Post *posts, int32_t post_count,
                                  const double *radii, int32_t radius_count, Region *region);

/* Null where the atlas has no map for that radius. */
const PathMap *path_atlas_map(const PathAtlas *atlas, double radius);

/* nodes.c. The limits count down over an atlas's maps. */
typedef struct MapLimits {
    int32_t nodes;
    int64_t work;
} MapLimits;

/* Lists the nodes in no order, and some more than once. With a null `nodes`, it only counts them.
 * It stops early once a limit is below 0. */
int32_t path_nodes_list(const PathAtlas *atlas, double radius, PathNode *nodes, MapLimits *limits);
