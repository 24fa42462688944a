/* Poses a humanoid's body as a whole, and mirrors its bones. */
#include "api/import/model/motion.h"

#include <assimp/cimport.h>

/* The hips stand higher than the thigh and the shin are long, by about the height of the ankle. */
static const double HIPS_OVER_LEG = 1.1;

double humanoid_standing_height(const Model *model)
{
    const int *limbs = model->humanoid->limbs;
    const JointPose hip = joint_at_rest(model, limbs[LEFT_UPPER_LEG]),
                    knee = joint_at_rest(model, limbs[LEFT_LOWER_LEG]),
                    ankle = joint_at_rest(model, limbs[LEFT_FOOT]);
    return HIPS_OVER_LEG * (pose_distance(&hip, &knee) + pose_distance(&knee, &ankle));
}

JointPose humanoid_orientation(const JointChain torso[HUMAN_TORSO_COUNT], double seconds)
{
    struct aiVector3D across = {0}, up = {0};
    for (int i = 0; i < HUMAN_TORSO_COUNT; i++) {
        const JointPose corner = joint_pose(&torso[i], seconds);
        const struct aiVector3D at = {(float)corner.position[0], (float)corner.position[1],
                                      (float)corner.position[2]};
        (i == RIGHT_UPPER_LEG || i == RIGHT_UPPER_ARM ? aiVector3Add : aiVector3Subtract)(&across,
                                                                                          &at);
        (i == LEFT_UPPER_ARM || i == RIGHT_UPPER_ARM ? aiVector3Add : aiVector3Subtract)(&up, &at);
    }
    struct aiVector3D forward;
    aiVector3CrossProduct(&forward, &across, &up);
    return joint_orientation(up, forward);
}

const HumanBone *humanoid_bone_above(const Model *model, int node)
{
    const Humanoid *humanoid = model->humanoid;
    for (; node != NONE; node = model->nodes[node].parent)
        for (int i = 0; i < humanoid->bone_count; i++)
            if (humanoid->bones[i].node == node)
                return &humanoid->bones[i];
    return NULL;
}

/* The two sides of a rig need not have mirrored axes, so what is mirrored is the turn away from the
 * T-pose. */
JointPose humanoid_mirror(const HumanBone *bone, JointPose twin)
{
    return pose_within(pose_mirrored(pose_within(twin, pose_inverse(bone->twin_t_pose))),
                       bone->t_pose);
}
