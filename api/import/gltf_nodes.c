/* A model's tree of nodes, and which of them carries the character. */
#include "api/import/gltf_model.h"

#include <stdlib.h>

enum { NODES_MAX = 20000 };

static int node_index(const GltfModel *model, const json_t *index)
{
    return gltf_item(model->original, "nodes", index) ? (int)gltf_whole(index) : -1;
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

static bool is_numbers(const json_t *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!json_is_number(json_array_get(list, i)))
            return false;
    return json_array_size(list) == count;
}

/* assimp would pass over a broken transform without a word. */
static void copy_transform(const Source *source, const json_t *node, int index, json_t *reduced)
{
    static const struct {
        const char *name;
        size_t count;
    } PARTS[] = {{"translation", 3}, {"rotation", 4}, {"scale", 3}, {"matrix", 16}};
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) {
        json_t *part = json_object_get(node, PARTS[i].name);
        if (is_numbers(part, PARTS[i].count))
            json_object_set(reduced, PARTS[i].name, part);
        else if (part)
            source_fail(source, IMPORT_BAD_CONTENT, 0, "/nodes/%d/%s: it is not %zu numbers", index,
                        PARTS[i].name, PARTS[i].count);
    }
}

/* The scene holds only the root and the nodes above it: assimp searches it for every channel. */
static void add_scene(const GltfModel *model, const Source *source, const json_t *nodes)
{
    json_t *reduced = json_array();
    for (int node = 0; node < model->node_count; node++)
        json_array_append_new(reduced, json_pack("{so}", "name", json_sprintf("%d", node)));
    int below = -1;
    for (int node = model->root; node >= 0; below = node, node = model->parents[node]) {
        json_t *link = json_array_get(reduced, (size_t)node);
        copy_transform(source, json_array_get(nodes, (size_t)node), node, link);
        if (below >= 0)
            json_object_set_new(link, "children", json_pack("[i]", below));
    }
    json_object_update_new(model->document, json_pack("{sosis[{s[i]}]}", "nodes", reduced, "scene",
                                                      0, "scenes", "nodes", below));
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
    add_scene(model, source, nodes);
    return source->result->status == IMPORT_DONE;
}
