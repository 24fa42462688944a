/* A shape is in view if a line reaches any point of a grid that is laid over it. */
#include "core/geometry/sight.h"

#include "core/geometry/solid_index.h"

/* A line stops this short of both its ends, so that a surface does not hide what lies on it. */
#define SKIN 1e-3
#define ROUNDING 1e-9

enum { EYES = 3, GRID_ROWS = 9, GRID_COLUMNS = 5, SCREENS_MAX = 4 };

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
    FOR_SOLIDS_NEAR (terrain, eye, point, 0, solid)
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

/* Boxes near a shape that reach from below it and the eyes to above them all. A line that goes
 * through one, seen from above, is stopped at every height, and is cheap to find. */
typedef struct Screens {
    const Solid *boxes[SCREENS_MAX];
    int32_t count;
} Screens;

static Screens find_screens(const Terrain *terrain, const Viewpoint *from, Vec centre,
                            double half_width, double half_height)
{
    const double lowest = fmin(from->foot.y, centre.y - half_height) + ROUNDING;
    const double highest = fmax(from->foot.y + from->height, centre.y + half_height) + SKIN;
    Screens screens = {0};
    FOR_SOLIDS_NEAR (terrain, from->foot, centre, half_width, box)
        if (screens.count < SCREENS_MAX && box->kind == SOLID_BOX && box->min.y <= lowest &&
            box->max.y > highest && !holds(box, from->foot))
            screens.boxes[screens.count++] = box;
    return screens;
}

/* A box's shadow is convex, so one that hides the corners of a square hides all within them. */
static bool hides_square(const Solid *box, Vec foot, Vec centre, double half)
{
    for (int corner = 0; corner < 4; corner++)
        if (!solid_crossed(
                box, foot,
                vec_add(centre, (Vec){corner % 2 ? half : -half, 0, corner / 2 ? half : -half})))
            return false;
    return true;
}

static bool point_in_view(const Terrain *terrain, const Screens *screens, const Viewpoint *from,
                          Vec point)
{
    for (int32_t i = 0; i < screens->count; i++)
        if (solid_crossed(screens->boxes[i], from->foot, point))
            return false;
    return any_eye_sees(terrain, from, point);
}

bool shape_in_view(const Terrain *terrain, const Viewpoint *from, const Shape *shape,
                   const Pose *pose)
{
    const Vec centre = shape_centre(shape, pose);
    const double half_width = shape->reach - vec_level_length(shape->offset);
    const double half_height = number_clamp(shape->half.y + shape->rounding, 0, NUMBER_MAX);
    const Screens screens = find_screens(terrain, from, centre, half_width, half_height);
    for (int32_t i = 0; i < screens.count; i++)
        if (hides_square(screens.boxes[i], from->foot, centre, half_width))
            return false;
    const Vec middle = vec_add(from->foot, (Vec){0, from->height / 2, 0});
    if (point_in_view(terrain, &screens, from, shape_nearest(shape, pose, middle)))
        return true;

    const Heading ahead = heading_between(from->foot, centre, pose->facing);
    /* The middle row is the widest, and so comes first. */
    for (int i = 0; i < GRID_ROWS; i++) {
        const int row = (GRID_ROWS / 2 + i) % GRID_ROWS;
        for (int column = 0; column < GRID_COLUMNS; column++) {
            const Vec local = {half_width * (2.0 * column / (GRID_COLUMNS - 1) - 1),
                               half_height * (2.0 * row / (GRID_ROWS - 1) - 1), 0};
            const Vec point = vec_add(centre, vec_to_world(local, ahead));
            if (point_in_view(terrain, &screens, from, shape_nearest(shape, pose, point)))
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
    FOR_SOLIDS_NEAR (terrain, low, high, SKIN, solid)
        if (solid->min.x <= high.x + SKIN && solid->max.x >= low.x - SKIN &&
            solid->min.z <= high.z + SKIN && solid->max.z >= low.z - SKIN)
            return false;
    return true;
}
