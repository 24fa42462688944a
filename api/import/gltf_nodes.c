/* A model's tree of nodes, and which of them carries the character. */
#include "api/import/gltf_model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NODES_MAX = 20000, JOINTS_LISTED = 30, NAME_BYTES_LISTED = 100 };

const char *gltf_node_name(const GltfModel *model, int node)
{
    const json_t *nodes = json_object_get(model->original, "nodes");
    const char *name =
        json_string_value(json_object_get(json_array_get(nodes, (size_t)node), "name"));
    return name ? name : "";
}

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

/* Marks the skins' joints; without a skin, the nodes that are animated. */
static void mark_joints(GltfModel *model, int *weights)
{
    const json_t *skins = json_object_get(model->original, "skins");
    model->skinned = json_array_size(skins) > 0;
    for (size_t i = 0; i < json_array_size(skins); i++) {
        const json_t *joints = json_object_get(json_array_get(skins, i), "joints");
        for (size_t k = 0; k < json_array_size(joints); k++)
            if (node_index(model, json_array_get(joints, k)) >= 0)
                weights[node_index(model, json_array_get(joints, k))] = 1;
    }
    const json_t *animations = json_object_get(model->original, "animations");
    for (size_t i = 0; !model->skinned && i < json_array_size(animations); i++) {
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t k = 0; k < json_array_size(channels); k++) {
            const json_t *target = json_object_get(json_array_get(channels, k), "target");
            const int node = node_index(model, json_object_get(target, "node"));
            if (node >= 0 && gltf_moves_a_node(target))
                weights[node] = 1;
        }
    }
}

/* A joint's weight is 1 and the number of joints below it, and any other node's is 0. So the
 * heaviest is the body's root, rather than a loose IK target. */
static void weigh_joints(GltfModel *model, int *weights)
{
    mark_joints(model, weights);
    for (int node = 0; node < model->node_count; node++)
        for (int above = model->parents[node]; weights[node] && above >= 0;
             above = model->parents[above])
            weights[above] += weights[above] > 0;
}

/* Of the nodes with that parent and that name; -1 and null stand for any. -1 if there is none. */
static int heaviest(const GltfModel *model, const int *weights, int parent, const char *name)
{
    int found = -1;
    for (int node = 0; node < model->node_count; node++)
        if ((found < 0 || weights[node] > weights[found]) &&
            (parent < 0 || model->parents[node] == parent) &&
            (!name || strcmp(gltf_node_name(model, node), name) == 0))
            found = node;
    return found;
}

/* Lists the heaviest joints, and uses up their weights. */
static void refuse_root(const GltfModel *model, const Source *source, int *weights)
{
    char list[JOINTS_LISTED * (NAME_BYTES_LISTED + sizeof ", \"\"")] = "";
    int joint = heaviest(model, weights, -1, NULL);
    for (int i = 0; i < JOINTS_LISTED && weights[joint] > 0; i++) {
        const char *name = gltf_node_name(model, joint);
        const size_t used = strlen(list);
        if (*name && strlen(name) <= NAME_BYTES_LISTED)
            snprintf(list + used, sizeof list - used, "%s\"%s\"", used ? ", " : "", name);
        weights[joint] = 0;
        joint = heaviest(model, weights, -1, NULL);
    }
    source_fail(source, IMPORT_BAD_OPTION, 0, "root: the model has no joint \"%s\"; %s%s%s",
                source->options->root, *list ? "its joints are " : "its joints have no names", list,
                *list && weights[joint] > 0 ? " and others below them" : "");
}

static bool holds_every_mesh(const GltfModel *model, const json_t *nodes, int holder)
{
    for (int node = 0; node < model->node_count; node++) {
        int above = node;
        while (above >= 0 && above != holder)
            above = model->parents[above];
        if (above < 0 && json_object_get(json_array_get(nodes, (size_t)node), "mesh"))
            return false;
    }
    return true;
}

static bool choose_root(GltfModel *model, const Source *source, const json_t *nodes, int *weights)
{
    const char *named = source->options->root;
    weigh_joints(model, weights);
    model->root = model->lowest_root = heaviest(model, weights, -1, named);
    if (model->root < 0) {
        refuse_root(model, source, weights);
        return false;
    }
    for (int i = 0; model->skinned && !named && i < GLTF_TRUNK_MAX; i++) {
        const int child = heaviest(model, weights, model->lowest_root, NULL);
        if (child >= 0 && weights[child] > 0)
            model->lowest_root = child;
    }
    /* A swinging arm or a turning turret is no root. */
    model->rootless = !model->skinned && !named && !holds_every_mesh(model, nodes, model->root);
    if (model->rootless)
        source_warn(source, 0,
                    "the clips have no root motion, since the topmost animated node, \"%s\", is "
                    "only a part of the model; if it carries the character, name it with the root "
                    "option",
                    gltf_node_name(model, model->root));
    return true;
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

/* The scene holds only the lowest root and the nodes above: assimp searches it for each channel. */
static void add_scene(const GltfModel *model, const Source *source, const json_t *nodes)
{
    json_t *reduced = json_array();
    for (int node = 0; node < model->node_count; node++)
        json_array_append_new(reduced, json_pack("{so}", "name", json_sprintf("%d", node)));
    int below = -1;
    for (int node = model->lowest_root; node >= 0; below = node, node = model->parents[node]) {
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
    if (!find_parents(model, source, nodes) ||
        !choose_root(model, source, nodes, model->parents + count))
        return false;
    add_scene(model, source, nodes);
    return source->result->status == IMPORT_DONE;
}
