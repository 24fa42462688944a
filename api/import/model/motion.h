/* Parts an animation into the motion of the actor, and the pose in the actor's frame. */
#pragma once

#include "api/import/model/model.h"

typedef struct ClipMotion {
    const Model *model;
    const ModelClip *clip;
    JointChain root;
    JointPose start; /* The root's, as the clip starts. */
    double home[3];  /* Where the root's motion starts from, in the actor's frame. */
} ClipMotion;

ClipMotion motion_of(const Model *model, const ModelClip *clip);

/* A PoseAt for a ClipMotion: where the root motion has taken the actor. */
JointPose motion_root_at(const void *context, double seconds);

/* Bakes a node into the clip that clip_add made of `animation`. */
void motion_bake(const ImportSource *source, const ClipMotion *motion, int node,
                 const ClipSource *animation, json_t *clip);
