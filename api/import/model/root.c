/* The rules that choose a model's root. */
#include "api/import/model/model.h"

#include <string.h>
#include <strings.h>

enum { DESCENT_MAX = 3, STILLNESS_SAMPLES = 8, JOINTS_LISTED = 30, NAME_BYTES_LISTED = 100 };

static const double TRAVEL_LEAST = 0.1; /* Metres. */
static const double HIPS_LOWEST = 0.1;  /* Metres. */
static const double BOB_HIGHEST = 1.1;  /* Times the hips' height at rest. */

static void count_joints(const Model *model)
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

/* The node with the most joints is the body's root, and not a loose IK target. A `parent` of NONE
 * and a null `name` match every node. Returns NONE if no node matches. */
static int largest_node(const Model *model, int parent, const char *name)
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

static void refuse_root_option(const ImportSource *source, const Model *model)
{
    json_auto_t *names = json_array();
    ModelNode *joint = &model->nodes[largest_node(model, NONE, NULL)];
    for (int i = 0; i < JOINTS_LISTED && joint->joint_count > 0; i++) {
        if (*joint->name && strlen(joint->name) <= NAME_BYTES_LISTED)
            json_array_append_new(names, json_sprintf("\"%s\"", joint->name));
        joint->joint_count = 0;
        joint = &model->nodes[largest_node(model, NONE, NULL)];
    }
    json_auto_t *list = items_join(names, ", ");
    const bool any = json_array_size(names) > 0;
    import_fail(source, IMPORT_BAD_OPTION, 0, "root: the model has no joint \"%s\"; %s%s%s",
                source->options->root, any ? "its joints are " : "its joints have no names",
                json_string_value(list),
                any && joint->joint_count > 0 ? " and others below them" : "");
}

static bool holds_every_mesh(const Model *model, int holder)
{
    for (int node = 0; node < model->node_count; node++) {
        int above = node;
        while (above != NONE && above != holder)
            above = model->nodes[above].parent;
        if (above == NONE && model->nodes[node].has_mesh)
            return false;
    }
    return true;
}

/* Fails the import unless the joint can be posed. */
static bool check_chain(const ImportSource *source, const Model *model, int joint)
{
    for (int node = joint, depth = 1; node != NONE; node = model->nodes[node].parent, depth++) {
        if (depth > ROOT_DEPTH_MAX)
            return import_fail(source, IMPORT_BAD_CONTENT, 0,
                               "/nodes/%d: this joint is more than %d deep", joint, ROOT_DEPTH_MAX);
        if (model->nodes[node].fault)
            return import_fail(source, IMPORT_BAD_CONTENT, 0, "/nodes/%d/%s", node,
                               model->nodes[node].fault);
    }
    return true;
}

static bool is_named_hips(const char *name)
{
    for (; *name; name++)
        if (strncasecmp(name, "hips", 4) == 0 || strncasecmp(name, "pelvis", 6) == 0)
            return true;
    return false;
}

static double height_at_rest(const Model *model, int node)
{
    const JointChain chain = joint_chain(model, node, NULL);
    return joint_pose(&chain, 0).position[1];
}

/* A joint that is made to carry root motion lies on the ground, and hips rest above it. */
static ModelRoot root_at(const Model *model, int node)
{
    const double height = height_at_rest(model, node);
    const bool raised = height - height_at_rest(model, model->nodes[node].parent) > HIPS_LOWEST;
    const bool is_hips = is_named_hips(model->nodes[node].name) || (raised && model->skinned);
    return (ModelRoot){node, !is_hips               ? NAN
                             : height > HIPS_LOWEST ? BOB_HIGHEST * height
                                                    : INFINITY};
}

/* Whether the joint moves or turns in any animation. `travel` becomes the farthest distance along
 * the ground between an animation's start and its end. */
static bool ever_moves(const Model *model, int node, double *travel)
{
    bool moves = false;
    *travel = 0;
    for (size_t i = 0; i < model->animation_count; i++) {
        const ModelAnimation *animation = &model->animations[i];
        const JointChain chain = joint_chain(model, node, animation);
        const RootPose start = joint_pose(&chain, 0);
        const double *p = start.position, *q = start.rotation;
        double along = 0;
        for (int k = 1; k <= STILLNESS_SAMPLES; k++) {
            const RootPose now =
                joint_pose(&chain, (animation->end - animation->start) * k / STILLNESS_SAMPLES);
            const double *r = now.rotation;
            along = hypot(now.position[0] - p[0], now.position[2] - p[2]);
            moves |= hypot(along, now.position[1] - p[1]) > 0.001 ||
                     fabs(q[0] * r[0] + q[1] * r[1] + q[2] * r[2] + q[3] * r[3]) < 0.9999;
        }
        *travel = fmax(*travel, along);
    }
    return moves;
}

/* Some exporters put a joint that never moves above the one that travels. */
static ModelRoot descend(const ImportSource *source, const Model *model, ModelRoot top)
{
    ModelRoot joint = top;
    double travel;
    for (int depth = 0;
         !ever_moves(model, joint.node, &travel) && isnan(joint.bob_height) && depth < DESCENT_MAX;
         depth++) {
        const int child = largest_node(model, joint.node, NULL);
        if (child == NONE || !model->nodes[child].is_joint || !check_chain(source, model, child))
            break;
        joint = root_at(model, child);
    }
    if (joint.node == top.node || !(travel > TRAVEL_LEAST))
        return top;
    import_warn(source, 0,
                "the topmost joint \"%s\" never moves, so root motion comes from \"%s\", which "
                "travels up to %.2f m; the root option chooses another joint",
                model->nodes[top.node].name, model->nodes[joint.node].name, travel);
    return joint;
}

ModelRoot model_find_root(const ImportSource *source, Model *model)
{
    const char *named = source->options->root;
    count_joints(model);
    const int node = largest_node(model, NONE, named);
    if (node == NONE)
        refuse_root_option(source, model);
    else if (!named && !model->skinned && !holds_every_mesh(model, node))
        /* A swinging arm or a turning turret does not carry the character. */
        import_warn(source, 0,
                    "the clips have no root motion, since the topmost animated node, \"%s\", is "
                    "only a part of the model; if it carries the character, name it with the root "
                    "option",
                    model->nodes[node].name);
    else if (check_chain(source, model, node))
        return named || !model->skinned ? root_at(model, node)
                                        : descend(source, model, root_at(model, node));
    return (ModelRoot){NONE, NAN};
}
