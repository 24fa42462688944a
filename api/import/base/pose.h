/* Where a joint is and how it is turned. */
#pragma once

/* A pose in Spar's axes, which are also Unity's. */
typedef struct JointPose {
    double position[3];
    double rotation[4]; /* A quaternion: x, y, z, w. */
} JointPose;

#define POSE_AT_ORIGIN ((JointPose){{0, 0, 0}, {0, 0, 0, 1}})

/* Poses something at a time from 0 to its clip's end. */
typedef JointPose PoseAt(const void *context, double seconds);

/* Gives the pose a quaternion of length 1. */
JointPose pose_normalised(JointPose pose);

/* Where `inner` is, if it is given relative to `outer`. */
JointPose pose_within(JointPose outer, JointPose inner);
JointPose pose_inverse(JointPose pose);

/* Turns the pose to the right, about the vertical through the origin. */
JointPose pose_turned(JointPose pose, double degrees);

/* Swaps right and left. */
JointPose pose_mirrored(JointPose pose);

/* Moves in a straight line and turns evenly the short way, as a fight does between two keys. */
JointPose pose_between(const JointPose *from, const JointPose *to, double share);

/* The distance between two poses in metres, and the angle between them in radians. */
double pose_distance(const JointPose *a, const JointPose *b);
double pose_angle(const JointPose *a, const JointPose *b);

/* How many degrees the rotation `now` has turned about the vertical since `start`, counted on from
 * `before`. A body that is upside down, as in a roll, faces no way in particular, and keeps the yaw
 * that it had. */
double pose_yaw_since(const double *start, const double *now, double before);
