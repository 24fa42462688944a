#include "api/import/model/motion.h"

#include "api/import/base/bake.h"

typedef struct BoneMotion {
    const ClipMotion *motion;
    JointChain chain;
    double fps;
    const json_t *yaws; /* The clip's root_yaw, or null. */
} BoneMotion;

static JointPose scene_pose(const ClipMotion *motion, const JointChain *chain, double seconds)
{
    return joint_pose(chain, motion->clip->from + seconds);
}

/* Hips twist and bob in a clip that goes nowhere, so only their travel and their leaps count. */
JointPose motion_root_at(const void *context, double seconds)
{
    const ClipMotion *motion = context;
    const double bob_height = motion->model->root.bob_height;
    const JointPose pose = scene_pose(motion, &motion->root, seconds);
    if (isnan(bob_height))
        return pose;
    const double leap = fmax(0, pose.position[1] - bob_height);
    return (JointPose){{pose.position[0], leap, pose.position[2]}, {0, 0, 0, 1}};
}

ClipMotion motion_of(const Model *model, const ModelClip *clip)
{
    ClipMotion motion = {model, clip,
                         .root = joint_chain(model, model->root.node, clip->animation)};
    const JointChain at_rest = joint_chain(model, model->root.node, NULL);
    const JointPose rest = joint_pose(&at_rest, 0);
    for (int axis = 0; axis < 3; axis++)
        motion.home[axis] = axis == 1 && !isnan(model->root.bob_height) ? 0 : rest.position[axis];
    motion.start = motion_root_at(&motion, 0);
    return motion;
}

/* The viewer holds a model in place in the same way, in web/src/stage/rig.ts. */
static JointPose bone_at(const void *context, double seconds)
{
    const BoneMotion *bone = context;
    const ClipMotion *motion = bone->motion;
    const JointPose root = motion_root_at(motion, seconds);
    const double before =
        json_number_value(json_array_get(bone->yaws, (size_t)(seconds * bone->fps)));
    JointPose pose = scene_pose(motion, &bone->chain, seconds);
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] -= root.position[axis];
    if (bone->yaws)
        pose = pose_turned(pose, -pose_yaw_since(motion->start.rotation, root.rotation, before));
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] += motion->home[axis];
    return pose;
}

static double key_after(const void *context, double seconds)
{
    const BoneMotion *bone = context;
    const double from = bone->motion->clip->from;
    return fmin(joint_key_after(&bone->chain, from + seconds),
                joint_key_after(&bone->motion->root, from + seconds)) -
           from;
}

void motion_bake(const ImportSource *source, const ClipMotion *motion, int node,
                 const ClipSource *animation, json_t *clip)
{
    const BoneMotion bone = {motion, joint_chain(motion->model, node, motion->clip->animation),
                             animation->fps, json_object_get(clip, "root_yaw")};
    clip_add_bone(source, clip, animation,
                  &(BoneSource){motion->model->nodes[node].name, bone_at, key_after, &bone});
}
