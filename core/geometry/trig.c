#include "core/geometry/vec.h"

#include <stdbool.h>
#include <stdint.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

/* The angle is first brought within 45 degrees of an axis. That keeps the series short, and makes
 * right angles and mirror images exact. */
Heading heading_from_yaw(double yaw)
{
    const int64_t quarters = (int64_t)(fabs(yaw) / 90 + 0.5);
    const double angle = (fabs(yaw) - (double)quarters * 90) * RADIANS_PER_DEGREE;
    double sine = 1, cosine = 1;
    for (int power = 16; power > 0 && angle != 0; power -= 2) {
        sine = 1 - sine * angle * angle / (power * (power + 1));
        cosine = 1 - cosine * angle * angle / (power * (power - 1));
    }
    sine *= angle;
    const Heading turned[] = {{sine, cosine}, {cosine, -sine}, {-sine, -cosine}, {-cosine, sine}};
    const Heading heading = turned[quarters % 4];
    return (Heading){yaw < 0 ? -heading.x : heading.x, heading.z};
}

/* For a tangent from 0 to 1. Halving the angle twice makes the series converge fast. */
static double arc_tangent(double tangent)
{
    for (int halvings = 0; halvings < 2; halvings++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int power = 21; power > 0; power -= 2)
        sum = 1.0 / power - sum * tangent * tangent;
    return 4 * tangent * sum / RADIANS_PER_DEGREE;
}

double heading_yaw(Heading heading)
{
    const double side = fabs(heading.x), ahead = fabs(heading.z);
    double yaw = side == 0      ? 0
                 : side < ahead ? arc_tangent(side / ahead)
                                : 90 - arc_tangent(ahead / side);
    if (heading.z < 0)
        yaw = 180 - yaw;
    return heading.x < 0 && yaw < 180 - 1e-9 ? -yaw : yaw;
}

bool heading_opposes(Heading a, Heading b)
{
    const Vec local = vec_to_local(vec_along(b, 1), a);
    return local.z < 0 && fabs(local.x) < 1e-6;
}

Heading heading_toward(Heading from, Heading to, double max_angle)
{
    if (max_angle >= 180)
        return to;
    const Heading limit = heading_from_yaw(max_angle > 0 ? max_angle : 0);
    const Vec wanted = vec_to_local(vec_along(to, 1), from);
    if (wanted.z >= limit.z)
        return to;
    const bool left = wanted.x < 0;
    return heading_turned(from, (Heading){left ? -limit.x : limit.x, limit.z});
}
