/* Reads what a model's .meta says of its rig: the root node, and a humanoid's bones. */
#include "api/import/unity/file.h"
#include "api/import/unity/meta.h"

#include <string.h>

static const json_t *description_of(const UnityMeta *meta)
{
    return json_object_get(meta->importer, "humanDescription");
}

/* The node that plays a part such as "LeftHand", or NONE. */
static int node_playing(const Model *model, const json_t *parts, const char *part)
{
    const char *name = member_text(parts, part);
    return name && *name ? model_largest_node(model, NONE, name) : NONE;
}

static int twin_of(const Model *model, const json_t *parts, const char *part)
{
    const bool left = strncmp(part, "Left", strlen("Left")) == 0;
    if (!left && strncmp(part, "Right", strlen("Right")) != 0)
        return node_playing(model, parts, part);
    json_auto_t *other = left ? json_sprintf("Right%s", part + strlen("Left"))
                              : json_sprintf("Left%s", part + strlen("Right"));
    return other ? node_playing(model, parts, json_string_value(other)) : NONE;
}

/* The T-pose has each node's turn within its parent. Returns false if it lacks the node. */
static bool find_t_pose(const Model *model, const json_t *skeleton, int node, JointPose *pose)
{
    static const char *const COMPONENTS[] = {"x", "y", "z", "w"};
    *pose = POSE_AT_ORIGIN;
    for (int above = node; above != NONE; above = model->nodes[above].parent) {
        const json_t *turn =
            json_object_get(json_object_get(skeleton, model->nodes[above].name), "rotation");
        JointPose local = POSE_AT_ORIGIN;
        for (int i = 0; i < 4; i++)
            local.rotation[i] = unity_number(turn, COMPONENTS[i], local.rotation[i]);
        *pose = pose_within(local, *pose);
    }
    return json_object_get(skeleton, model->nodes[node].name);
}

static void read_twins(UnityMeta *meta, const Model *model, const json_t *parts)
{
    Humanoid *humanoid = &meta->humanoid;
    json_auto_t *skeleton = json_object();
    FOR_EACH_ITEM (i, node, json_object_get(description_of(meta), "skeleton"))
        json_object_set(skeleton, unity_text(node, "name"), node);
    humanoid->bones = REGION_NEW(&meta->region, HumanBone, json_object_size(parts) + 1);
    FOR_EACH_MEMBER (part, name, parts) {
        HumanBone bone = {.node = node_playing(model, parts, part),
                          .twin = twin_of(model, parts, part)};
        if (!import_ok(&meta->source) || bone.node == NONE || bone.twin == NONE)
            continue;
        if (!humanoid->bones || !model_check_chain(&meta->source, model, bone.twin) ||
            !find_t_pose(model, skeleton, bone.node, &bone.t_pose) ||
            !find_t_pose(model, skeleton, bone.twin, &bone.twin_t_pose)) {
            humanoid->bone_count = 0;
            return;
        }
        humanoid->bones[humanoid->bone_count++] = bone;
    }
}

/* Returns the hips, or NONE if the meta does not say which node they are. */
static int read_humanoid(UnityMeta *meta, Model *model)
{
    static const char *const LIMBS[HUMAN_LIMB_COUNT] = {"LeftUpperLeg", "RightUpperLeg",
                                                        "LeftUpperArm", "RightUpperArm",
                                                        "LeftLowerLeg", "LeftFoot"};
    json_auto_t *parts = json_object();
    FOR_EACH_ITEM (i, bone, json_object_get(description_of(meta), "human"))
        json_object_set(parts, unity_text(bone, "humanName"), json_object_get(bone, "boneName"));
    bool whole = true;
    for (int i = 0; whole && i < HUMAN_LIMB_COUNT; i++) {
        const int limb = meta->humanoid.limbs[i] = node_playing(model, parts, LIMBS[i]);
        whole = limb != NONE && model_check_chain(&meta->source, model, limb);
    }
    if (whole) {
        model->humanoid = &meta->humanoid;
        read_twins(meta, model, parts);
    }
    return node_playing(model, parts, "Hips");
}

/* Unity names a node by its path. */
static ModelRoot root_at_path(const UnityMeta *meta, const Model *model, const char *setting,
                              const char *path)
{
    const char *slash = strrchr(path, '/');
    const int node = model_largest_node(model, NONE, slash ? slash + 1 : path);
    if (node == NONE)
        import_fail(&meta->source, IMPORT_BAD_CONTENT, 0,
                    "its %s is \"%s\", which the FBX lacks; the root option chooses another",
                    setting, path);
    return node != NONE && model_check_chain(&meta->source, model, node)
               ? model_root_at(model, node)
               : ROOT_ABSENT;
}

static ModelRoot no_root(const UnityMeta *meta, const Model *model, const char *cause)
{
    double travel;
    const int traveller = model_find_traveller(&meta->source, model, &travel);
    if (traveller != NONE)
        import_warn(&meta->source, 0,
                    "%s, so the clips have no root motion, though \"%s\" travels about "
                    "%.1f m; to move the actor by it, name it with the root option",
                    cause, model->nodes[traveller].name, travel);
    return ROOT_ABSENT;
}

/* Unity makes a file's only top node the model's root transform. Of several, none is. */
static int root_transform(const UnityMeta *meta, const Model *model)
{
    int tops = 0, top = NONE;
    for (int node = 0; node < model->node_count; node++)
        if (model->nodes[node].parent == 0) {
            tops++;
            top = node;
        }
    const bool wrapped = unity_flag(json_object_get(meta->importer, "meshes"), "preserveHierarchy");
    return tops == 1 && !wrapped ? top : NONE;
}

/* The root of a model whose .meta has no Root Motion Node. */
static ModelRoot root_of_rig(const UnityMeta *meta, const Model *model, const ImportSource *whole,
                             int hips)
{
    const char *root_node = unity_text(description_of(meta), "rootMotionBoneName");
    if (hips != NONE)
        return model_check_chain(whole, model, hips) ? model_root_at_hips(model, hips)
                                                     : ROOT_ABSENT;
    if (meta->is_humanoid)
        return model_find_root(whole, model);
    return *root_node ? root_at_path(meta, model, "Root node", root_node)
                      : no_root(meta, model, "it names no root node");
}

/* A .meta may ask for the root transform though the FBX has no node for it. */
static ModelRoot root_in_place_of_transform(UnityMeta *meta, const Model *model,
                                            const ImportSource *whole, int hips)
{
    const char *root_node = unity_text(description_of(meta), "rootMotionBoneName");
    meta->has_motion_node = false;
    const ModelRoot root = *root_node ? root_at_path(meta, model, "Root node", root_node)
                                      : root_of_rig(meta, model, whole, hips);
    if (root.node != NONE)
        import_warn(&meta->source, 0,
                    "its Root Motion Node is the root transform, which is no node of the FBX, so "
                    "root motion comes from \"%s\"; the root option chooses another joint",
                    model->nodes[root.node].name);
    return root;
}

ModelRoot unity_meta_root(UnityMeta *meta, Model *model)
{
    const char *motion_node =
        unity_text(json_object_get(meta->importer, "animations"), "motionNodeName");
    const int hips = meta->is_humanoid ? read_humanoid(meta, model) : NONE;
    ImportSource whole = meta->source;
    whole.part = NULL;
    if (whole.options->root)
        return model_find_root(&whole, model);
    if (!*motion_node)
        return root_of_rig(meta, model, &whole, hips);
    if (strcmp(motion_node, "<Root Transform>") != 0)
        return root_at_path(meta, model, "Root Motion Node", motion_node);
    const int top = root_transform(meta, model);
    if (top == NONE)
        return root_in_place_of_transform(meta, model, &whole, hips);
    return model_check_chain(&whole, model, top) ? model_root_at(model, top) : ROOT_ABSENT;
}
