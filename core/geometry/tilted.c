/* Distances to a box at any angle. A sphere's core is a box of no size, and a capsule's a box with
 * one side. */
#include "core/geometry/tilted.h"

#include "core/base/number.h"

/* A walk along an edge steps by at least the larger of these: a length in metres, and a share. */
#define STEP_LEAST 0.001
#define STEP_SHARE_LEAST (1.0 / 4096)

#define DEGREES_PER_RADIAN 57.29577951308232

typedef struct Block {
    Placement placement; /* In the world. */
    Vec half;
} Block;

typedef struct Line {
    Vec from, to;
} Line;

/* A straight edge, or a level arc about `line.from`. */
typedef struct Rim {
    Line line;
    double length;
    double radius; /* 0 for a straight edge. */
    Heading facing;
} Rim;

/* What a walk along a rim measures to. */
typedef struct Obstacle {
    const Shape *shape;
    const Pose *pose;
    double rounding; /* Of the shape that the rim belongs to. */
} Obstacle;

static double least(double a, double b)
{
    return a < b ? a : b;
}

Rotation shape_rotation(const Shape *shape, const Pose *pose)
{
    const Rotation facing = rotation_of_heading(pose->facing);
    return shape->tilted ? rotation_then(shape->tilt, facing) : facing;
}

static Block block_of(const Shape *shape, const Pose *pose)
{
    return (Block){{shape_centre(shape, pose), shape_rotation(shape, pose)},
                   shape->tilted ? shape->own_half : shape->half};
}

static Vec within(const Block *block, Vec point)
{
    return vec_rotated(vec_sub(point, block->placement.position),
                       rotation_inverse(block->placement.rotation));
}

static Vec clamped(Vec local, Vec half)
{
    return (Vec){number_clamp(local.x, -half.x, half.x), number_clamp(local.y, -half.y, half.y),
                 number_clamp(local.z, -half.z, half.z)};
}

Vec tilted_nearest(const Shape *tilted, const Pose *pose, Vec point)
{
    const Block block = block_of(tilted, pose);
    return placement_point(&block.placement, clamped(within(&block, point), block.half));
}

/* Gives the edges that differ: 12 for a box, and one for a line or a point. */
static int edges_of(const Block *block, Line edges[12])
{
    const double half[] = {block->half.x, block->half.y, block->half.z};
    const bool is_point = half[0] == 0 && half[1] == 0 && half[2] == 0;
    int count = 0;
    for (int i = 0; i < 12; i++) {
        const int along = i / 4, a = (along + 1) % 3, b = (along + 2) % 3;
        if (i > 0 && is_point)
            break;
        if ((half[along] == 0 && !is_point) || (i & 1 && half[a] == 0) || (i & 2 && half[b] == 0))
            continue;
        double end[3];
        end[along] = half[along];
        end[a] = i & 1 ? -half[a] : half[a];
        end[b] = i & 2 ? -half[b] : half[b];
        edges[count].from = placement_point(&block->placement, (Vec){end[0], end[1], end[2]});
        end[along] = -half[along];
        edges[count++].to = placement_point(&block->placement, (Vec){end[0], end[1], end[2]});
    }
    return count;
}

static Vec outside(Vec from, Vec way, double share, Vec half)
{
    const Vec point = vec_add(from, vec_scale(way, share));
    return vec_sub(point, clamped(point, half));
}

/* Along a line, the slope of the squared distance never falls, and bends only at the planes of the
 * block's faces. So the least distance lies where it crosses 0, between two of those. */
static double line_gap(Line line, const Block *block)
{
    const Vec from = within(block, line.from), half = block->half;
    const Vec way = vec_sub(within(block, line.to), from);
    const double shares[][2] = {{-half.x - from.x, way.x}, {half.x - from.x, way.x},
                                {-half.y - from.y, way.y}, {half.y - from.y, way.y},
                                {-half.z - from.z, way.z}, {half.z - from.z, way.z}};
    double low = 0, low_slope = vec_dot(outside(from, way, 0, half), way);
    double high = 1, high_slope = vec_dot(outside(from, way, 1, half), way);
    if (low_slope >= 0 || high_slope <= 0)
        return vec_length(outside(from, way, low_slope >= 0 ? 0 : 1, half));
    for (int i = 0; i < 6; i++) {
        const double share = shares[i][1] == 0 ? 0 : shares[i][0] / shares[i][1];
        if (share <= low || share >= high)
            continue;
        const double slope = vec_dot(outside(from, way, share, half), way);
        *(slope < 0 ? &low : &high) = share;
        *(slope < 0 ? &low_slope : &high_slope) = slope;
    }
    return vec_length(
        outside(from, way, low + (high - low) * low_slope / (low_slope - high_slope), half));
}

/* Two blocks come nearest on an edge of one of them. A line or a point is all edge. */
static double blocks_gap(const Block *a, const Block *b)
{
    Line own[12], others[12];
    const int own_count = edges_of(a, own);
    if (own_count == 1)
        return line_gap(own[0], b);
    const int other_count = edges_of(b, others);
    double gap = INFINITY;
    for (int i = 0; i < other_count; i++)
        gap = least(gap, line_gap(others[i], a));
    for (int i = 0; other_count > 1 && i < own_count; i++)
        gap = least(gap, line_gap(own[i], b));
    return gap;
}

static Rim rim_along(Line line)
{
    return (Rim){line, .length = vec_length(vec_sub(line.to, line.from))};
}

/* `gone` counts from the rim's middle. */
static Vec rim_point(const Rim *rim, double gone)
{
    if (rim->radius == 0)
        return vec_lerp(rim->line.from, rim->line.to,
                        rim->length > 0 ? 0.5 + gone / rim->length : 0);
    const Heading turn = heading_from_yaw(gone / rim->radius * DEGREES_PER_RADIAN);
    return vec_add(rim->line.from, vec_along(heading_turned(rim->facing, turn), rim->radius));
}

/* Each step is as long as the gap that it starts from, so no point between two steps has less than
 * half the gap of the second. `side` is 1 or -1. */
static double half_rim_gap(const Rim *rim, double side, const Obstacle *to)
{
    const double shortest =
        rim->length * STEP_SHARE_LEAST > STEP_LEAST ? rim->length * STEP_SHARE_LEAST : STEP_LEAST;
    double smallest = INFINITY;
    for (double gone = 0;;) {
        const Vec point = rim_point(rim, side * gone);
        const double gap =
            vec_length(vec_sub(shape_nearest(to->shape, to->pose, point), point)) - to->rounding;
        if (gap <= TOUCH)
            return 0;
        smallest = least(smallest, gap);
        if (gone >= rim->length / 2)
            return smallest / 2 + TOUCH;
        gone = least(gone + (gap > shortest ? gap : shortest), rim->length / 2);
    }
}

/* The walk goes out from the middle, so that a mirror image has the same steps. */
static double rim_gap(const Rim *rim, const Obstacle *to)
{
    const double gap = half_rim_gap(rim, 1, to);
    return gap > 0 ? least(gap, half_rim_gap(rim, -1, to)) : 0;
}

/* From the edges of a sector or a ring, as far as they lie between two heights. */
static double rims_gap(const Shape *round, const Pose *pose, const double heights[2],
                       const Obstacle *to)
{
    const Vec centre = shape_centre(round, pose);
    const double angle = round->kind == SHAPE_SECTOR ? least(round->angle, 360) : 360;
    const Vec bottom = {centre.x, heights[0], centre.z}, top = {centre.x, heights[1], centre.z};
    double gap = INFINITY;
    for (int i = 0; i < 4; i++) {
        const double radius = i < 2 ? round->radius : round->inner;
        const Heading edge = {i % 2 ? -round->edge.x : round->edge.x, round->edge.z};
        const Heading side = {i < 2 ? -round->edge.x : round->edge.x, round->edge.z};
        const Vec level = i % 2 ? top : bottom;
        const Vec corner = vec_along(heading_turned(pose->facing, edge), radius);
        const Heading spoke = heading_turned(pose->facing, side);
        const Rim rims[] = {
            {{level, level}, radius * angle / DEGREES_PER_RADIAN, radius, pose->facing},
            rim_along((Line){vec_add(bottom, corner), vec_add(top, corner)}),
            rim_along((Line){vec_add(level, vec_along(spoke, round->inner)),
                             vec_add(level, vec_along(spoke, round->radius))}),
        };
        for (int k = 0; k < 3; k++)
            gap = least(gap, rim_gap(&rims[k], to));
    }
    return gap;
}

static double gap_to_round(const Shape *tilted, const Pose *pose, const Shape *round,
                           const Pose *round_pose)
{
    const Block block = block_of(tilted, pose);
    const Vec centre = block.placement.position;
    const double extent = vec_length(block.half) + tilted->rounding;
    const double apart = vec_length(vec_sub(shape_nearest(round, round_pose, centre), centre));
    if (apart > 2 * extent)
        return apart - extent;
    Line edges[12];
    const int count = edges_of(&block, edges);
    double gap = INFINITY;
    for (int i = 0; i < count && gap > 0; i++) {
        const Rim rim = rim_along(edges[i]);
        gap = least(gap, rim_gap(&rim, &(Obstacle){round, round_pose, tilted->rounding}));
    }
    if (count == 1 || gap == 0)
        return gap;
    const double middle = shape_centre(round, round_pose).y;
    const double low = middle - round->half.y, high = middle + round->half.y;
    const double heights[] = {number_clamp(centre.y - extent, low, high),
                              number_clamp(centre.y + extent, low, high)};
    return least(gap, rims_gap(round, round_pose, heights, &(Obstacle){tilted, pose, 0}));
}

double tilted_gap(const Shape *tilted, const Pose *pose, const Shape *other, const Pose *other_pose)
{
    if (other->kind == SHAPE_SECTOR || other->kind == SHAPE_RING)
        return gap_to_round(tilted, pose, other, other_pose);
    const Block own = block_of(tilted, pose), others = block_of(other, other_pose);
    return blocks_gap(&own, &others) - tilted->rounding - other->rounding;
}

Shape shape_on_bone(const Shape *shape, const Placement *bone)
{
    Shape placed = *shape;
    placed.tilted = true;
    placed.tilt = bone->rotation;
    placed.own_half = shape->half;
    placed.offset = placement_point(bone, shape->offset);
    const Vec x = vec_rotated((Vec){shape->half.x, 0, 0}, bone->rotation),
              y = vec_rotated((Vec){0, shape->half.y, 0}, bone->rotation),
              z = vec_rotated((Vec){0, 0, shape->half.z}, bone->rotation);
    placed.half = (Vec){fabs(x.x) + fabs(y.x) + fabs(z.x), fabs(x.y) + fabs(y.y) + fabs(z.y),
                        fabs(x.z) + fabs(y.z) + fabs(z.z)};
    placed.reach = vec_level_length(placed.offset) + shape->rounding +
                   least(vec_level_length(placed.half), vec_length(shape->half));
    return placed;
}

double shape_extent(const Shape *shape)
{
    return vec_length(shape->offset) + vec_length(shape->half) + shape->rounding;
}
