/* A skeleton and its animations as assimp has read them. Nothing here depends on a file format. */
#pragma once

#include "api/import/base/clip.h"

#include <assimp/scene.h>

/* Every frame takes a pose of each node from the top of the scene to the root, so this limit bounds
 * the work that a file can cause. */
enum { ROOT_DEPTH_MAX = 35 };

typedef struct ModelNode {
    const char *name; /* "" for a node without one. */
    int parent;       /* NONE at the top of the scene. */
    bool is_joint, has_mesh;
    const struct aiMatrix4x4 *rest;
    const char *fault; /* Null, or what is wrong with the transform at rest. */
    int joint_count;   /* For a joint, itself and the joints below it. model_find_root sets it. */
} ModelNode;

typedef enum NodeProperty { NODE_TRANSLATION, NODE_ROTATION, NODE_SCALE } NodeProperty;
enum { NODE_PROPERTIES = NODE_SCALE + 1 };

/* A list of aiQuatKey for a rotation, and otherwise of aiVectorKey. It has at least one key. */
typedef struct KeyList {
    char *first;
    size_t count, stride;
    bool stepped, cubic;
    int stored_as; /* The file format's own code for the type of the values. */
} KeyList;

typedef struct NodeChannel {
    int node;
    KeyList keys[NODE_PROPERTIES];
} NodeChannel;

typedef struct ModelAnimation {
    const char *name;
    NodeChannel *channels; /* One for each node that it animates. */
    size_t channel_count;
    double ticks_per_second; /* The unit of the keys' times. */
    double start, end;       /* In seconds. */
} ModelAnimation;

typedef struct Model {
    ModelNode *nodes;
    int node_count;
    bool skinned; /* Without a skin, the nodes that are animated count as the joints. */
    ModelAnimation *animations;
    size_t animation_count;
} Model;

/* Both of assimp's kinds of key start with their time. */
static inline double key_time(const KeyList *keys, size_t index)
{
    return *(const double *)(keys->first + index * keys->stride);
}

/* A lone key holds for ever, so it does not start an animation. */
static inline void animation_cover(ModelAnimation *animation, double first, double last, bool lone)
{
    animation->start = lone ? animation->start : fmin(animation->start, first);
    animation->end = fmax(animation->end, last);
}

/* The nodes from the top of the scene down to one joint, with their keys in one animation. */
typedef struct JointChain {
    const ModelAnimation *animation;
    int length;
    const ModelNode *nodes[ROOT_DEPTH_MAX];      /* The joint comes first. */
    const NodeChannel *channels[ROOT_DEPTH_MAX]; /* Null for a node that stays at rest. */
} JointChain;

/* A null `animation` gives the pose at rest, and a `node` of NONE gives the scene's own pose. */
JointChain joint_chain(const Model *model, int node, const ModelAnimation *animation);

/* Where the joint is in the scene, `seconds` after the animation's start. */
RootPose joint_pose(const JointChain *chain, double seconds);

/* Finds the joint that carries the character, or fails the import. */
ModelRoot model_find_root(const ImportSource *source, Model *model);

void model_add_clips(const ImportSource *source, Model *model, json_t *clips);
