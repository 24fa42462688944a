/* Reads an FBX file's nodes, axes and unit. */
#include "api/import/fbx/scene.h"
#include "api/import/fbx/skeleton.h"

#include <assimp/cimport.h>
#include <string.h>

enum { INHERITS_NO_SCALE = 2, COUNTER_DIGITS = 3 };

static const char HELPER_MARK[] = "_$AssimpFbx$_";
static const char *const PART_NAMES[FBX_WHOLE] = {
    "Translation",  "RotationOffset", "RotationPivot",        "PreRotation",
    "Rotation",     "PostRotation",   "RotationPivotInverse", "ScalingOffset",
    "ScalingPivot", "Scaling",        "ScalingPivotInverse"};

FbxPart fbx_part_named(const char *name, size_t *length)
{
    const char *mark = strstr(name, HELPER_MARK);
    *length = mark ? (size_t)(mark - name) : strlen(name);
    for (FbxPart part = 0; mark && part < FBX_WHOLE; part++)
        if (strcmp(mark + strlen(HELPER_MARK), PART_NAMES[part]) == 0)
            return part;
    return mark ? FBX_PART_COUNT : FBX_WHOLE;
}

/* assimp gives the keys of two nodes of one name to both, or adds a counter to the second's name
 * and gives them to the first. 3ds Max numbers its nodes likewise, so only the file tells which it
 * is. */
static int earlier_namesake(const FbxSkeleton *skeleton, const char *name)
{
    const json_t *same = json_object_get(skeleton->indices, name);
    if (same)
        return (int)json_integer_value(same);
    const size_t length = strlen(name), stem = length - COUNTER_DIGITS;
    const json_t *first =
        length > COUNTER_DIGITS && strspn(name + stem, "0123456789") == COUNTER_DIGITS
            ? json_object_getn(skeleton->indices, name, stem)
            : NULL;
    return first && !fbx_names_node(skeleton->source, name) ? (int)json_integer_value(first) : NONE;
}

static void add_node(FbxSkeleton *skeleton, const struct aiNode *read, int parent, FbxNode node)
{
    const int index = skeleton->model.node_count++;
    aiIdentityMatrix4(&node.rest);
    for (FbxPart part = 0; part < FBX_PART_COUNT; part++)
        if (node.parts[part])
            aiMultiplyMatrix4(&node.rest, node.parts[part]);
    node.is_empty = fbx_property(read->mMetaData, "IsNull", false);
    node.sheds_scale = fbx_property(read->mMetaData, "InheritType", 0) == INHERITS_NO_SCALE;
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&node.rest, &scale, &rotation, &position);
    node.is_scaled = fbx_changes_size(scale);
    const char *name = read->mName.data;
    node.namesake = earlier_namesake(skeleton, name);
    if (node.namesake == NONE) {
        json_object_set_new_nocheck(skeleton->indices, name, json_integer(index));
    } else {
        skeleton->nodes[node.namesake].namesake = node.namesake;
        name = skeleton->model.nodes[node.namesake].name;
    }
    skeleton->nodes[index] = node;
    skeleton->model.nodes[index] =
        (ModelNode){name, parent, .is_joint = !node.is_empty && read->mNumMeshes == 0,
                    .has_mesh = read->mNumMeshes > 0, .rest = &skeleton->nodes[index].rest};
}

/* `above` has the parts of the helpers between `read` and its parent. */
// NOLINTNEXTLINE(misc-no-recursion): MODEL_DEPTH_MAX bounds it.
static void add_children(FbxSkeleton *skeleton, const struct aiNode *read, int parent,
                         FbxNode *above, int depth)
{
    if (depth > MODEL_DEPTH_MAX * FBX_PART_COUNT || skeleton->model.node_count > MODEL_NODES_MAX)
        import_fail(skeleton->source, IMPORT_BAD_CONTENT, 0,
                    "it has more than 20,000 nodes, or they are nested too deep");
    for (unsigned i = 0; i < read->mNumChildren && import_ok(skeleton->source); i++) {
        const struct aiNode *child = read->mChildren[i];
        size_t length;
        const FbxPart part = fbx_part_named(child->mName.data, &length);
        FbxNode node = above ? *above : (FbxNode){0};
        if (part < FBX_PART_COUNT)
            node.parts[part] = &child->mTransformation;
        if (part == FBX_WHOLE) {
            add_node(skeleton, child, parent, node);
            add_children(skeleton, child, skeleton->model.node_count - 1, NULL, depth + 1);
        } else {
            add_children(skeleton, child, parent, &node, depth + 1);
        }
    }
}

static void unmark_joint(FbxSkeleton *skeleton, const struct aiString *name)
{
    const json_t *index = json_object_get(skeleton->indices, name->data);
    skeleton->model.nodes[json_integer_value(index)].is_joint = false;
}

double fbx_unit(const FbxSkeleton *skeleton)
{
    return fbx_property(skeleton->scene->mMetaData, "UnitScaleFactor", 1) / 100;
}

void fbx_set_unit(FbxSkeleton *skeleton, double metres)
{
    static const char *const AXES[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    float rows[4][4] = {[3][3] = 1};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        const double axis = fbx_property(skeleton->scene->mMetaData, AXES[row][0], row);
        const double sign = fbx_property(skeleton->scene->mMetaData, AXES[row][1], 1);
        if (axis >= 0 && axis < 3) {
            rows[row][(int)axis] = (float)copysign(fmin(metres, CLIP_FARTHEST), sign);
            used |= 1U << (int)axis;
        }
    }
    memcpy(&skeleton->nodes[0].rest, rows, sizeof skeleton->nodes[0].rest);
    if (used != 7 || !(metres > 0))
        import_fail(skeleton->source, IMPORT_BAD_CONTENT, 0,
                    "its GlobalSettings do not give three different axes and a unit above 0");
}

bool fbx_read_nodes(FbxSkeleton *skeleton)
{
    const struct aiScene *scene = skeleton->scene;
    Model *model = &skeleton->model;
    model->nodes = region_take_unset(&skeleton->region, MODEL_NODES_MAX + 1, sizeof(ModelNode));
    skeleton->nodes = region_take_unset(&skeleton->region, MODEL_NODES_MAX + 1, sizeof(FbxNode));
    if (skeleton->region.exhausted)
        return import_fail_for_memory(skeleton->source);
    skeleton->nodes[0] = (FbxNode){.namesake = NONE};
    model->nodes[model->node_count++] = (ModelNode){"", NONE, .rest = &skeleton->nodes[0].rest};
    fbx_set_unit(skeleton, fbx_unit(skeleton));
    add_children(skeleton, scene->mRootNode, 0, NULL, 0);
    for (unsigned i = 0; i < scene->mNumCameras; i++)
        unmark_joint(skeleton, &scene->mCameras[i]->mName);
    for (unsigned i = 0; i < scene->mNumLights; i++)
        unmark_joint(skeleton, &scene->mLights[i]->mName);
    for (int node = 0; node < model->node_count; node++)
        model->skinned |= model->nodes[node].is_joint;
    return import_ok(skeleton->source);
}
