/* Parts an animation into the motion of the actor, and the pose in the actor's frame. */
#pragma once

#include "api/import/model/model.h"

typedef struct ClipMotion {
    const Model *model;
    const ModelClip *clip;
    RootSettings settings;
    double scale;
    JointChain root;
    JointChain torso[HUMAN_TORSO_COUNT];
    bool follows_torso; /* The root is a humanoid's hips, and turns as its whole torso does. */
    double facing;      /* The yaw in the scene that is the actor's forward. */
    double origin[3];   /* Where the root is while it has moved the actor nowhere. */
    double home[3];     /* Where that is in the actor's frame. */
    JointPose first;    /* The root's pose as the clip starts. */
} ClipMotion;

ClipMotion motion_of(const Model *model, const ModelClip *clip, double scale);

/* A PoseAt for a ClipMotion: where the root motion has taken the actor. */
JointPose motion_root_at(const void *context, double seconds);

/* Bakes a node into the clip that clip_add made of `animation`. */
void motion_bake(const ImportSource *source, const ClipMotion *motion, int node,
                 const ClipSource *animation, json_t *clip);

/* How a humanoid's torso is turned: up is from the hips to the shoulders, and right is across both.
 */
JointPose humanoid_orientation(const JointChain torso[HUMAN_TORSO_COUNT], double seconds);

/* The humanoid's bone that is the node or the nearest above it, or null. */
const HumanBone *humanoid_bone_above(const Model *model, int node);

/* The bone's pose in a mirrored clip, given its twin's in the clip as it was made. */
JointPose humanoid_mirror(const HumanBone *bone, JointPose twin);
