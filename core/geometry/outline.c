#include "core/geometry/outline.h"

#include "core/base/number.h"

typedef struct Edge {
    Vec from, to;
} Edge;

static double least(double a, double b)
{
    return a < b ? a : b;
}

static Vec nearest_on_round(const Outline *outline, Vec local)
{
    const double length = vec_level_length(local);
    if (length <= TOUCH)
        return (Vec){0, 0, outline->inner};
    if (local.z >= outline->edge.z * length)
        return vec_scale(local, number_clamp(length, outline->inner, outline->radius) / length);
    const Heading edge = {local.x < 0 ? -outline->edge.x : outline->edge.x, outline->edge.z};
    return vec_along(edge, number_clamp(local.x * edge.x + local.z * edge.z, 0, outline->radius));
}

static Vec placed(const Outline *outline, Vec local)
{
    return vec_add(outline->centre, vec_to_world(local, outline->facing));
}

Vec outline_nearest(const Outline *outline, Vec point)
{
    Vec local = vec_to_local(vec_sub(point, outline->centre), outline->facing);
    if (outline->round)
        return placed(outline, nearest_on_round(outline, local));
    local.x = number_clamp(local.x, -outline->half_width, outline->half_width);
    local.z = number_clamp(local.z, -outline->half_depth, outline->half_depth);
    return placed(outline, local);
}

static double gap_to_point(const Outline *outline, Vec point)
{
    return vec_level_length(vec_sub(outline_nearest(outline, point), point));
}

static int straight_edges(const Outline *outline, Edge edges[4])
{
    if (outline->round) {
        const Vec right = vec_along(outline->edge, outline->radius);
        const Vec start = vec_along(outline->edge, outline->inner);
        edges[0] = (Edge){placed(outline, start), placed(outline, right)};
        edges[1] = (Edge){edges[0].from, placed(outline, (Vec){-right.x, 0, right.z})};
        return 2;
    }
    const double x = outline->half_width, z = outline->half_depth;
    const Vec corners[] = {{x, 0, z}, {-x, 0, z}, {-x, 0, -z}, {x, 0, -z}};
    for (int i = 0; i < 4; i++)
        edges[i] = (Edge){placed(outline, corners[i]), placed(outline, corners[(i + 1) % 4])};
    return 4;
}

static double side_of(Edge edge, Vec point)
{
    return (edge.to.x - edge.from.x) * (point.z - edge.from.z) -
           (edge.to.z - edge.from.z) * (point.x - edge.from.x);
}

static bool edges_cross(Edge a, Edge b)
{
    return side_of(a, b.from) * side_of(a, b.to) < 0 && side_of(b, a.from) * side_of(b, a.to) < 0;
}

/* An edge comes nearest to an arc where it is nearest to the centre, or where it meets the circle.
 */
static double gap_to_arc(const Outline *round, Edge edge)
{
    const Vec along = vec_sub(edge.to, edge.from);
    const double length = vec_level_length(along);
    if (length <= TOUCH)
        return INFINITY;
    const Vec centre =
        vec_to_local(vec_sub(round->centre, edge.from), heading_of(along, round->facing));
    const double chord = round->radius * round->radius - centre.x * centre.x;
    double gap = INFINITY;
    for (int side = -1; side <= 1; side++) {
        const double at = centre.z + side * sqrt(chord > 0 ? chord : 0);
        const Vec point = vec_lerp(edge.from, edge.to, number_clamp(at / length, 0, 1));
        gap = least(gap, gap_to_point(round, point));
    }
    return gap;
}

static double gap_from_edges(const Outline *a, const Outline *b)
{
    Edge own[4], others[4];
    const int own_count = straight_edges(a, own), other_count = straight_edges(b, others);
    double gap = INFINITY;
    for (int i = 0; i < own_count; i++) {
        gap = least(gap, least(gap_to_point(b, own[i].from), gap_to_point(b, own[i].to)));
        if (b->round)
            gap = least(gap, gap_to_arc(b, own[i]));
        for (int j = 0; j < other_count; j++)
            if (edges_cross(own[i], others[j]))
                return 0;
    }
    return gap;
}

/* Two arcs can overlap with no straight edge involved: where their circles meet. */
static double gap_between_arcs(const Outline *a, const Outline *b)
{
    const Vec between = vec_sub(b->centre, a->centre);
    const double apart = vec_level_length(between);
    if (apart <= TOUCH)
        return INFINITY;
    const double radii[] = {b->radius, b->inner};
    double gap = INFINITY;
    for (int i = 0; i < 4; i++) {
        const double own = a->radius * a->radius, other = radii[i / 2] * radii[i / 2];
        const double ahead =
            number_clamp((apart * apart + own - other) / (2 * apart), -a->radius, a->radius);
        const Vec local = {(i % 2 ? -1 : 1) * sqrt(own - ahead * ahead), 0, ahead};
        const Vec point = vec_add(a->centre, vec_to_world(local, heading_of(between, a->facing)));
        gap = least(gap, gap_to_point(b, outline_nearest(a, point)));
    }
    return gap;
}

static bool is_point(const Outline *outline)
{
    return !outline->round && outline->half_width == 0 && outline->half_depth == 0;
}

double outline_gap(const Outline *a, const Outline *b)
{
    if (is_point(b))
        return gap_to_point(a, b->centre);
    if (is_point(a))
        return gap_to_point(b, a->centre);
    const double gap = least(gap_from_edges(a, b), gap_from_edges(b, a));
    if (!a->round || !b->round)
        return gap;
    return least(gap, least(gap_between_arcs(a, b), gap_between_arcs(b, a)));
}
