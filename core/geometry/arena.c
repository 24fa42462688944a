#include "core/geometry/arena.h"

#include "core/geometry/solid_index.h"

#define SLACK 1e-7
#define CREASE 1e-10 /* In cells of a heightfield. */
#define FIRST_CLEARANCE_REACH 3.0

enum { SHOT_SAMPLES_MAX = 1024, SHOT_HALVINGS = 24 };

/* It is exact, and has no comparison that could become a branch. */
static double span_offset(double low, double high, double place)
{
    const double over = place - high, under = place - low;
    return ((over + fabs(over)) + (under - fabs(under))) / 2;
}

static Vec outline_offset(Vec min, Vec max, Vec point)
{
    return (Vec){span_offset(min.x, max.x, point.x), 0, span_offset(min.z, max.z, point.z)};
}

Vec solid_offset(const Solid *solid, Vec point)
{
    return outline_offset(solid->min, solid->max, point);
}

/* The bounding test that comes before an exact one. */
static bool out_of_reach(const Solid *solid, Vec from, Vec way, double radius)
{
    const Vec offset = solid_offset(solid, from);
    return fabs(offset.x) > fabs(way.x) + radius + WALL_GAP ||
           fabs(offset.z) > fabs(way.z) + radius + WALL_GAP;
}

bool solid_covers(const Solid *solid, Vec point, double radius)
{
    const Vec offset = solid_offset(solid, point);
    const double squared = vec_dot(offset, offset);
    return squared == 0 || squared < radius * radius - SLACK * radius;
}

static Surface ramp_top(const Solid *solid, Vec share, Vec size)
{
    const bool along_x = solid->rises == RISE_PLUS_X || solid->rises == RISE_MINUS_X;
    const bool forward = solid->rises == RISE_PLUS_X || solid->rises == RISE_PLUS_Z;
    const double at = along_x ? share.x : share.z;
    const double slope = (forward ? size.y : -size.y) / (along_x ? size.x : size.z);
    return (Surface){solid->min.y + size.y * (forward ? at : 1 - at),
                     {along_x ? slope : 0, 0, along_x ? 0 : slope}};
}

/* The top in the cell that holds a place once that is moved by `bias`. */
static Surface cell_top(const Solid *solid, double across, double along, double bias, Vec size)
{
    const int64_t column = (int64_t)number_clamp(across + bias, 0, solid->columns - 2);
    const int64_t row = (int64_t)number_clamp(along + bias, 0, solid->rows - 2);
    const double *near = &solid->heights[row * solid->columns + column];
    const double *far = near + solid->columns;
    const double u = across - (double)column, v = along - (double)row;
    const double near_rise = near[1] - near[0], far_rise = far[1] - far[0];
    const double near_height = near[0] + near_rise * u, far_height = far[0] + far_rise * u;
    return (Surface){near_height + (far_height - near_height) * v,
                     {(near_rise + (far_rise - near_rise) * v) * (solid->columns - 1) / size.x, 0,
                      (far_height - near_height) * (solid->rows - 1) / size.z}};
}

/* On a crease between cells the slope is the mean of the two, so that no direction is special. */
static Surface heightfield_top(const Solid *solid, Vec share, Vec size)
{
    const double across = share.x * (solid->columns - 1), along = share.z * (solid->rows - 1);
    Surface top = cell_top(solid, across, along, CREASE, size);
    if ((int64_t)(across + CREASE) != (int64_t)(across - CREASE) ||
        (int64_t)(along + CREASE) != (int64_t)(along - CREASE))
        top.gradient =
            vec_lerp(top.gradient, cell_top(solid, across, along, -CREASE, size).gradient, 0.5);
    return top;
}

Surface solid_top(const Solid *solid, Vec point)
{
    if (solid->kind == SOLID_BOX)
        return (Surface){solid->max.y, {0, 0, 0}};
    const Vec size = vec_sub(solid->max, solid->min);
    const Vec within = {(point.x - solid->min.x) / size.x, 0, (point.z - solid->min.z) / size.z};
    const Vec share = {number_clamp(within.x, 0, 1), 0, number_clamp(within.z, 0, 1)};
    Surface top = solid->kind == SOLID_RAMP ? ramp_top(solid, share, size)
                                            : heightfield_top(solid, share, size);
    /* The very edge has the slope, whichever way its rounding lies. */
    if (fabs(share.x - within.x) * size.x > SLACK)
        top.gradient.x = 0;
    if (fabs(share.z - within.z) * size.z > SLACK)
        top.gradient.z = 0;
    return top;
}

/* Narrows [enter, leave] to the part of a way that lies between two planes. */
static bool clip(double from, double way, double low, double high, double *enter, double *leave)
{
    if (way == 0)
        return from > low + SLACK && from < high - SLACK;
    const double first = ((way > 0 ? low : high) - from) / way;
    const double last = ((way > 0 ? high : low) - from) / way;
    *enter = first > *enter ? first : *enter;
    *leave = last < *leave ? last : *leave;
    return *enter < *leave;
}

static bool clip_to_outline(const Solid *solid, Vec from, Vec way, double grow_x, double grow_z,
                            double *enter, double *leave)
{
    return clip(from.x, way.x, solid->min.x - grow_x, solid->max.x + grow_x, enter, leave) &&
           clip(from.z, way.z, solid->min.z - grow_z, solid->max.z + grow_z, enter, leave);
}

/* The outline, grown by the radius, is two rectangles and four circles. */
bool solid_entered(const Solid *solid, Vec from, Vec way, double radius, double *share)
{
    if (out_of_reach(solid, from, way, radius))
        return false;
    double first = INFINITY;
    for (int wide = 0; wide < 2; wide++) {
        double enter = 0, leave = 1;
        if (clip_to_outline(solid, from, way, wide ? radius : 2 * SLACK, wide ? 2 * SLACK : radius,
                            &enter, &leave) &&
            enter < first)
            first = enter;
    }
    /* The outline is convex, so a way that comes in by a side has met no corner before. */
    if (first <= 1) {
        const Vec side = solid_offset(solid, vec_add(from, vec_scale(way, first)));
        if (side.x * side.z == 0 && fabs(side.x + side.z) > radius - SLACK) {
            *share = first;
            return true;
        }
    }
    for (int corner = 0; corner < 4; corner++) {
        const Vec centre = {corner % 2 ? solid->max.x : solid->min.x, 0,
                            corner / 2 ? solid->max.z : solid->min.z};
        const double enter = circle_entry(from, way, centre, radius);
        first = enter < first ? enter : first;
    }
    *share = first;
    return first <= 1;
}

bool surface_too_steep(Surface surface, double max_slope)
{
    const double gradient = vec_level_length(surface.gradient);
    if (gradient == 0 || max_slope >= 90)
        return false;
    const Heading limit = heading_from_yaw(max_slope);
    return gradient * limit.z > limit.x + SLACK;
}

Surface terrain_ground(const Terrain *terrain, Vec point, double radius)
{
    Surface ground = {terrain->ground && point.y >= -SLACK ? 0 : -INFINITY, {0, 0, 0}};
    FOR_SOLIDS_NEAR (terrain, point, point, radius, solid) {
        if (!solid_covers(solid, point, radius))
            continue;
        const Surface top = solid_top(solid, point);
        if (top.height <= point.y + SLACK && top.height > ground.height)
            ground = top;
    }
    return ground;
}

bool solid_overlaps(const Solid *solid, Vec feet, double radius, double height)
{
    return solid->min.y < feet.y + height - SLACK && solid_covers(solid, feet, radius) &&
           solid_top(solid, feet).height > feet.y + SLACK;
}

bool terrain_fits(const Terrain *terrain, Vec feet, double radius, double height)
{
    FOR_SOLIDS_NEAR (terrain, feet, feet, radius, solid)
        if (solid_overlaps(solid, feet, radius, height))
            return false;
    return !terrain->ground || feet.y >= -SLACK;
}

bool terrain_is_open(const Terrain *terrain, Vec point)
{
    return terrain_fits(terrain, point, 0, 2 * SLACK);
}

Vec terrain_lift(const Terrain *terrain, Vec feet, double radius, double height)
{
    if (terrain->ground && feet.y < -SLACK)
        feet.y = 0;
    for (int32_t i = 0; i < terrain->solid_count; i++) {
        if (solid_overlaps(&terrain->solids[i], feet, radius, height)) {
            feet.y = solid_top(&terrain->solids[i], feet).height;
            i = -1;
        }
    }
    return feet;
}

double terrain_headroom(const Terrain *terrain, Vec point, double radius)
{
    double least = INFINITY;
    FOR_SOLIDS_NEAR (terrain, point, point, radius, solid) {
        const double room = solid->min.y - point.y;
        if (room > SLACK && room < least && solid_covers(solid, point, radius))
            least = room;
    }
    return least;
}

double terrain_clearance(const Terrain *terrain, Vec point)
{
    double least = INFINITY, reach = FIRST_CLEARANCE_REACH;
    while (terrain->solid_count) {
        FOR_SOLIDS_NEAR (terrain, point, point, reach, solid) {
            const Vec offset = solid_offset(solid, point);
            least = vec_dot(offset, offset) < least ? vec_dot(offset, offset) : least;
        }
        if (least <= reach * reach || !terrain->index)
            break;
        reach = least < INFINITY ? 2 * sqrt(least) : 4 * reach;
    }
    for (int32_t i = 0; i < terrain->water_count; i++) {
        const Vec offset = outline_offset(terrain->water[i].min, terrain->water[i].max, point);
        least = vec_dot(offset, offset) < least ? vec_dot(offset, offset) : least;
    }
    return sqrt(least);
}

double terrain_water(const Terrain *terrain, Vec point)
{
    double surface = -INFINITY;
    for (int32_t i = 0; i < terrain->water_count; i++) {
        const Water *water = &terrain->water[i];
        if (point.x >= water->min.x && point.x <= water->max.x && point.z >= water->min.z &&
            point.z <= water->max.z && point.y >= water->min.y && point.y <= water->max.y &&
            water->max.y > surface)
            surface = water->max.y;
    }
    return surface;
}

static bool shot_inside(const Solid *solid, Vec point)
{
    return point.y < solid_top(solid, point).height - SLACK;
}

/* A shot's radius counts only sideways, so that a shot may skim the ground that its owner stands
 * on. */
double solid_shot_entry(const Solid *solid, Vec from, Vec way, double radius)
{
    /* A shot that runs exactly along a seam, or along the floor under a wall, does not slip
     * through.
     */
    const double seam = radius > 2 * SLACK ? radius : 2 * SLACK;
    double enter = 0, leave = 1, level_entry = 0;
    if (out_of_reach(solid, from, way, radius) ||
        !clip_to_outline(solid, from, way, way.x == 0 ? seam : radius, way.z == 0 ? seam : radius,
                         &enter, &leave) ||
        !clip(from.y, way.y, solid->min.y - (way.y == 0 ? 2 * SLACK : 0), solid->max.y, &enter,
              &leave) ||
        !(solid_covers(solid, from, radius) ||
          solid_entered(solid, from, way, radius, &level_entry)))
        return INFINITY;
    enter = level_entry > enter ? level_entry : enter;
    /* Rounding may have put a shot that leaves a wall just inside it. */
    if (enter >= leave || (leave < 1 && leave * vec_length(way) < SLACK))
        return INFINITY;
    if (solid->kind == SOLID_BOX || shot_inside(solid, vec_add(from, vec_scale(way, enter))))
        return enter;

    const double metres = vec_level_length(way) * (leave - enter);
    const int samples = (int)number_clamp(metres * 20, 1, SHOT_SAMPLES_MAX);
    for (int i = 1; i <= samples; i++) {
        double outside = enter + (leave - enter) * (i - 1) / samples;
        double inside = enter + (leave - enter) * i / samples;
        if (!shot_inside(solid, vec_add(from, vec_scale(way, inside))))
            continue;
        for (int halvings = 0; halvings < SHOT_HALVINGS; halvings++) {
            const double middle = (outside + inside) / 2;
            *(shot_inside(solid, vec_add(from, vec_scale(way, middle))) ? &inside : &outside) =
                middle;
        }
        return outside;
    }
    return INFINITY;
}

bool terrain_stops_shot(const Terrain *terrain, Vec from, Vec to, double radius, double *share)
{
    double first = INFINITY;
    if (terrain->ground && to.y < -SLACK)
        first = from.y > 0 ? from.y / (from.y - to.y) : 0;
    FOR_SOLIDS_NEAR (terrain, from, to, radius, solid) {
        const double entry = solid_shot_entry(solid, from, vec_sub(to, from), radius);
        first = entry < first ? entry : first;
    }
    if (first <= 1)
        *share = first;
    return first <= 1;
}
