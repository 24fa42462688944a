#include "core/path/finder.h"

#include "core/base/bits.h"
#include "core/base/number.h"

#include <string.h>

/* Costs and leans that differ by less than this are equal. */
#define TIE 1e-4

/* Where no path reaches the goal, a metre of walking has to bring a body this much nearer. */
#define WORTH_A_METRE 0.0371
/* Nodes that are this much farther from such a goal than the nearest one are not tried. */
#define NEARLY_NEAREST 9.7

/* A node's parent may be the start. The goal's is UNREACHED until a path is found. */
enum { START = -1, UNREACHED = -2 };

/* The best way to a place so far. */
typedef struct Trail {
    double cost;
    double lean; /* How far it lies to the preferred side, summed along it as far as `parent`. */
    int32_t parent, bends;
    bool tied;
} Trail;

typedef struct NodeLabel {
    Trail trail;
    uint32_t search; /* The rest holds only for this search. */
    int32_t slot;    /* In PathFinder.open, or NONE. */
    bool untried;    /* The straight leg from the start has yet to be walked. */
    bool expanded;
} NodeLabel;

typedef struct OpenNode {
    double estimate;
    int32_t node;
} OpenNode;

typedef struct PathSearch {
    PathFinder *finder;
    const PathQuery *query;
    const Traveller *traveller;
    const PathNode *nodes;
    int32_t mobility, open_count, closed_count;
    Vec middle;
    Heading axis;
    /* Legs from the start and from the closed nodes have been offered only where a path by them
     * could be no longer than this. Most searches never need the rest. */
    double bound;
    Trail goal;
} PathSearch;

PathFinder *path_finder_create(const PathAtlas *atlas, Region *region)
{
    size_t nodes = 0;
    for (int32_t i = 0; i < atlas->map_count; i++)
        nodes = (size_t)atlas->maps[i].count > nodes ? (size_t)atlas->maps[i].count : nodes;
    PathFinder *finder = REGION_NEW(region, PathFinder, 1);
    if (!finder || !edge_store_init(&finder->store, atlas, region))
        return NULL;
    finder->labels = REGION_NEW(region, NodeLabel, nodes);
    finder->open = region_take_unset(region, nodes, sizeof(OpenNode));
    finder->closed = region_take_unset(region, nodes, sizeof(int32_t));
    finder->label_count = nodes;
    return finder->labels && finder->open && finder->closed ? finder : NULL;
}

static double level_distance(Vec a, Vec b)
{
    return vec_level_length(vec_sub(a, b));
}

static NodeLabel *label_of(const PathSearch *search, int32_t node)
{
    NodeLabel *label = &search->finder->labels[node];
    if (label->search != search->finder->searches)
        *label = (NodeLabel){.trail = {.cost = INFINITY, .parent = UNREACHED},
                             .search = search->finder->searches,
                             .slot = NONE};
    return label;
}

static void open_place(PathSearch *search, int32_t slot, OpenNode entry)
{
    search->finder->open[slot] = entry;
    search->finder->labels[entry.node].slot = slot;
}

/* The open nodes are a binary heap, in which each node has at most one slot. */
static void open_push(PathSearch *search, int32_t node, double estimate)
{
    const OpenNode *open = search->finder->open;
    int32_t slot = search->finder->labels[node].slot;
    if (slot == NONE)
        slot = search->open_count++;
    else if (open[slot].estimate <= estimate)
        return;
    for (; slot > 0 && open[(slot - 1) / 2].estimate > estimate; slot = (slot - 1) / 2)
        open_place(search, slot, open[(slot - 1) / 2]);
    open_place(search, slot, (OpenNode){estimate, node});
}

static int32_t open_pop(PathSearch *search)
{
    const OpenNode *open = search->finder->open;
    const int32_t first = open[0].node;
    const OpenNode last = open[--search->open_count];
    int32_t slot = 0;
    for (int32_t child = 1; child < search->open_count; child = 2 * slot + 1) {
        child += child + 1 < search->open_count && open[child + 1].estimate < open[child].estimate;
        if (open[child].estimate >= last.estimate)
            break;
        open_place(search, slot, open[child]);
        slot = child;
    }
    open_place(search, slot, last);
    search->finder->labels[first].slot = NONE;
    return first;
}

/* A lean is the same for a path and its reverse, so two who seek each other can agree on a way.
 * Its second term tells an S from its mirror image. */
static double lean_of(const PathSearch *search, Vec from, Vec to)
{
    const Vec a = vec_to_local(vec_sub(from, search->middle), search->axis);
    const Vec b = vec_to_local(vec_sub(to, search->middle), search->axis);
    const double twist = (2 * a.x * a.z + a.x * b.z + b.x * a.z + 2 * b.x * b.z) / 6;
    return level_distance(a, b) * ((a.x + b.x) / 2 + twist / 1024) *
           (search->query->leftward ? -1 : 1);
}

static double trail_lean(const PathSearch *search, const Trail *trail, Vec end)
{
    const Vec last =
        trail->parent == START ? search->query->from : search->nodes[trail->parent].place;
    return trail->lean + lean_of(search, last, end);
}

/* Gives a trail that goes on from `parent`, and has yet to have the cost of its last leg added. */
static Trail trail_from(const PathSearch *search, int32_t parent)
{
    if (parent == START)
        return (Trail){.parent = START};
    const Trail *before = &search->finder->labels[parent].trail;
    return (Trail){before->cost, trail_lean(search, before, search->nodes[parent].place), parent,
                   before->bends + 1, before->tied};
}

static bool wins_tie(const PathSearch *search, Trail *offered, Vec end, Trail *kept, Vec kept_end)
{
    const double lead = trail_lean(search, offered, end) - trail_lean(search, kept, kept_end);
    const bool sides = fabs(lead) > 100 * TIE;
    kept->tied = offered->tied = sides || kept->tied || offered->tied;
    return sides ? lead > 0 : offered->bends < kept->bends;
}

/* Keeps the better of two trails, and says whether that is the offered one. */
static inline bool trail_offer(const PathSearch *search, Trail offered, Vec end, Trail *kept,
                               Vec kept_end)
{
    const bool better = fabs(offered.cost - kept->cost) <= TIE
                            ? wins_tie(search, &offered, end, kept, kept_end)
                            : offered.cost < kept->cost;
    if (better)
        *kept = offered;
    return better;
}

static void reach_node(PathSearch *search, Trail trail, int32_t node)
{
    const Vec place = search->nodes[node].place;
    if (trail_offer(search, trail, place, &label_of(search, node)->trail, place))
        open_push(search, node, trail.cost + level_distance(place, search->query->goal));
}

/* Gives a bit for each of `count` nodes that lies within `aside` of the line to the goal, and that
 * a leg from the start would graze. It has no branch, since a processor could not predict it. */
static uint64_t sift_nodes(const PathSearch *search, const PathNode *nodes, ptrdiff_t count,
                           double aside)
{
    const Vec from = search->query->from;
    const Heading axis = search->axis;
    uint64_t kept = 0;
    while (count--) {
        const double x = nodes[count].place.x - from.x, z = nodes[count].place.z - from.z;
        const uint64_t within = fabs(x * axis.z - z * axis.x) <= aside;
        kept = 2 * kept + (within & node_serves(&nodes[count], x, z, x * x + z * z));
    }
    return kept;
}

static void offer_start(PathSearch *search, const PathNode *node, double length)
{
    const Vec from = search->query->from;
    const double estimate =
        level_distance(node->place, from) + level_distance(node->place, search->query->goal);
    if (estimate <= search->bound || estimate > length || node->needs > search->query->ceiling)
        return;
    label_of(search, (int32_t)(node - search->nodes))->untried = true;
    open_push(search, (int32_t)(node - search->nodes), estimate);
}

/* Opens the nodes that the start might see, out to a detour of `length`. Walking to each is put off
 * until the search gets there. */
static void scan(PathSearch *search, double length)
{
    const PathMap *map = search->traveller->map;
    const Vec middle = search->middle, half = vec_sub(search->query->goal, middle);
    const double wide = sqrt(length * length / 4 - half.z * half.z) + TIE;
    const double deep = sqrt(length * length / 4 - half.x * half.x) + TIE;
    const double aside = sqrt(length * length / 4 - half.x * half.x - half.z * half.z) + TIE;
    for (const NodeGroup *group = map->groups; group < map->groups + GROUP_COUNT; group++) {
        if (group->needs > search->query->ceiling)
            continue;
        const PathNode *const first = nodes_from(map, group, middle.x - wide);
        const PathNode *const end = nodes_from(map, group, middle.x + wide);
        search->traveller->spend(search->traveller->context, (int32_t)(end - first) / 8);
        for (ptrdiff_t done = 0; done < end - first; done += 64) {
            const ptrdiff_t left = end - first - done;
            for (uint64_t kept = sift_nodes(search, first + done, left < 64 ? left : 64, aside);
                 kept;)
                offer_start(search, first + done + bits_take(&kept), length);
        }
    }
    const bool whole = middle.x - wide / 2 < map->low.x && middle.x + wide / 2 > map->high.x &&
                       middle.z - deep / 2 < map->low.z && middle.z + deep / 2 > map->high.z;
    search->bound = whole ? INFINITY : length;
}

static void try_goal(PathSearch *search, Trail trail, Vec from)
{
    const PathQuery *query = search->query;
    if (path_is_walled_off(query, from, query->goal))
        return;
    const Leg leg = path_leg(query, from, query->goal);
    if (!path_leg_reaches_goal(query, &leg))
        return;
    trail.cost += path_leg_cost(query, &leg) + level_distance(leg.end, query->goal);
    trail_offer(search, trail, query->goal, &search->goal, query->goal);
}

/* Gives a bit for each of `count` edges that may lead to a better trail within the bound. Like
 * sift_nodes, it has no branch. */
static uint64_t sift_edges(const PathSearch *search, const PathEdge *edges, int32_t count,
                           double before)
{
    const double bound = search->bound < search->goal.cost ? search->bound : search->goal.cost;
    uint64_t kept = 0;
    while (count--) {
        const NodeLabel *label = &search->finder->labels[edges[count].to];
        const Vec left = vec_sub(search->nodes[edges[count].to].place, search->query->goal);
        const double cost = before + edges[count].length, room = bound + 2 * TIE - cost;
        const uint64_t within = left.x * left.x + left.z * left.z <= room * fabs(room);
        const uint64_t is_new = label->search != search->finder->searches;
        kept = 2 * kept + (within & (is_new | (cost <= label->trail.cost + 2 * TIE)));
    }
    return kept;
}

static void follow_edge(PathSearch *search, Trail trail, Vec place, const PathEdge *edge)
{
    const PathQuery *query = search->query;
    const Vec to = search->nodes[edge->to].place;
    const int32_t first_post = edge->meets_post ? 0 : query->mapped_posts;
    if (first_post < query->post_count && path_meets_post(query, place, to, first_post))
        return;
    const double doubt = query->stumbles->count ? stumbles_cost(query->stumbles, place, to) : 0;
    trail.cost = trail.cost + edge->length + edge->swum * query->swim_cost +
                 edge->climbed * query->climb_cost + doubt;
    reach_node(search, trail, edge->to);
}

/* Goes on along each edge of the trail's last node, which is at `place`. */
static void follow_edges(PathSearch *search, Trail trail, Vec place)
{
    int32_t count;
    const PathEdge *edges = edges_from(&search->finder->store, search->traveller, search->mobility,
                                       trail.parent, &count);
    search->traveller->spend(search->traveller->context, count);
    for (int32_t done = 0; done < count; done += 64) {
        const int32_t left = count - done;
        for (uint64_t kept = sift_edges(search, edges + done, left < 64 ? left : 64, trail.cost);
             kept;)
            follow_edge(search, trail, place, edges + done + bits_take(&kept));
    }
}

static void expand(PathSearch *search, int32_t index)
{
    const PathNode *node = &search->nodes[index];
    NodeLabel *label = &search->finder->labels[index];
    const Trail trail = trail_from(search, index);
    const Vec place = node_place(search->traveller, node),
              way = vec_sub(search->query->goal, place);
    if (!label->expanded)
        search->finder->closed[search->closed_count++] = index;
    label->expanded = true;
    if (node_serves(node, way.x, way.z, way.x * way.x + way.z * way.z))
        try_goal(search, trail, place);
    follow_edges(search, trail, place);
}

static void raise_bound(PathSearch *search, double length)
{
    scan(search, length);
    for (int32_t i = 0; i < search->closed_count; i++) {
        const int32_t node = search->finder->closed[i];
        follow_edges(search, trail_from(search, node),
                     node_place(search->traveller, &search->nodes[node]));
    }
}

static void try_from_start(PathSearch *search, int32_t node)
{
    const PathQuery *query = search->query;
    NodeLabel *label = &search->finder->labels[node];
    const Vec place = search->nodes[node].place;
    label->untried = false;
    if (!path_is_walled_off(query, query->from, place)) {
        const Leg leg = path_leg(query, query->from, place);
        if (leg.arrived && leg_ends_at(&leg, node_place(search->traveller, &search->nodes[node])))
            reach_node(search, (Trail){.cost = path_leg_cost(query, &leg), .parent = START}, node);
    }
    if (label->trail.parent != UNREACHED)
        open_push(search, node, label->trail.cost + level_distance(place, query->goal));
}

/* False if the search was cut short. */
static bool run_search(PathSearch *search)
{
    const double distance = level_distance(search->query->from, search->query->goal);
    double slack = 1.37 + distance / 32;
    search->bound = search->traveller->map->count ? -1 : INFINITY;
    while (search->closed_count < PATH_SEARCH_NODES_MAX) {
        const double next = search->open_count ? search->finder->open[0].estimate : INFINITY;
        const double wanted = search->goal.cost + TIE;
        if (search->bound < next && search->bound < wanted) {
            raise_bound(search, distance + slack);
            slack *= 3;
        } else if (!search->open_count || next > wanted) {
            return true;
        } else {
            const int32_t node = open_pop(search);
            if (search->finder->labels[node].untried)
                try_from_start(search, node);
            else
                expand(search, node);
        }
    }
    return false;
}

static void try_nearness(PathSearch *search, int32_t parent, Trail *best, Vec *end)
{
    const PathQuery *query = search->query;
    const Vec from =
        parent == START ? query->from : node_place(search->traveller, &search->nodes[parent]);
    Trail trail = trail_from(search, parent);
    if (WORTH_A_METRE * trail.cost > best->cost + TIE && search->goal.parent == UNREACHED)
        return;
    const Leg leg = path_leg(query, from, query->goal);
    if (path_leg_reaches_goal(query, &leg))
        try_goal(search, trail, from);
    trail.cost = vec_length(vec_sub(query->goal, leg.end)) +
                 WORTH_A_METRE * (trail.cost + path_leg_cost(query, &leg));
    if (trail_offer(search, trail, leg.end, best, *end))
        *end = leg.end;
}

/* Gives the trail to the place that is nearest to the goal. That may turn out to be near enough. */
static Trail find_nearest(PathSearch *search, Vec *end)
{
    const int32_t *const closed = search->finder->closed, *const last =
                                                              closed + search->closed_count;
    const Vec goal = search->query->goal;
    double nearest = INFINITY;
    for (const int32_t *node = closed; node < last; node++)
        nearest = fmin(nearest, level_distance(search->nodes[*node].place, goal));
    Trail best = {.cost = INFINITY};
    try_nearness(search, START, &best, end);
    for (const int32_t *node = closed; node < last; node++)
        if (level_distance(search->nodes[*node].place, goal) < nearest + NEARLY_NEAREST)
            try_nearness(search, *node, &best, end);
    return best;
}

static void add_waypoint(Waypoints *waypoints, Vec *last, Vec place)
{
    waypoints->partial |= waypoints->count == WAYPOINTS_MAX;
    if (waypoints->partial)
        waypoints->beyond += level_distance(*last, place);
    else
        waypoints->points[waypoints->count++] = place;
    *last = place;
}

/* Nodes that are not at corners have edges only to near ones, so a path zigzags between them. This
 * leaves out those that a straight leg can skip. Gives the trail's last place. */
static Vec list_waypoints(PathSearch *search, const Trail *trail, Waypoints *waypoints)
{
    const PathQuery *query = search->query;
    const NodeLabel *labels = search->finder->labels;
    int32_t *const end = search->finder->closed + search->closed_count, *node = end;
    for (int32_t parent = trail->parent; parent >= 0; parent = labels[parent].trail.parent)
        *--node = parent;
    Vec last = query->from;
    double last_cost = 0;
    for (; node < end; node++) {
        if (node + 1 < end && *node >= search->traveller->map->groups[GROUP_CORNERS].end &&
            waypoints->count < WAYPOINTS_MAX) {
            const Vec next = node_place(search->traveller, &search->nodes[node[1]]);
            const Leg leg = path_leg(query, last, next);
            if (leg_ends_at(&leg, next) &&
                last_cost + path_leg_cost(query, &leg) < labels[node[1]].trail.cost + TIE)
                continue;
        }
        const Vec place = node_place(search->traveller, &search->nodes[*node]);
        if (!level_within(place, last, WALL_GAP / 7))
            add_waypoint(waypoints, &last, place);
        last_cost = labels[*node].trail.cost;
    }
    return last;
}

PathAnswer path_find(PathFinder *finder, const PathQuery *query)
{
    if (++finder->searches == 0) {
        memset(finder->labels, 0, finder->label_count * sizeof(NodeLabel));
        finder->searches = 1;
    }
    PathSearch search = {
        .finder = finder,
        .query = query,
        .traveller = &query->traveller,
        .nodes = query->traveller.map->nodes,
        .mobility = edge_store_admit(&finder->store, &query->traveller.mobility),
        .middle = vec_lerp(query->from, query->goal, 0.5),
        .axis = heading_of(vec_sub(query->goal, query->from), query->facing),
        .goal = {.cost = INFINITY, .parent = UNREACHED},
    };
    try_goal(&search, trail_from(&search, START), query->from);
    const bool whole = run_search(&search) && !query->traveller.map->too_large;
    Vec end = query->from;
    const Trail nearest =
        search.goal.parent == UNREACHED ? find_nearest(&search, &end) : search.goal;
    const bool found = search.goal.parent != UNREACHED;
    const Trail *trail = found ? &search.goal : &nearest;
    PathAnswer answer = {.outcome = found   ? PATH_FOUND
                                    : whole ? PATH_NONE
                                            : PATH_TOO_LARGE,
                         .tied = trail->tied,
                         .boxed_in = !search.closed_count};
    Vec last = list_waypoints(&search, trail, &answer.waypoints);
    if (found)
        answer.waypoints.beyond += level_distance(last, query->goal);
    else if (!level_within(last, end, 10 * WALL_GAP))
        add_waypoint(&answer.waypoints, &last, end);
    return answer;
}
