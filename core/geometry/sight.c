/* A shape is in view if a line reaches any point of a grid that is laid over it. */
#include "core/geometry/sight.h"

#include "core/base/number.h"

/* A line stops this short of both its ends, so that a surface does not hide what lies on it. */
#define SKIN 1e-3

enum { EYES = 3, GRID_ROWS = 9, GRID_COLUMNS = 5 };

static bool holds(const Solid *solid, Vec point)
{
    return point.x > solid->min.x + SKIN / 2 && point.x < solid->max.x - SKIN / 2 &&
           point.z > solid->min.z + SKIN / 2 && point.z < solid->max.z - SKIN / 2 &&
           point.y > solid->min.y - SKIN / 2 && point.y < solid_top(solid, point).height - SKIN / 2;
}

/* A point on a solid's underside is buried only if there is no air beneath it. */
static bool buries(const Terrain *terrain, const Solid *solid, Vec point)
{
    return holds(solid, point) && (point.y > solid->min.y + SKIN / 2 ||
                                   terrain_ground(terrain, point, 0).height > point.y - SKIN);
}

static bool sees(const Terrain *terrain, const Viewpoint *from, double rise, Vec point)
{
    const Vec eye = vec_add(from->foot, (Vec){0, rise, 0});
    const double length = vec_length(vec_sub(point, eye));
    if (length <= 2 * SKIN)
        return true;
    const Vec start = vec_lerp(eye, point, SKIN / length);
    const Vec way = vec_scale(vec_sub(point, eye), 1 - 2 * SKIN / length);
    for (const Solid *solid = terrain->solids; solid < terrain->solids + terrain->solid_count;
         solid++)
        if (solid_shot_entry(solid, start, way, 0) <= 1 && !buries(terrain, solid, from->foot))
            return false;
    return true;
}

Viewpoint viewpoint_standing(const Terrain *terrain, Vec point, double height)
{
    const double ground = terrain_ground(terrain, vec_add(point, (Vec){0, SKIN, 0}), 0).height;
    const double rise = ground + height - point.y;
    if (rise <= SKIN)
        return (Viewpoint){point, 0};
    /* The underside of a solid that stands on the ground is no roof. */
    const Vec under = {point.x, point.y > ground + 2 * SKIN ? point.y - SKIN : point.y + SKIN,
                       point.z};
    const double room = under.y + terrain_headroom(terrain, under, 0) - point.y - SKIN;
    return (Viewpoint){point, room > 0 ? number_clamp(rise, 0, room) : 0};
}

static bool any_eye_sees(const Terrain *terrain, const Viewpoint *from, Vec point)
{
    for (int eye = from->height > 0 ? EYES - 1 : 0; eye >= 0; eye--)
        if (sees(terrain, from, from->height * eye / (EYES - 1), point))
            return true;
    return false;
}

bool shape_in_view(const Terrain *terrain, const Viewpoint *from, const Shape *shape,
                   const Pose *pose)
{
    const Vec middle = vec_add(from->foot, (Vec){0, from->height / 2, 0});
    if (any_eye_sees(terrain, from, shape_nearest(shape, pose, middle)))
        return true;

    const Vec centre = shape_centre(shape, pose);
    const Heading ahead = heading_between(from->foot, centre, pose->facing);
    const double half_width = shape->reach - vec_level_length(shape->offset);
    const double half_height = number_clamp(shape->half.y + shape->rounding, 0, NUMBER_MAX);
    for (int row = GRID_ROWS - 1; row >= 0; row--) {
        for (int column = 0; column < GRID_COLUMNS; column++) {
            const Vec local = {half_width * (2.0 * column / (GRID_COLUMNS - 1) - 1),
                               half_height * (2.0 * row / (GRID_ROWS - 1) - 1), 0};
            const Vec point = vec_add(centre, vec_to_world(local, ahead));
            if (any_eye_sees(terrain, from, shape_nearest(shape, pose, point)))
                return true;
        }
    }
    return false;
}

bool view_is_clear(const Terrain *terrain, Vec eye, Vec place, double reach)
{
    const Vec low = {eye.x < place.x - reach ? eye.x : place.x - reach, 0,
                     eye.z < place.z - reach ? eye.z : place.z - reach};
    const Vec high = {eye.x > place.x + reach ? eye.x : place.x + reach, 0,
                      eye.z > place.z + reach ? eye.z : place.z + reach};
    for (const Solid *solid = terrain->solids; solid < terrain->solids + terrain->solid_count;
         solid++)
        if (solid->min.x <= high.x + SKIN && solid->max.x >= low.x - SKIN &&
            solid->min.z <= high.z + SKIN && solid->max.z >= low.z - SKIN)
            return false;
    return true;
}
