/* Which way to there: the quickest path for a body, by A* over the nodes of its map. */
#pragma once

#include "core/path/edges.h"

/* A leg that a walker has set out on and not got to the end of. A body moves in ticks and rounds
 * its bends, so it can miss a step or a gap that a leg only just makes. */
typedef struct Stumble {
    Vec from, to;
    int32_t times;
} Stumble;

enum { STUMBLES_MAX = 24 };

typedef struct Stumbles {
    int32_t count;
    Stumble legs[STUMBLES_MAX]; /* The latest first. */
} Stumbles;

typedef struct PathQuery {
    Traveller traveller;
    Vec from, goal; /* `from` is settled. `goal` is on the ground, or in water. */
    double reach;   /* A body that cannot get nearer to the goal than this has arrived. */
    double ceiling; /* No height above this can be reached from `from`. */
    double swim_cost, climb_cost; /* What a metre of each adds, in metres of running. */
    /* The posts that stand now. The first `mapped_posts` of them are among the atlas's. */
    const Post *posts;
    int32_t post_count, mapped_posts;
    const Stumbles *stumbles;
    /* Of two equal paths, this takes the one that lies to the left of the line to the goal, or of
     * `facing` where the goal is straight above or below. */
    bool leftward;
    Heading facing;
} PathQuery;

typedef enum PathOutcome {
    PATH_FOUND,
    PATH_NONE,      /* The waypoints lead to the nearest place that the body can reach. */
    PATH_TOO_LARGE, /* Likewise, but the search or the map was cut short. */
} PathOutcome;

enum { WAYPOINTS_MAX = 8, PATH_SEARCH_NODES_MAX = 1 << 14 };

/* The first bends of a path. From the last bend of a path that is found, the way is straight. */
typedef struct Waypoints {
    int32_t count;
    bool partial;  /* More bends follow these. */
    double beyond; /* The length of the path after the last of the points. */
    Vec points[WAYPOINTS_MAX];
} Waypoints;

typedef struct PathAnswer {
    PathOutcome outcome;
    Waypoints waypoints;
    bool tied;     /* `leftward` has decided it. */
    bool boxed_in; /* No leg leads from the start to any node. */
} PathAnswer;

/* Room for searches, and the edges that they have found. It belongs to one thread at a time. */
typedef struct PathFinder {
    EdgeStore store;
    struct NodeLabel *labels;
    struct OpenNode *open;
    int32_t *closed;
    size_t label_count;
    uint32_t searches;
} PathFinder;

/* Null when memory has run out. */
PathFinder *path_finder_create(const PathAtlas *atlas, Region *region);

/* Does not allocate. Try path_is_straight first, which costs far less. */
PathAnswer path_find(PathFinder *finder, const PathQuery *query);

/* stumbles.c */
void stumbles_add(Stumbles *stumbles, Vec from, Vec to);
/* What its stumbles add to a leg, in metres. */
double stumbles_cost(const Stumbles *stumbles, Vec from, Vec to);

/* query.c. A leg that also stops at the query's posts, and is longer by its stumbles. */
Leg path_leg(const PathQuery *query, Vec from, Vec to);
/* Whether the line crosses a wall that the body can get neither over nor under. That costs far less
 * to find out than where a leg ends. */
bool path_is_walled_off(const PathQuery *query, Vec from, Vec to);
bool path_meets_post(const PathQuery *query, Vec from, Vec to, int32_t first_post);
/* Whether a leg toward the goal has got there. */
bool path_leg_reaches_goal(const PathQuery *query, const Leg *leg);
/* Whether the body can walk straight to the goal, and no other way could be quicker. */
bool path_is_straight(const PathQuery *query);

static inline double path_leg_cost(const PathQuery *query, const Leg *leg)
{
    return leg->length + leg->swum * query->swim_cost + leg->climbed * query->climb_cost;
}
