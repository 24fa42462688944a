#include "core/path/map.h"

#include "core/base/number.h"
#include "core/base/sort.h"

/* Nodes this near to each other are one. */
#define SAME_PLACE 1e-6

/* In looks at a solid. This keeps an atlas to about a second. */
#define WORK_MAX 40000000

static double steepest_gradient(const Solid *solid)
{
    if (solid->kind != SOLID_HEIGHTFIELD)
        return vec_level_length(solid_top(solid, vec_lerp(solid->min, solid->max, 0.5)).gradient);
    const double per_x = (solid->columns - 1) / (solid->max.x - solid->min.x);
    const double per_z = (solid->rows - 1) / (solid->max.z - solid->min.z);
    double squared = 0;
    for (int64_t row = 0; row < solid->rows - 1; row++) {
        for (int64_t column = 0; column < solid->columns - 1; column++) {
            const double *near = &solid->heights[row * solid->columns + column];
            const double *far = near + solid->columns;
            const double x = per_x * fmax(fabs(near[1] - near[0]), fabs(far[1] - far[0]));
            const double z = per_z * fmax(fabs(far[0] - near[0]), fabs(far[1] - near[1]));
            squared = fmax(squared, x * x + z * z);
        }
    }
    return sqrt(squared);
}

static bool band_goes_before(const void *context, const HeightBand *a, const HeightBand *b)
{
    (void)context;
    return a->low != b->low ? a->low < b->low : a->high < b->high;
}

static void find_bands(PathAtlas *atlas)
{
    const Terrain *terrain = &atlas->terrain;
    HeightBand *bands = atlas->bands;
    int32_t count = 0;
    for (const Solid *solid = terrain->solids; count < terrain->solid_count; solid++)
        bands[count++] = (HeightBand){solid->climbable           ? -INFINITY
                                      : solid->kind == SOLID_BOX ? solid->max.y
                                                                 : solid->min.y,
                                      solid->max.y};
    for (int32_t i = 0; i < terrain->water_count; i++)
        bands[count++] = (HeightBand){terrain->water[i].min.y, terrain->water[i].max.y};
    bands[count++] = (HeightBand){0, 0};
    SORT(HeightBand, bands, count, band_goes_before, NULL);
    HeightBand *last = bands;
    for (const HeightBand *band = bands; band < bands + count; band++) {
        if (band->low > last->high)
            *++last = *band;
        last->high = fmax(last->high, band->high);
    }
    atlas->band_count = (int32_t)(last - bands) + 1;
}

/* Gives the height above which lies the greatest rise that no band spans. */
static double foot_of_highest_cliff(const PathAtlas *atlas)
{
    double foot = INFINITY, highest = 0;
    for (const HeightBand *band = atlas->bands; band + 1 < atlas->bands + atlas->band_count;
         band++) {
        if (band[1].low - band->high > highest) {
            highest = band[1].low - band->high;
            foot = band->high + SAME_PLACE;
        }
    }
    return foot;
}

static int group_of(const PathNode *node, double low_most)
{
    return node->outward.x != 0 || node->outward.z != 0 ? GROUP_CORNERS
           : node->needs <= low_most                    ? GROUP_LOW
                                                        : GROUP_HIGH;
}

static bool node_goes_before(const double *low_most, const PathNode *a, const PathNode *b)
{
    const double first[] = {group_of(a, *low_most), a->place.x,  a->place.z, a->place.y, a->needs,
                            a->outward.x,           a->outward.z};
    const double second[] = {group_of(b, *low_most), b->place.x,  b->place.z, b->place.y, b->needs,
                             b->outward.x,           b->outward.z};
    for (size_t i = 0; i < sizeof first / sizeof *first; i++)
        if (first[i] != second[i])
            return first[i] < second[i];
    return false;
}

static bool same_node(const PathNode *a, const PathNode *b)
{
    return vec_distance_squared(a->place, b->place) < SAME_PLACE * SAME_PLACE &&
           a->outward.x == b->outward.x && a->outward.z == b->outward.z;
}

static void sort_nodes(PathNode *nodes, int32_t count, double low_most)
{
    SORT(PathNode, nodes, count, node_goes_before, &low_most);
}

static void merge_nodes(PathMap *map, int32_t listed)
{
    sort_nodes(map->nodes, listed, INFINITY);
    for (const PathNode *node = map->nodes; node < map->nodes + listed; node++) {
        const int32_t last = map->count - 1;
        if (last >= 0 && same_node(&map->nodes[last], node))
            map->nodes[last].needs = fmin(map->nodes[last].needs, node->needs);
        else
            map->nodes[map->count++] = *node;
    }
}

static void group_nodes(PathMap *map, double low_most)
{
    sort_nodes(map->nodes, map->count, low_most);
    map->low.x = map->low.z = INFINITY;
    map->high.x = map->high.z = -INFINITY;
    int32_t next = 0;
    for (int i = 0; i < GROUP_COUNT; i++) {
        NodeGroup *group = &map->groups[i];
        *group = (NodeGroup){.first = next, .needs = INFINITY};
        for (; next < map->count && group_of(&map->nodes[next], low_most) == i; next++) {
            const Vec place = map->nodes[next].place;
            group->needs = fmin(group->needs, map->nodes[next].needs);
            map->low = (Vec){fmin(map->low.x, place.x), 0, fmin(map->low.z, place.z)};
            map->high = (Vec){fmax(map->high.x, place.x), 0, fmax(map->high.z, place.z)};
        }
        group->end = next;
    }
}

/* Either every map has its nodes or none has, so that no actor's paths depend on the others' ids.
 */
static bool fill_maps(PathAtlas *atlas, Region *region)
{
    PathMap *const maps = atlas->maps, *const end = maps + atlas->map_count;
    MapLimits limits = {PATH_NODES_MAX, WORK_MAX};
    for (PathMap *map = maps; map < end; map++)
        map->count = path_nodes_list(atlas, map->radius, NULL, &limits);
    for (PathMap *map = maps; map < end; map++) {
        map->too_large = limits.nodes < 0 || limits.work < 0;
        const int32_t listed = map->too_large ? 0 : map->count;
        map->count = 0;
        map->nodes = REGION_NEW(region, PathNode, (size_t)listed);
        if (!map->nodes)
            return false;
        if (listed)
            path_nodes_list(atlas, map->radius, map->nodes, &(MapLimits){listed, WORK_MAX});
        merge_nodes(map, listed);
        group_nodes(map, foot_of_highest_cliff(atlas));
    }
    return true;
}

const PathAtlas *path_atlas_build(const Terrain *terrain, const Post *posts, int32_t post_count,
                                  const double *radii, int32_t radius_count, Region *region)
{
    PathAtlas *atlas = REGION_NEW(region, PathAtlas, 1);
    if (!atlas)
        return NULL;
    const size_t solids = (size_t)terrain->solid_count;
    *atlas = (PathAtlas){
        .terrain = *terrain,
        .gradients = REGION_NEW(region, double, solids),
        .bands = REGION_NEW(region, HeightBand, solids + (size_t)terrain->water_count + 1),
        .posts = posts,
        .post_count = post_count,
        .maps = REGION_NEW(region, PathMap, (size_t)radius_count),
    };
    if (!atlas->gradients || !atlas->bands || !atlas->maps)
        return NULL;
    for (size_t i = 0; i < solids; i++) {
        atlas->gradients[i] = steepest_gradient(&terrain->solids[i]);
        atlas->steepest = fmax(atlas->steepest, atlas->gradients[i]);
    }
    find_bands(atlas);
    for (int32_t i = 0; i < radius_count; i++)
        if (!path_atlas_map(atlas, radii[i]))
            atlas->maps[atlas->map_count++].radius = radii[i];
    return fill_maps(atlas, region) ? atlas : NULL;
}

const PathMap *path_atlas_map(const PathAtlas *atlas, double radius)
{
    for (const PathMap *map = atlas->maps; map < atlas->maps + atlas->map_count; map++)
        if (map->radius == radius)
            return map;
    return NULL;
}
