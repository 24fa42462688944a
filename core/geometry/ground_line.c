#include "core/geometry/ground_line.h"

#include "core/base/number.h"

#define STRIDE 0.1

/* A hull meets a ledge a radius early, so beside a slope a step is that much higher. */
static bool leads_on(const GroundLine *line, Surface last, Surface next)
{
    const double slope = fmax(vec_level_length(last.gradient), vec_level_length(next.gradient));
    const double reach = line->hull.step_height + (line->stride + line->hull.radius) * slope;
    return fabs(next.height - last.height) <= reach + TOUCH &&
           !surface_too_steep(next, line->hull.max_slope);
}

/* Gives the highest ground at `distance` that leads on from the ground a stride before. */
static Surface next_surface(const GroundLine *line, Surface last, double distance)
{
    const Terrain *terrain = line->terrain;
    const Vec point = vec_add(line->from, vec_along(line->heading, distance));
    Surface best = {0};
    bool found = terrain->ground && leads_on(line, last, best);
    for (const Solid *solid = terrain->solids; solid < terrain->solids + terrain->solid_count;
         solid++) {
        if (!solid_covers(solid, point, line->hull.radius))
            continue;
        const Surface top = solid_top(solid, point);
        if (leads_on(line, last, top) && (!found || top.height > best.height)) {
            best = top;
            found = true;
        }
    }
    return found ? best : (Surface){.height = last.height};
}

void ground_line_trace(GroundLine *line, const Terrain *terrain, const Hull *hull, Vec from,
                       Heading heading, double length)
{
    line->terrain = terrain;
    line->hull = *hull;
    line->from = from;
    line->heading = heading;
    line->stride = fmax(STRIDE, length / GROUND_STRIDES_MAX);
    line->strides = (int32_t)number_clamp(length / line->stride, 0, GROUND_STRIDES_MAX);
    line->surfaces[0] = next_surface(line, (Surface){.height = from.y}, 0);
    for (int32_t i = 1; i <= line->strides; i++)
        line->surfaces[i] = next_surface(line, line->surfaces[i - 1], i * line->stride);
}

double ground_line_height(const GroundLine *line, double distance)
{
    const int32_t before = (int32_t)number_clamp(distance / line->stride, 0, line->strides);
    return next_surface(line, line->surfaces[before], distance).height;
}
