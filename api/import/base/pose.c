#include "api/import/base/pose.h"

#include <math.h>

static const double DEGREES_PER_RADIAN = 57.29577951308232;

static double dot(const double *p, const double *q)
{
    return p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3];
}

JointPose pose_normalised(JointPose pose)
{
    const double length = sqrt(dot(pose.rotation, pose.rotation));
    for (int i = 0; length > 0 && i < 4; i++)
        pose.rotation[i] /= length;
    return pose;
}

JointPose pose_within(JointPose outer, JointPose inner)
{
    const double *p = outer.rotation, *q = inner.rotation, *v = inner.position;
    double twice_cross[3];
    for (int i = 0; i < 3; i++)
        twice_cross[i] = 2 * (p[(i + 1) % 3] * v[(i + 2) % 3] - p[(i + 2) % 3] * v[(i + 1) % 3]);
    JointPose pose = {.rotation[3] = 2 * p[3] * q[3] - dot(p, q)};
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        pose.position[i] = outer.position[i] + v[i] + p[3] * twice_cross[i] +
                           p[j] * twice_cross[k] - p[k] * twice_cross[j];
        pose.rotation[i] = p[3] * q[i] + q[3] * p[i] + p[j] * q[k] - p[k] * q[j];
    }
    return pose;
}

JointPose pose_inverse(JointPose pose)
{
    const double *p = pose.position, *q = pose.rotation;
    return pose_within((JointPose){.rotation = {-q[0], -q[1], -q[2], q[3]}},
                       (JointPose){{-p[0], -p[1], -p[2]}, {0, 0, 0, 1}});
}

JointPose pose_turned(JointPose pose, double degrees)
{
    const double half = degrees / DEGREES_PER_RADIAN / 2;
    return pose_within((JointPose){.rotation = {0, sin(half), 0, cos(half)}}, pose);
}

JointPose pose_mirrored(JointPose pose)
{
    const double *p = pose.position, *q = pose.rotation;
    return (JointPose){{-p[0], p[1], p[2]}, {q[0], -q[1], -q[2], q[3]}};
}

double pose_distance(const JointPose *a, const JointPose *b)
{
    const double *p = a->position, *q = b->position;
    return hypot(hypot(p[0] - q[0], p[1] - q[1]), p[2] - q[2]);
}

double pose_angle(const JointPose *a, const JointPose *b)
{
    return 2 * acos(fmin(1, fabs(dot(a->rotation, b->rotation))));
}

JointPose pose_between(const JointPose *from, const JointPose *to, double share)
{
    const double half = pose_angle(from, to) / 2;
    const double sign = dot(from->rotation, to->rotation) < 0 ? -1 : 1;
    const double first = half > 0 ? sin((1 - share) * half) : 1, second = sign * sin(share * half);
    JointPose pose;
    for (int i = 0; i < 3; i++)
        pose.position[i] = from->position[i] + (to->position[i] - from->position[i]) * share;
    for (int i = 0; i < 4; i++)
        pose.rotation[i] = first * from->rotation[i] + second * to->rotation[i];
    return pose_normalised(pose);
}

double pose_yaw_since(const double *start, const double *now, double before)
{
    const double w = dot(start, now);
    const double y = now[1] * start[3] - now[3] * start[1] + now[0] * start[2] - now[2] * start[0];
    if (w * w + y * y < 0.5)
        return before;
    return before + remainder(2 * atan2(y, w) * DEGREES_PER_RADIAN - before, 360);
}
