#include "core/path/edges.h"

#include "core/base/hash.h"

#include <string.h>

/* A node looks for neighbours in rings, and in each of eight sectors it stops once it has enough.
 * No figure is round, so that no node of a regular arena lies on a boundary. */
#define FIRST_RING 1.913
#define RING_GROWTH 1.571
#define SECTOR_TAN 0.4217

enum { SECTORS = 8, SECTOR_EDGES = 3, SECTOR_CORNERS_LEAST = 64, SECTOR_NODES_MAX = 300 };
enum { EDGES_EACH = 48, EDGES_KEPT_MAX = 1 << 20 };

typedef struct SectorTally {
    int32_t seen, edges;
    bool done;
} SectorTally;

typedef struct NeighbourSearch {
    const Traveller *traveller;
    const PathNode *node;
    Vec place;
    double ceiling;
    SectorTally sectors[SECTORS];
    PathEdge *end;
} NeighbourSearch;

bool edge_store_init(EdgeStore *store, const PathAtlas *atlas, Region *region)
{
    int32_t nodes = 0;
    for (int32_t i = 0; i < atlas->map_count; i++)
        nodes += atlas->maps[i].count;
    store->list_capacity = 64;
    while (store->list_capacity < 4 * nodes && store->list_capacity < PATH_NODES_MAX)
        store->list_capacity *= 2;
    const int32_t wanted = store->list_capacity / 2 * EDGES_EACH;
    store->edge_capacity = (wanted < EDGES_KEPT_MAX ? wanted : EDGES_KEPT_MAX) + nodes;
    store->lists = REGION_NEW(region, EdgeList, (size_t)store->list_capacity);
    store->edges = region_take_unset(region, (size_t)store->edge_capacity, sizeof(PathEdge));
    return store->lists && store->edges;
}

static void forget_edges(EdgeStore *store)
{
    memset(store->lists, 0, (size_t)store->list_capacity * sizeof(EdgeList));
    store->list_count = store->edge_count = 0;
}

static bool same_mobility(const Mobility *a, const Mobility *b)
{
    return a->hull.radius == b->hull.radius && a->hull.height == b->hull.height &&
           a->hull.step_height == b->hull.step_height && a->hull.max_slope == b->hull.max_slope &&
           a->vault_height == b->vault_height && a->draught == b->draught &&
           a->vaults == b->vaults && a->climbs == b->climbs;
}

int32_t edge_store_admit(EdgeStore *store, const Mobility *mobility)
{
    for (int32_t i = 0; i < store->mobility_count; i++)
        if (same_mobility(&store->mobilities[i], mobility))
            return i;
    if (store->mobility_count == MOBILITIES_KEPT) {
        store->mobility_count = 0;
        forget_edges(store);
    }
    store->mobilities[store->mobility_count] = *mobility;
    return store->mobility_count++;
}

Leg traveller_walk(const Traveller *traveller, Vec from, Vec to)
{
    const Leg leg = leg_walk(traveller->atlas, &traveller->mobility, from, to);
    const Terrain *terrain = &traveller->atlas->terrain;
    traveller->spend(traveller->context,
                     leg.effort * (8 + terrain->solid_count / 16 + terrain->water_count));
    return leg;
}

double traveller_ceiling(const Traveller *traveller, double height)
{
    const PathAtlas *atlas = traveller->atlas;
    const double mount = mobility_mount(atlas, &traveller->mobility);
    for (int32_t i = 0; i < atlas->band_count && atlas->bands[i].low <= height + mount; i++)
        height = atlas->bands[i].high > height ? atlas->bands[i].high : height;
    return height + WALL_GAP / 7;
}

const PathNode *nodes_from(const PathMap *map, const NodeGroup *group, double x)
{
    const PathNode *first = map->nodes + group->first;
    ptrdiff_t count = group->end - group->first;
    for (; count > 1; count -= count / 2)
        first += (first[count / 2 - 1].place.x < x) * (count / 2);
    return first + (count && first->place.x < x);
}

static int sector_of(double x, double z)
{
    if (fabs(z) < SECTOR_TAN * fabs(x))
        return x > 0;
    if (fabs(x) < SECTOR_TAN * fabs(z))
        return 2 + (z > 0);
    return 4 + (x > 0) + 2 * (z > 0);
}

static void try_edge(NeighbourSearch *search, const PathNode *other, SectorTally *sector)
{
    const Traveller *traveller = search->traveller;
    const PathAtlas *atlas = traveller->atlas;
    const Leg leg = traveller_walk(traveller, search->place, other->place);
    if (!leg.arrived || !leg_ends_at(&leg, node_place(traveller, other)))
        return;
    bool meets_post = false;
    traveller->spend(traveller->context, atlas->post_count / 8);
    for (const Post *post = atlas->posts; post < atlas->posts + atlas->post_count; post++)
        meets_post |= post_entry(post, &traveller->mobility.hull, search->place, leg.end) < 1;
    sector->edges += !meets_post;
    *search->end++ = (PathEdge){leg.length, (float)leg.swum, (float)leg.climbed,
                                (int32_t)(other - traveller->map->nodes), meets_post};
}

static void search_ring(NeighbourSearch *search, const NodeGroup *group, double inner, double outer)
{
    const PathMap *map = search->traveller->map;
    const Vec here = search->place;
    const PathNode *const first = nodes_from(map, group, here.x - outer), *other = first;
    for (; other < map->nodes + group->end && other->place.x <= here.x + outer; other++) {
        const double x = other->place.x - here.x, z = other->place.z - here.z;
        const double squared = x * x + z * z;
        if (squared > outer * outer || squared <= inner * inner || other->needs > search->ceiling)
            continue;
        SectorTally *sector = &search->sectors[sector_of(x, z)];
        if (sector->done)
            continue;
        sector->seen++;
        if (node_serves(search->node, x, z, squared) && node_serves(other, x, z, squared))
            try_edge(search, other, sector);
    }
    search->traveller->spend(search->traveller->context, (int32_t)(other - first) / 8);
}

static void find_edges(NeighbourSearch *search)
{
    const PathMap *map = search->traveller->map;
    const Vec here = search->place;
    const double farthest =
        vec_level_length((Vec){fmax(here.x - map->low.x, map->high.x - here.x), 0,
                               fmax(here.z - map->low.z, map->high.z - here.z)});
    const bool at_corner = search->node < map->nodes + map->groups[GROUP_CORNERS].end;
    double inner = WALL_GAP / 7, outer = FIRST_RING;
    for (int open = SECTORS; open && inner <= farthest;) {
        for (const NodeGroup *group = map->groups; group < map->groups + GROUP_COUNT; group++)
            if (group->needs <= search->ceiling)
                search_ring(search, group, inner, outer);
        open = 0;
        for (SectorTally *sector = search->sectors; sector < search->sectors + SECTORS; sector++) {
            sector->done = sector->seen >= SECTOR_NODES_MAX ||
                           (sector->edges >= SECTOR_EDGES &&
                            (!at_corner || sector->seen >= SECTOR_CORNERS_LEAST));
            open += !sector->done;
        }
        inner = outer;
        outer *= RING_GROWTH;
    }
}

static EdgeList *list_for(const EdgeStore *store, int32_t key)
{
    const uint64_t mask = (uint64_t)store->list_capacity - 1;
    uint64_t place = (uint64_t)key * HASH_GOLDEN >> 40 & mask;
    while (store->lists[place].key && store->lists[place].key != key)
        place = (place + 1) & mask;
    return &store->lists[place];
}

const PathEdge *edges_from(EdgeStore *store, const Traveller *traveller, int32_t mobility,
                           int32_t node, int32_t *count)
{
    const int32_t key = 1 + node * MOBILITIES_KEPT + mobility;
    EdgeList *list = list_for(store, key);
    if (!list->key) {
        if (2 * store->list_count >= store->list_capacity ||
            store->edge_count + traveller->map->count > store->edge_capacity) {
            forget_edges(store);
            list = list_for(store, key);
        }
        PathEdge *const first = store->edges + store->edge_count;
        NeighbourSearch search = {
            .traveller = traveller, .node = &traveller->map->nodes[node], .end = first};
        search.place = node_place(traveller, search.node);
        search.ceiling = traveller_ceiling(traveller, search.place.y);
        find_edges(&search);
        *list = (EdgeList){key, store->edge_count, (int32_t)(search.end - first)};
        store->edge_count += list->count;
        store->list_count++;
    }
    *count = list->count;
    return store->edges + list->first;
}
