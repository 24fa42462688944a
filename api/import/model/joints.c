/* Finds a model's joints by name, and lists them. */
#include "api/import/model/model.h"

#include <stdlib.h>
#include <string.h>

void model_count_joints(Model *model)
{
    ModelNode *nodes = model->nodes;
    for (const ModelAnimation *animation = model->animations;
         !model->skinned && animation < model->animations + model->animation_count; animation++)
        for (size_t i = 0; i < animation->channel_count; i++)
            nodes[animation->channels[i].node].is_joint = true;
    for (int node = 0; node < model->node_count; node++)
        for (int above = node; nodes[node].is_joint && above != NONE; above = nodes[above].parent)
            nodes[above].joint_count += nodes[above].is_joint;
}

int model_largest_node(const Model *model, int parent, const char *name)
{
    const ModelNode *nodes = model->nodes;
    int found = NONE;
    for (int node = 0; node < model->node_count; node++)
        if ((found == NONE || nodes[node].joint_count > nodes[found].joint_count) &&
            (parent == NONE || nodes[node].parent == parent) &&
            (!name || strcmp(nodes[node].name, name) == 0))
            found = node;
    return found;
}

typedef struct RankedNode {
    int node, joint_count;
} RankedNode;

static int by_rank(const void *first, const void *second)
{
    const RankedNode *a = first, *b = second;
    return a->joint_count != b->joint_count ? b->joint_count - a->joint_count : a->node - b->node;
}

static bool follows_a_joint(const Model *model, int node)
{
    while (node != NONE && !model->nodes[node].is_joint)
        node = model->nodes[node].parent;
    return node != NONE;
}

json_t *model_joint_names(const Model *model)
{
    RankedNode *ranked = calloc((size_t)model->node_count + 1, sizeof *ranked);
    json_auto_t *seen = json_object();
    json_t *names = json_array();
    if (!ranked)
        return names;
    for (int node = 0; node < model->node_count; node++)
        ranked[node] = (RankedNode){node, model->nodes[node].joint_count};
    qsort(ranked, (size_t)model->node_count, sizeof *ranked, by_rank);
    for (int i = 0; i < model->node_count; i++) {
        const char *name = model->nodes[ranked[i].node].name;
        if (*name && follows_a_joint(model, ranked[i].node) && !json_object_get(seen, name) &&
            json_object_set_new(seen, name, json_true()) == 0)
            json_array_append_new(names, json_string(name));
    }
    free(ranked);
    return names;
}

bool model_check_chain(const ImportSource *source, const Model *model, int joint)
{
    for (int node = joint, depth = 1; node != NONE; node = model->nodes[node].parent, depth++) {
        if (depth > JOINT_DEPTH_MAX)
            return import_fail(source, IMPORT_BAD_CONTENT, 0,
                               "the joint \"%s\" is more than %d deep", model->nodes[joint].name,
                               JOINT_DEPTH_MAX);
        if (model->nodes[node].fault)
            return import_fail(source, IMPORT_BAD_CONTENT, 0, "the node \"%s\" %s",
                               model->nodes[node].name, model->nodes[node].fault);
    }
    return true;
}

int model_chosen_joint(const ImportSource *source, const Model *model, const char *option,
                       const char *name)
{
    const int joint = *name ? model_largest_node(model, NONE, name) : NONE;
    if (joint == NONE) {
        import_refuse_name(source, option, "joint", name, source->result->joints);
        return NONE;
    }
    int namesakes = 0;
    for (int node = 0; node < model->node_count; node++)
        namesakes += strcmp(model->nodes[node].name, name) == 0 &&
                     model->nodes[node].is_joint == model->nodes[joint].is_joint;
    if (namesakes > 1)
        import_warn(source, 0,
                    "%s: %d joints are named \"%s\"; the one with the most joints below it is "
                    "taken, or else the first",
                    option, namesakes, name);
    return model_check_chain(source, model, joint) ? joint : NONE;
}

double model_skeleton_size(const Model *model)
{
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY},
           size = 0;
    for (int node = 0; node < model->node_count; node++) {
        int depth = 0;
        for (int above = node; above != NONE; above = model->nodes[above].parent)
            depth++;
        if (!model->nodes[node].is_joint || depth > JOINT_DEPTH_MAX)
            continue;
        const JointPose pose = joint_at_rest(model, node);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], pose.position[axis]);
            high[axis] = fmax(high[axis], pose.position[axis]);
            size = fmax(size, high[axis] - low[axis]);
        }
    }
    return size;
}
