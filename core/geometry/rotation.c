#include "core/geometry/rotation.h"

Rotation rotation_then(Rotation first, Rotation second)
{
    const Rotation a = second, b = first;
    return (Rotation){a.w * b.x + a.x * b.w + (a.y * b.z - a.z * b.y),
                      a.w * b.y + a.y * b.w + (a.z * b.x - a.x * b.z),
                      a.w * b.z + a.z * b.w + (a.x * b.y - a.y * b.x),
                      a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

Rotation rotation_about(Vec axis, double degrees)
{
    const Heading half = heading_from_yaw(degrees / 2);
    return (Rotation){axis.x * half.x, axis.y * half.x, axis.z * half.x, half.z};
}

/* Each of the two ways to halve the angle is exact where the other is 0 over 0. */
Rotation rotation_of_heading(Heading heading)
{
    const Vec half =
        heading.z >= 0 ? (Vec){heading.x, 0, 1 + heading.z} : (Vec){1 - heading.z, 0, heading.x};
    const double length = vec_level_length(half);
    return (Rotation){0, half.x / length, 0, half.z / length};
}

Rotation rotation_of_angles(Vec angles)
{
    const Rotation tilt = rotation_then(rotation_about((Vec){0, 0, 1}, angles.z),
                                        rotation_about((Vec){1, 0, 0}, angles.x));
    return rotation_then(tilt, rotation_about((Vec){0, 1, 0}, angles.y));
}

Swing rotation_swing(Rotation from, Rotation to)
{
    const Rotation turn = rotation_then(rotation_inverse(from), to);
    const Vec axis = {turn.x, turn.y, turn.z};
    const double sine = vec_length(axis);
    if (sine == 0)
        return (Swing){{0, 0, 0}, 0};
    return (Swing){vec_scale(axis, (turn.w < 0 ? -1 : 1) / sine),
                   2 * heading_yaw((Heading){sine, fabs(turn.w)})};
}
