/* A model's tree of nodes, and which of them carries the character. */
#include "api/import/gltf_model.h"

#include <stdlib.h>

enum { NODES_MAX = 20000 };

static int node_index(const GltfModel *model, const json_t *index)
{
    return gltf_item(model->original, "nodes", index) ? (int)json_integer_value(index) : -1;
}

/* Past GLTF_DEPTH_MAX for a node in a cycle. */
static int depth_of(const GltfModel *model, int node)
{
    int depth = 0;
    for (; node >= 0 && depth <= GLTF_DEPTH_MAX; node = model->parents[node])
        depth++;
    return depth;
}

static bool find_parents(GltfModel *model, const Source *source, const json_t *nodes)
{
    for (int node = 0; node < model->node_count; node++)
        model->parents[node] = -1;
    for (int node = 0; node < model->node_count; node++) {
        const json_t *children = json_object_get(json_array_get(nodes, (size_t)node), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const int child = node_index(model, json_array_get(children, i));
            if (child < 0 || model->parents[child] >= 0) {
                source_fail(source, IMPORT_BAD_CONTENT, 0, "/nodes/%d/children/%zu: %s", node, i,
                            child < 0 ? "there is no such node" : "that node has a parent already");
                return false;
            }
            model->parents[child] = node;
        }
    }
    for (int node = 0; node < model->node_count; node++) {
        if (depth_of(model, node) > GLTF_DEPTH_MAX) {
            source_fail(source, IMPORT_BAD_CONTENT, 0,
                        "/nodes/%d: it is its own ancestor, or is more than %d deep", node,
                        GLTF_DEPTH_MAX);
            return false;
        }
    }
    return true;
}

/* The first skin's joints; without a skin, the nodes that are animated. */
static void mark_candidates(const GltfModel *model, int *weights)
{
    const json_t *skin = json_array_get(json_object_get(model->original, "skins"), 0);
    const json_t *joints = json_object_get(skin, "joints");
    for (size_t i = 0; i < json_array_size(joints); i++)
        if (node_index(model, json_array_get(joints, i)) >= 0)
            weights[node_index(model, json_array_get(joints, i))] = 1;
    const json_t *animations = json_object_get(model->original, "animations");
    for (size_t i = 0; !skin && i < json_array_size(animations); i++) {
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t k = 0; k < json_array_size(channels); k++) {
            const json_t *target = json_object_get(json_array_get(channels, k), "target");
            const int node = node_index(model, json_object_get(target, "node"));
            if (node >= 0)
                weights[node] = 1;
        }
    }
}

/* The candidate with the most others below it: the body's root, rather than a loose IK target. */
static int choose_root(const GltfModel *model, int *weights)
{
    mark_candidates(model, weights);
    for (int node = 0; node < model->node_count; node++)
        for (int above = model->parents[node]; weights[node] && above >= 0;
             above = model->parents[above])
            weights[above] += weights[above] > 0;
    int root = 0;
    for (int node = 0; node < model->node_count; node++)
        if (weights[node] > weights[root])
            root = node;
    return root;
}

static json_t *reduced_node(const json_t *node, int index)
{
    static const char *const KEPT[] = {"children", "translation", "rotation", "scale", "matrix"};
    json_t *reduced = json_pack("{so}", "name", json_sprintf("%d", index));
    for (size_t i = 0; i < sizeof KEPT / sizeof *KEPT; i++)
        if (json_is_array(json_object_get(node, KEPT[i])))
            json_object_set(reduced, KEPT[i], json_object_get(node, KEPT[i]));
    return reduced;
}

bool gltf_reduce_nodes(GltfModel *model, const Source *source)
{
    const json_t *nodes = json_object_get(model->original, "nodes");
    const size_t count = json_array_size(nodes);
    /* The second half is choose_root's. */
    model->parents = count >= 1 && count <= NODES_MAX ? calloc(2 * count, sizeof(int)) : NULL;
    if (!model->parents) {
        source_fail(source, IMPORT_BAD_CONTENT, 0, "/nodes: there are %zu, and not 1 to %d", count,
                    NODES_MAX);
        return false;
    }
    model->node_count = (int)count;
    if (!find_parents(model, source, nodes))
        return false;
    model->root = choose_root(model, model->parents + count);

    json_t *reduced = json_array(), *tops = json_array();
    for (int node = 0; node < model->node_count; node++) {
        json_array_append_new(reduced, reduced_node(json_array_get(nodes, (size_t)node), node));
        if (model->parents[node] < 0)
            json_array_append_new(tops, json_integer(node));
    }
    json_object_update_new(model->document, json_pack("{sosis[{so}]}", "nodes", reduced, "scene", 0,
                                                      "scenes", "nodes", tops));
    return true;
}
