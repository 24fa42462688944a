/* The rules that choose a model's root. */
#include "api/import/model/model.h"

#include <strings.h>

enum { DESCENT_MAX = 3, STILLNESS_SAMPLES = 8 };

static const double TRAVEL_LEAST = 0.1; /* Metres. */
static const double HIPS_LOWEST = 0.1;  /* Metres. */
static const double BOB_HIGHEST = 1.1;  /* Times the hips' height at rest. */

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

static bool is_named_hips(const char *name)
{
    for (; *name; name++)
        if (strncasecmp(name, "hips", 4) == 0 || strncasecmp(name, "pelvis", 6) == 0)
            return true;
    return false;
}

static double height_at_rest(const Model *model, int node)
{
    return joint_at_rest(model, node).position[1];
}

/* An FBX may have been saved in a crouch, from which to stand up is no leap. */
ModelRoot model_root_at_hips(const Model *model, int node)
{
    const double height =
        fmax(height_at_rest(model, node), model->humanoid ? humanoid_standing_height(model) : 0);
    return (ModelRoot){node, height > HIPS_LOWEST ? BOB_HIGHEST * height : INFINITY};
}

/* A joint that is made to carry root motion lies on the ground, and hips rest above it. */
ModelRoot model_root_at(const Model *model, int node)
{
    const bool raised =
        height_at_rest(model, node) - height_at_rest(model, model->nodes[node].parent) >
        HIPS_LOWEST;
    return is_named_hips(model->nodes[node].name) || (raised && model->skinned)
               ? model_root_at_hips(model, node)
               : (ModelRoot){node, NAN};
}

/* Metres along the ground from an animation's start, in the animation where they are the most. */
typedef struct Travel {
    double at_end, farthest;
} Travel;

/* Whether the joint moves or turns in any animation. */
static bool ever_moves(const Model *model, int node, Travel *travel)
{
    bool moves = false;
    *travel = (Travel){0};
    for (size_t i = 0; i < model->animation_count; i++) {
        const ModelAnimation *animation = &model->animations[i];
        const JointChain chain = joint_chain(model, node, animation);
        const JointPose start = joint_pose(&chain, 0);
        const double *p = start.position, *q = start.rotation;
        double along = 0;
        for (int k = 1; k <= STILLNESS_SAMPLES; k++) {
            const JointPose now =
                joint_pose(&chain, (animation->end - animation->start) * k / STILLNESS_SAMPLES);
            const double *r = now.rotation;
            along = hypot(now.position[0] - p[0], now.position[2] - p[2]);
            travel->farthest = fmax(travel->farthest, along);
            moves |= hypot(along, now.position[1] - p[1]) > 0.001 ||
                     fabs(q[0] * r[0] + q[1] * r[1] + q[2] * r[2] + q[3] * r[3]) < 0.9999;
        }
        travel->at_end = fmax(travel->at_end, along);
    }
    return moves;
}

/* Some exporters put a joint that never moves above the one that travels. */
static ModelRoot first_moving(const ImportSource *source, const Model *model, ModelRoot joint,
                              Travel *travel)
{
    for (int depth = 0;
         !ever_moves(model, joint.node, travel) && isnan(joint.bob_height) && depth < DESCENT_MAX;
         depth++) {
        const int child = model_largest_node(model, joint.node, NULL);
        if (child == NONE || !model->nodes[child].is_joint ||
            !model_check_chain(source, model, child))
            break;
        joint = model_root_at(model, child);
    }
    return joint;
}

int model_find_traveller(const ImportSource *source, const Model *model, double *farthest)
{
    const int top = model_largest_node(model, NONE, NULL);
    if (!model_check_chain(source, model, top))
        return NONE;
    Travel travel;
    const ModelRoot joint = first_moving(source, model, model_root_at(model, top), &travel);
    *farthest = travel.farthest;
    return travel.farthest > TRAVEL_LEAST ? joint.node : NONE;
}

static ModelRoot descend(const ImportSource *source, const Model *model, ModelRoot top)
{
    Travel travel;
    const ModelRoot joint = first_moving(source, model, top, &travel);
    if (joint.node == top.node || !(travel.at_end > TRAVEL_LEAST))
        return top;
    import_warn(source, 0,
                "the topmost joint \"%s\" never moves, so root motion comes from \"%s\", which "
                "travels up to %.2f m; the root option chooses another joint",
                model->nodes[top.node].name, model->nodes[joint.node].name, travel.at_end);
    return joint;
}

ModelRoot model_find_root(const ImportSource *source, const Model *model)
{
    const char *named = source->options->root;
    const int node = named ? model_chosen_joint(source, model, "root", named)
                           : model_largest_node(model, NONE, NULL);
    if (node == NONE)
        return ROOT_ABSENT;
    if (!named && !model->skinned && !holds_every_mesh(model, node))
        /* A swinging arm or a turning turret does not carry the character. */
        import_warn(source, 0,
                    "the clips have no root motion, since the topmost animated node, \"%s\", is "
                    "only a part of the model; if it carries the character, name it with the root "
                    "option",
                    model->nodes[node].name);
    else if (model_check_chain(source, model, node))
        return named || !model->skinned ? model_root_at(model, node)
                                        : descend(source, model, model_root_at(model, node));
    return ROOT_ABSENT;
}
