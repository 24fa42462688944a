/* Where a map's nodes lie: round corners, in pairs across each solid's sides, and over rough
 * ground. Every rule treats the four sides alike, so a map turns and mirrors with its arena. */
#include "core/path/map.h"

#include "core/geometry/solid_index.h"

/* How far a path keeps from a corner where others are near it, and where it stands free. The odd
 * figures keep nodes off the round figures of an arena. */
#define TIGHT_MARGIN 0.0213
#define ROOMY_MARGIN 0.2013

/* Shares of a body's radius by which it stands out from a solid's edge. */
#define OUTSIDE_SHARE 0.2113
#define BRINK_SHARE 0.9513

/* The tangent, sine and cosine of 22.5 degrees. Two nodes at each corner make an octagon. */
#define OCTAGON_TAN 0.41421356237309503
#define OCTAGON_SIN 0.38268343236508978
#define OCTAGON_COS 0.92387953251128674

/* In metres: along a side where a slope is, and at least across rough ground. */
#define SLOPE_SPACING 0.75
#define ROUGH_SPACING 0.5

/* A heightfield that is nowhere steeper than 20 degrees needs no nodes of its own. */
#define GENTLE 0.364

#define SLACK 1e-6

enum { SIDE_STATIONS_MAX = 64, ROUGH_SIDE_MAX = 96 };

typedef struct NodeList {
    const PathAtlas *atlas;
    const Terrain *terrain;
    double radius;
    PathNode *nodes;
    int32_t count;
    MapLimits *limits;
} NodeList;

/* A place seen from above, which gets a node on each floor from `lowest` to `highest`. */
typedef struct NodeSpot {
    Vec place;
    double lowest, highest, needs;
    Heading outward;
} NodeSpot;

static bool spent(const NodeList *list)
{
    return list->limits->nodes < 0 || list->limits->work < 0;
}

static void add_node(NodeList *list, const NodeSpot *spot, double height)
{
    const Vec place = {spot->place.x, height, spot->place.z};
    if (height < spot->lowest - SLACK || height > spot->highest + SLACK || spent(list))
        return;
    FOR_SOLIDS_NEAR (list->terrain, place, place, list->radius, solid) {
        list->limits->work--;
        if (solid_overlaps(solid, place, list->radius, WALL_GAP))
            return;
    }
    if (--list->limits->nodes >= 0 && list->nodes)
        list->nodes[list->count] = (PathNode){place, fmax(height, spot->needs), spot->outward};
    list->count++;
}

static void add_spot(NodeList *list, NodeSpot spot)
{
    const Terrain *terrain = list->terrain;
    if (spent(list))
        return;
    list->limits->work -= 4 + terrain->solid_count / 128 + terrain->water_count / 8;
    if (terrain->ground) {
        add_node(list, &spot, 0);
        spot.lowest = fmax(spot.lowest, 2 * SLACK);
    }
    FOR_SOLIDS_NEAR (terrain, spot.place, spot.place, list->radius, solid) {
        list->limits->work--;
        if (solid_covers(solid, spot.place, list->radius))
            add_node(list, &spot, solid_top(solid, spot.place).height);
    }
    /* A swimmer needs no ground. */
    for (int32_t i = 0; i < terrain->water_count; i++) {
        const Vec bottom = {spot.place.x, terrain->water[i].min.y, spot.place.z};
        if (bottom.x >= terrain->water[i].min.x && bottom.x <= terrain->water[i].max.x &&
            bottom.z >= terrain->water[i].min.z && bottom.z <= terrain->water[i].max.z &&
            terrain_ground(terrain, bottom, list->radius).height < bottom.y - SLACK)
            add_node(list, &spot, bottom.y);
    }
}

/* Whether only floors and roofs come near to a corner of `own`. */
static bool stands_free(const NodeList *list, const Solid *own, Vec corner)
{
    const double reach = 2.2 * (list->radius + ROOMY_MARGIN);
    FOR_SOLIDS_NEAR (list->terrain, corner, corner, reach, solid) {
        list->limits->work--;
        if (solid != own && solid_covers(solid, corner, reach) &&
            (solid->min.x > corner.x - reach || solid->max.x < corner.x + reach ||
             solid->min.z > corner.z - reach || solid->max.z < corner.z + reach ||
             solid->kind != SOLID_BOX))
            return false;
    }
    list->limits->work -= list->atlas->post_count / 8;
    for (int32_t i = 0; i < list->atlas->post_count; i++)
        if (level_within(list->atlas->posts[i].position, corner,
                         reach + list->atlas->posts[i].radius))
            return false;
    return true;
}

/* Corners are numbered by two bits: greater x, and greater z. */
static Vec corner_of(Vec min, Vec max, int corner)
{
    return (Vec){corner % 2 ? max.x : min.x, 0, corner / 2 ? max.z : min.z};
}

/* The octagon is turned by `facing`. */
static void add_corner(NodeList *list, Vec place, Heading facing, int corner, double distance,
                       double top)
{
    const double x = corner % 2 ? 1 : -1, z = corner / 2 ? 1 : -1;
    const Vec offsets[] = {{x * distance, 0, z * distance * OCTAGON_TAN},
                           {x * distance * OCTAGON_TAN, 0, z * distance}};
    const Heading outwards[] = {{x * OCTAGON_COS, z * OCTAGON_SIN},
                                {x * OCTAGON_SIN, z * OCTAGON_COS}};
    for (int i = 0; i < 2; i++)
        add_spot(list, (NodeSpot){vec_add(place, vec_to_world(offsets[i], facing)), -INFINITY,
                                  top - 2 * SLACK, -INFINITY, heading_turned(facing, outwards[i])});
}

/* An octagon is too wide for a gap that a round body only just passes. Such a gap between a corner
 * and another solid gets a node before it and one behind it. */
static void add_gates(NodeList *list, const Solid *own, Vec corner)
{
    const double widest = 2.2 * (list->radius + TIGHT_MARGIN);
    FOR_SOLIDS_NEAR (list->terrain, corner, corner, widest, other) {
        const Vec across = solid_offset(other, corner);
        const double gap = vec_level_length(across);
        if (list->limits->work-- < 0 || gap < 2 * (list->radius + WALL_GAP) || gap > widest ||
            fabs(across.x) < SLACK || fabs(across.z) < SLACK)
            continue;
        const Vec middle = vec_sub(corner, vec_scale(across, 0.5));
        const Vec through = {across.z * OCTAGON_TAN / 2, 0, -across.x * OCTAGON_TAN / 2};
        const double top = fmin(own->max.y, other->max.y) - 2 * SLACK;
        add_spot(list, (NodeSpot){vec_add(middle, through), -INFINITY, top, -INFINITY, {0, 0}});
        add_spot(list, (NodeSpot){vec_sub(middle, through), -INFINITY, top, -INFINITY, {0, 0}});
    }
}

/* One of the four sides of a solid. */
typedef struct SolidSide {
    const Solid *solid;
    bool along_x;
    Vec from, to;
    Heading outward;
} SolidSide;

static double along(const SolidSide *side, Vec place)
{
    return side->along_x ? place.x : place.z;
}

/* A slope is level across its edge from just outside it, so a body can walk there along a solid
 * that is too steep. Where a wall takes up the edge, it may still stand on the very brink. */
static void add_edge_node(NodeList *list, const SolidSide *side, Vec edge, double top)
{
    const int32_t before = list->count;
    const Vec outside = vec_add(edge, vec_along(side->outward, list->radius * OUTSIDE_SHARE));
    const Vec brink = vec_add(edge, vec_along(side->outward, list->radius * BRINK_SHARE));
    if (list->atlas->gradients[side->solid - list->terrain->solids] > GENTLE)
        add_spot(list, (NodeSpot){outside, top, top, -INFINITY, {0, 0}});
    if (list->count == before)
        add_spot(list, (NodeSpot){edge, top, top + list->radius + 1, -INFINITY, {0, 0}});
    if (list->count == before)
        add_spot(list, (NodeSpot){brink, top, top, -INFINITY, {0, 0}});
}

/* A station is a node on a solid's edge and one at its foot, for getting on and off the solid. */
static void add_station(NodeList *list, const SolidSide *side, double at)
{
    if (at < along(side, side->from) - SLACK || at > along(side, side->to) + SLACK)
        return;
    const Vec edge = side->along_x ? (Vec){at, 0, side->from.z} : (Vec){side->from.x, 0, at};
    const Vec foot = vec_add(edge, vec_along(side->outward, list->radius + 3 * TIGHT_MARGIN));
    const double top = solid_top(side->solid, edge).height;
    const bool level = side->solid->kind == SOLID_BOX;
    add_edge_node(list, side, edge, top);
    add_spot(list, (NodeSpot){foot, -INFINITY, level ? top - 2 * SLACK : top, top, {0, 0}});
}

/* Stations lie where a neighbour begins or stops being a floor, and where it stops being a wall. */
static void add_stations_by(NodeList *list, const SolidSide *side, Vec min, Vec max, bool walls)
{
    const double clear = list->radius + 3 * TIGHT_MARGIN;
    add_station(list, side, along(side, min));
    add_station(list, side, along(side, max));
    if (!walls)
        return;
    add_station(list, side, along(side, min) - clear);
    add_station(list, side, along(side, max) + clear);
}

static bool comes_near(const SolidSide *side, Vec min, Vec max, double reach)
{
    return min.x < side->to.x + reach && max.x > side->from.x - reach &&
           min.z < side->to.z + reach && max.z > side->from.z - reach;
}

/* Whether a box carries the top of the side's solid on, all along that side. */
static bool is_seam(const SolidSide *side, const Solid *other)
{
    const Vec out = vec_along(side->outward, WALL_GAP);
    return side->solid->kind == SOLID_BOX && other->kind == SOLID_BOX &&
           other->max.y == side->solid->max.y && solid_covers(other, side->from, SLACK) &&
           solid_covers(other, vec_add(side->from, out), SLACK) &&
           solid_covers(other, vec_add(side->to, out), SLACK);
}

static void add_side(NodeList *list, const SolidSide *side)
{
    const Terrain *terrain = list->terrain;
    const Solid *own = side->solid;
    const double reach = 2 * list->radius + 4 * TIGHT_MARGIN;
    bool sloped = own->kind != SOLID_BOX;
    FOR_SOLIDS_NEAR (terrain, side->from, side->to, 0, other)
        if (list->limits->work-- < 0 || is_seam(side, other))
            return;
    FOR_SOLIDS_NEAR (terrain, side->from, side->to, reach, other) {
        if (other == own || list->limits->work-- < 0 ||
            !comes_near(side, other->min, other->max, reach))
            continue;
        sloped |= other->kind != SOLID_BOX;
        add_stations_by(list, side, other->min, other->max, true);
    }
    list->limits->work -= (terrain->water_count + list->atlas->post_count) / 8;
    for (int32_t i = 0; i < terrain->water_count; i++) {
        const Water *water = &terrain->water[i];
        const Vec inset = {TIGHT_MARGIN, 0, TIGHT_MARGIN};
        if (comes_near(side, water->min, water->max, reach))
            add_stations_by(list, side, vec_add(water->min, inset), vec_sub(water->max, inset),
                            false);
    }
    for (int32_t i = 0; i < list->atlas->post_count; i++) {
        const Post *post = &list->atlas->posts[i];
        const Vec half = {post->radius, 0, post->radius};
        const Vec min = vec_sub(post->position, half), max = vec_add(post->position, half);
        if (comes_near(side, min, max, reach))
            add_stations_by(list, side, min, max, true);
    }
    const double first = along(side, side->from), length = along(side, side->to) - first;
    const int64_t parts =
        sloped ? number_ceil(number_clamp(length / SLOPE_SPACING, 2, SIDE_STATIONS_MAX)) : 2;
    for (int64_t i = 0; i <= parts; i++)
        add_station(list, side, first + length * (double)i / (double)parts);
}

static int64_t rough_parts(double length, int32_t heights)
{
    const double parts = fmin(2.0 * (heights - 1), length / ROUGH_SPACING);
    return number_ceil(number_clamp(fmax(parts, fmin(length, 8)), 1, ROUGH_SIDE_MAX));
}

static void add_rough_ground(NodeList *list, const Solid *field)
{
    const Vec size = vec_sub(field->max, field->min);
    const int64_t columns = rough_parts(size.x, field->columns);
    const int64_t rows = rough_parts(size.z, field->rows);
    for (int64_t row = 0; row < rows && !spent(list); row++) {
        for (int64_t column = 0; column < columns; column++) {
            const Vec place = {field->min.x + size.x * ((double)column + 0.5) / (double)columns, 0,
                               field->min.z + size.z * ((double)row + 0.5) / (double)rows};
            const double top = solid_top(field, place).height;
            add_spot(list, (NodeSpot){place, top, top, -INFINITY, {0, 0}});
        }
    }
}

static void add_solid(NodeList *list, const Solid *solid, double gradient)
{
    Vec corners[4];
    for (int corner = 0; corner < 4; corner++) {
        corners[corner] = corner_of(solid->min, solid->max, corner);
        const bool roomy = stands_free(list, solid, corners[corner]);
        add_corner(list, corners[corner], (Heading){0, 1}, corner,
                   list->radius + (roomy ? ROOMY_MARGIN : TIGHT_MARGIN), solid->max.y);
        if (!roomy)
            add_gates(list, solid, corners[corner]);
    }
    add_side(list, &(SolidSide){solid, true, corners[0], corners[1], {0, -1}});
    add_side(list, &(SolidSide){solid, true, corners[2], corners[3], {0, 1}});
    add_side(list, &(SolidSide){solid, false, corners[0], corners[2], {-1, 0}});
    add_side(list, &(SolidSide){solid, false, corners[1], corners[3], {1, 0}});
    if (solid->kind == SOLID_HEIGHTFIELD && gradient > GENTLE)
        add_rough_ground(list, solid);
}

static void add_water(NodeList *list, const Water *water)
{
    for (int corner = 0; corner < 4; corner++) {
        const Vec place = corner_of(water->min, water->max, corner);
        const Vec inward = {corner % 2 ? -1 : 1, 0, corner / 2 ? -1 : 1};
        add_corner(list, place, (Heading){0, 1}, corner, ROOMY_MARGIN, water->max.y);
        add_spot(list, (NodeSpot){vec_add(place, vec_scale(inward, ROOMY_MARGIN)),
                                  -INFINITY,
                                  water->max.y,
                                  -INFINITY,
                                  {0, 0}});
    }
}

int32_t path_nodes_list(const PathAtlas *atlas, double radius, PathNode *nodes, MapLimits *limits)
{
    const Terrain *terrain = &atlas->terrain;
    NodeList list = {atlas, terrain, radius, nodes, 0, limits};
    for (int32_t i = 0; i < terrain->solid_count && !spent(&list); i++)
        add_solid(&list, &terrain->solids[i], atlas->gradients[i]);
    for (int32_t i = 0; i < terrain->water_count; i++)
        add_water(&list, &terrain->water[i]);
    for (const Post *post = atlas->posts; post < atlas->posts + atlas->post_count; post++)
        for (int corner = 0; corner < 4; corner++)
            add_corner(&list, post->position, post->facing, corner,
                       radius + post->radius + TIGHT_MARGIN, post->position.y + post->height);
    return list.count;
}
