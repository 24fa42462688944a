#include "core/geometry/shape.h"

#include "core/base/number.h"
#include "core/geometry/outline.h"
#include "core/geometry/tilted.h"

/* A sweep that comes this near has touched. */
#define SWEEP_SLACK 1e-7

enum { SWEEP_STEPS_MAX = 256 };

const char *const shape_kind_names[] = {"sphere", "box", "capsule", "sector", "ring"};

static bool is_round(const Shape *shape)
{
    return shape->kind == SHAPE_SECTOR || shape->kind == SHAPE_RING;
}

bool shape_is_convex(const Shape *shape)
{
    return !is_round(shape) || (shape->inner == 0 && (shape->kind == SHAPE_RING ||
                                                      shape->angle <= 180 || shape->angle >= 360));
}

void shape_prepare(Shape *shape)
{
    shape->half = (Vec){0, 0, 0};
    shape->rounding = 0;
    shape->edge = (Heading){0, -1};
    if (shape->kind == SHAPE_BOX) {
        shape->half = vec_scale(shape->size, 0.5);
    } else if (is_round(shape)) {
        shape->half.y = shape->height / 2;
        if (shape->kind == SHAPE_SECTOR && shape->angle < 360)
            shape->edge = heading_from_yaw(shape->angle / 2);
    } else {
        shape->rounding = shape->radius;
        const double line = shape->kind == SHAPE_CAPSULE ? shape->height / 2 - shape->radius : 0;
        if (line > 0)
            shape->half = (Vec){shape->axis == AXIS_X ? line : 0, shape->axis == AXIS_Y ? line : 0,
                                shape->axis == AXIS_Z ? line : 0};
    }
    shape->reach = vec_level_length(shape->offset) + vec_level_length(shape->half) +
                   (shape->kind == SHAPE_BOX ? 0 : shape->radius);
}

static inline Outline outline_of(const Shape *shape, const Pose *pose)
{
    return (Outline){
        .centre = shape_centre(shape, pose),
        .facing = pose->facing,
        .round = is_round(shape),
        .half_width = shape->half.x,
        .half_depth = shape->half.z,
        .inner = shape->inner,
        .radius = shape->radius,
        .edge = shape->edge,
    };
}

static Vec nearest_on_core(const Shape *shape, const Pose *pose, const Outline *outline, Vec point)
{
    if (shape->tilted)
        return tilted_nearest(shape, pose, point);
    Vec nearest = outline_nearest(outline, point);
    nearest.y =
        number_clamp(point.y, outline->centre.y - shape->half.y, outline->centre.y + shape->half.y);
    return nearest;
}

Vec shape_nearest(const Shape *shape, const Pose *pose, Vec point)
{
    const Outline outline = outline_of(shape, pose);
    const Vec core = nearest_on_core(shape, pose, &outline, point);
    const double distance = vec_length(vec_sub(point, core));
    return distance <= shape->rounding ? point : vec_lerp(core, point, shape->rounding / distance);
}

bool shapes_touch(const Shape *a, const Pose *a_pose, const Shape *b, const Pose *b_pose)
{
    const Vec between = vec_sub(b_pose->position, a_pose->position);
    const double reach = a->reach + b->reach + TOUCH;
    if (between.x * between.x + between.z * between.z > reach * reach)
        return false;

    const double slack = a->rounding + b->rounding + TOUCH;
    const double apart = fabs(between.y + b->offset.y - a->offset.y) - a->half.y - b->half.y;
    const double upright = apart > 0 ? apart : 0;
    if (upright > slack)
        return false;
    if (a->tilted || b->tilted)
        return shapes_gap(a, a_pose, b, b_pose) <= TOUCH;
    const Outline first = outline_of(a, a_pose), second = outline_of(b, b_pose);
    const double level = outline_gap(&first, &second);
    return level * level + upright * upright <= slack * slack;
}

double shapes_gap(const Shape *a, const Pose *a_pose, const Shape *b, const Pose *b_pose)
{
    if (a->tilted || b->tilted)
        return a->tilted ? tilted_gap(a, a_pose, b, b_pose) : tilted_gap(b, b_pose, a, a_pose);
    const Outline first = outline_of(a, a_pose), second = outline_of(b, b_pose);
    const double apart = fabs(first.centre.y - second.centre.y) - a->half.y - b->half.y;
    const double upright = apart > 0 ? apart : 0;
    double level = outline_gap(&first, &second);
    /* Between two round outlines, outline_gap may be too large. */
    if (first.round && second.round && level > 2 * TOUCH)
        level = 2 * TOUCH;
    return sqrt(level * level + upright * upright) - a->rounding - b->rounding;
}

/* A level flight sees a sphere or an upright capsule as a circle, so it needs no steps. */
static bool sweep_level(const Shape *shape, Vec to_centre, Vec way, double radius, double *share)
{
    const double beyond = fabs(to_centre.y) - shape->half.y, reach = shape->rounding + radius;
    to_centre.y = 0;
    const double circle = reach * reach - (beyond > 0 ? beyond * beyond : 0);
    const double slack = (2 * reach + SWEEP_SLACK) * SWEEP_SLACK;
    *share = 0;
    if (vec_dot(to_centre, to_centre) <= circle + slack)
        return true;
    const double toward = vec_dot(to_centre, way), length = vec_dot(way, way);
    if (toward <= 0)
        return false;
    const double nearest = toward / length;
    const double room = circle - vec_distance_squared(to_centre, vec_scale(way, nearest));
    *share = number_clamp(nearest - sqrt(room > 0 ? room / length : 0), 0, 1);
    return (nearest < 1 ? room : circle - vec_distance_squared(to_centre, way)) >= -slack;
}

/* Each step goes as far as the present gap proves to be empty. A convex shape lies wholly behind
 * the plane through its nearest point, which allows far longer steps. */
bool shape_sweep(const Shape *shape, const Pose *pose, Vec from, Vec to, double radius,
                 double *share)
{
    const Vec way = vec_sub(to, from);
    if (way.y == 0 && !is_round(shape) && shape->half.x == 0 && shape->half.z == 0)
        return sweep_level(shape, vec_sub(shape_centre(shape, pose), from), way, radius, share);
    const Outline outline = outline_of(shape, pose);
    const bool convex = shape_is_convex(shape);
    double gone = 0;
    for (int steps = 0; steps < SWEEP_STEPS_MAX; steps++) {
        const Vec point = vec_add(from, vec_scale(way, gone));
        const Vec toward = vec_sub(nearest_on_core(shape, pose, &outline, point), point);
        const double distance = vec_length(toward);
        const double gap = distance - shape->rounding - radius;
        if (gap <= SWEEP_SLACK) {
            *share = gone;
            return true;
        }
        const double closing = convex ? vec_dot(way, toward) / distance : vec_length(way);
        if (closing * (1 - gone) < gap - SWEEP_SLACK)
            return false;
        gone = number_clamp(gone + gap / closing, 0, 1);
    }
    return false;
}
