/* Checks and copies a glTF file's nodes. */
#include "api/import/gltf/guard.h"

static ModelNode *node_at(const Model *model, const json_t *index)
{
    const int64_t node = gltf_whole(index, NONE);
    return node >= 0 && node < model->node_count ? &model->nodes[node] : NULL;
}

static bool find_parents(const GltfGuard *guard)
{
    const Model *model = &guard->model;
    for (int node = 0; node < model->node_count; node++) {
        const json_t *original = gltf_item(guard->original, "nodes", node);
        FOR_EACH_ITEM (i, index, json_object_get(original, "children")) {
            ModelNode *child = node_at(model, index);
            if (!child || child->parent != NONE)
                return import_fail(
                    guard->source, IMPORT_BAD_CONTENT, 0, "/nodes/%d/children/%zu: %s", node, i,
                    child ? "that node has a parent already" : "there is no such node");
            child->parent = node;
        }
    }
    for (int node = 0; node < model->node_count; node++)
        for (int above = node, depth = 1; above != NONE; above = model->nodes[above].parent)
            if (depth++ > MODEL_DEPTH_MAX)
                return import_fail(guard->source, IMPORT_BAD_CONTENT, 0,
                                   "/nodes/%d: it is its own ancestor, or is more than %d deep",
                                   node, MODEL_DEPTH_MAX);
    return true;
}

/* assimp knows a skin's joints only through a mesh, and a file of animations may have none. */
static void mark_joints(Model *model, const json_t *skins)
{
    FOR_EACH_ITEM (i, skin, skins)
        FOR_EACH_ITEM (k, joint, json_object_get(skin, "joints"))
            if (node_at(model, joint))
                node_at(model, joint)->is_joint = true;
    model->skinned = json_array_size(skins) > 0;
}

/* assimp would silently ignore a broken part of a transform. It would take an absent part from a
 * decomposed matrix, which gives a mirrored node a half turn, so the copy states every part. */
static json_t *copy_node(const json_t *original, int index, ModelNode *node)
{
    static const struct {
        const char *key, *fault;
        size_t count;
    } PARTS[] = {{"translation", "has a translation that is not 3 numbers", 3},
                 {"rotation", "has a rotation that is not 4 numbers", 4},
                 {"scale", "has a scale that is not 3 numbers", 3},
                 {"matrix", "has a matrix that is not 16 numbers", 16}};
    json_t *copy = json_pack("{so s[iii] s[iiii] s[iii]}", "name", json_sprintf("%d", index),
                             "translation", 0, 0, 0, "rotation", 0, 0, 0, 1, "scale", 1, 1, 1);
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) {
        json_t *part = json_object_get(original, PARTS[i].key);
        size_t numbers = 0;
        while (json_is_number(json_array_get(part, numbers)))
            numbers++;
        if (numbers == PARTS[i].count && numbers == json_array_size(part))
            json_object_set(copy, PARTS[i].key, part);
        else if (part)
            node->fault = PARTS[i].fault;
    }
    return copy;
}

/* The copy's nodes are all children of one extra node, since assimp recurses without a limit. */
bool gltf_copy_nodes(GltfGuard *guard)
{
    Model *model = &guard->model;
    const size_t count = json_array_size(json_object_get(guard->original, "nodes"));
    if (count < 1 || count > MODEL_NODES_MAX)
        return import_fail(guard->source, IMPORT_BAD_CONTENT, 0,
                           "/nodes: there are %zu, and not 1 to %d", count, MODEL_NODES_MAX);
    if (!(model->nodes = REGION_NEW(&guard->region, ModelNode, count)))
        return import_fail_for_memory(guard->source);
    json_t *top = json_pack("{sss[]}", "name", "top", "children");
    for (int i = 0; i < (int)count; i++) {
        const json_t *original = gltf_item(guard->original, "nodes", i);
        const char *name = member_text(original, "name");
        ModelNode *node = &model->nodes[model->node_count++];
        *node = (ModelNode){name ? name : "", NONE, .has_mesh = json_object_get(original, "mesh")};
        gltf_append(guard->copy, "nodes", copy_node(original, i, node));
        gltf_append(top, "children", json_integer(i));
    }
    gltf_append(guard->copy, "scenes",
                json_pack("{s[i]}", "nodes", gltf_append(guard->copy, "nodes", top)));
    mark_joints(model, json_object_get(guard->original, "skins"));
    return find_parents(guard);
}
