#include "api/import/model/motion.h"

#include "api/import/base/bake.h"

#include <string.h>

typedef struct BoneMotion {
    const ClipMotion *motion;
    JointChain chain;
    /* In a mirrored clip: the humanoid's bone that carries this one, its chain and its twin's. */
    const HumanBone *carrier;
    JointChain carrier_chain, twin_chain;
    double fps;
    const json_t *yaws; /* The clip's root_yaw, or null. */
} BoneMotion;

static JointPose faced_and_scaled(const ClipMotion *motion, JointPose pose)
{
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] *= motion->scale;
    return pose_turned(pose, -motion->facing);
}

static JointPose root_at(const ClipMotion *motion, double seconds)
{
    const double time = motion->clip->from + seconds;
    JointPose pose = joint_pose(&motion->root, time);
    if (motion->follows_torso)
        memcpy(pose.rotation, humanoid_orientation(motion->torso, time).rotation,
               sizeof pose.rotation);
    return faced_and_scaled(motion, motion->settings.mirrored ? pose_mirrored(pose) : pose);
}

/* Hips bob in a clip that goes nowhere, so of their height only a leap counts. */
JointPose motion_root_at(const void *context, double seconds)
{
    const ClipMotion *motion = context;
    const RootSettings *settings = &motion->settings;
    const double bob_height = motion->model->root.bob_height * motion->scale;
    JointPose pose = root_at(motion, seconds);
    double *place = pose.position;
    place[1] = settings->height_in_pose ? 0
               : isnan(bob_height)      ? place[1] - motion->origin[1]
                                        : fmax(0, place[1] - bob_height);
    for (int axis = 0; axis < 3; axis += 2)
        place[axis] = (settings->ground_in_pose ? motion->first.position[axis] : place[axis]) -
                      motion->origin[axis];
    if (settings->turn_in_pose)
        memcpy(pose.rotation, POSE_AT_ORIGIN.rotation, sizeof pose.rotation);
    return pose;
}

/* The viewer keeps a glTF model's root where it is at rest. Hips twist in any clip, so their turn
 * stays in the pose. */
static void settle_as_viewer(ClipMotion *motion)
{
    const bool hips = !isnan(motion->model->root.bob_height);
    const JointPose rest =
        faced_and_scaled(motion, joint_at_rest(motion->model, motion->model->root.node));
    motion->settings.turn_in_pose = hips;
    for (int axis = 0; axis < 3; axis++)
        motion->home[axis] = axis == 1 && hips ? 0 : rest.position[axis];
}

static void settle_as_unity(ClipMotion *motion)
{
    const Model *model = motion->model;
    const RootSettings *settings = &motion->settings;
    motion->follows_torso = model->humanoid && !isnan(model->root.bob_height);
    for (int i = 0; motion->follows_torso && i < HUMAN_TORSO_COUNT; i++)
        motion->torso[i] = joint_chain(model, model->humanoid->limbs[i], motion->clip->animation);
    const JointPose rest =
        motion->follows_torso ? POSE_AT_ORIGIN : joint_at_rest(model, model->root.node);
    if (!settings->original_facing)
        motion->facing = pose_yaw_since((settings->mirrored ? pose_mirrored(rest) : rest).rotation,
                                        root_at(motion, 0).rotation, 0);
    motion->first = root_at(motion, 0);
    for (int axis = 0; axis < 3; axis++)
        motion->origin[axis] =
            axis == 1 || settings->original_place ? motion->first.position[axis] : 0;
}

ClipMotion motion_of(const Model *model, const ModelClip *clip, double scale)
{
    ClipMotion motion = {model, clip, clip->settings ? *clip->settings : (RootSettings){0}, scale,
                         .root = joint_chain(model, model->root.node, clip->animation)};
    (clip->settings ? settle_as_unity : settle_as_viewer)(&motion);
    motion.first = root_at(&motion, 0);
    return motion;
}

static JointPose bone_in_scene(const BoneMotion *bone, double time)
{
    const JointPose pose = joint_pose(&bone->chain, time);
    if (!bone->carrier)
        return bone->motion->settings.mirrored ? pose_mirrored(pose) : pose;
    const JointPose grip = pose_within(pose_inverse(joint_pose(&bone->carrier_chain, time)), pose);
    return pose_within(humanoid_mirror(bone->carrier, joint_pose(&bone->twin_chain, time)), grip);
}

/* The viewer holds a model in place in the same way, in web/src/stage/rig.ts. */
static JointPose bone_in_actor(const void *context, double seconds)
{
    const BoneMotion *bone = context;
    const ClipMotion *motion = bone->motion;
    const JointPose root = motion_root_at(motion, seconds);
    const double before =
        json_number_value(json_array_get(bone->yaws, (size_t)(seconds * bone->fps)));
    JointPose pose = faced_and_scaled(motion, bone_in_scene(bone, motion->clip->from + seconds));
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] -= root.position[axis];
    if (bone->yaws)
        pose = pose_turned(pose, -pose_yaw_since(motion->first.rotation, root.rotation, before));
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
    const Model *model = motion->model;
    const ModelAnimation *keys = motion->clip->animation;
    const char *name = model->nodes[node].name;
    BoneMotion bone = {motion, joint_chain(model, node, keys), .fps = animation->fps,
                       .yaws = json_object_get(clip, "root_yaw")};
    if (motion->settings.mirrored && !(model->humanoid && model->humanoid->bone_count > 0)) {
        import_warn(source, animation->line,
                    "\"%s\": the bone \"%s\" is left out: the clip is mirrored, and the avatar's "
                    "bones and T-pose are missing; configure the avatar in Unity, and apply it",
                    animation->name, name);
        return;
    }
    if (motion->settings.mirrored && (bone.carrier = humanoid_bone_above(model, node))) {
        bone.carrier_chain = joint_chain(model, bone.carrier->node, keys);
        bone.twin_chain = joint_chain(model, bone.carrier->twin, keys);
    }
    clip_add_bone(source, clip, animation, &(BoneSource){name, bone_in_actor, key_after, &bone});
}
