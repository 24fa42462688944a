/* A skeleton and its animations as assimp has read them. Nothing here depends on a file format. */
#pragma once

#include "api/import/base/clip.h"

#include <assimp/scene.h>

/* Every frame takes a pose of each node from the top of the scene to a joint, so this limit bounds
 * the work that a file can cause. */
enum { JOINT_DEPTH_MAX = 64 };

typedef struct ModelNode {
    const char *name; /* "" for a node without one. */
    int parent;       /* NONE at the top of the scene. */
    bool is_joint, has_mesh;
    const struct aiMatrix4x4 *rest;
    const char *fault; /* Null, or what is wrong with the transform at rest. */
    int joint_count;   /* For a joint, itself and the joints below it. */
} ModelNode;

typedef enum NodeProperty { NODE_TRANSLATION, NODE_ROTATION, NODE_SCALE } NodeProperty;
enum { NODE_PROPERTIES = NODE_SCALE + 1 };

/* A list of aiQuatKey for a rotation, and otherwise of aiVectorKey. It has at least one key. */
typedef struct KeyList {
    char *first;
    size_t count, stride;
    bool stepped, cubic;
    /* For a spline, three keys for each of the above: the slope in, the value and the slope out. */
    const void *spline;
    size_t spline_index; /* Where the file format's reader finds `spline`. */
    int stored_as;       /* The file format's own code for the type of the values. */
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
    ModelRoot root;
    json_t *bones; /* The node of each bone that the options name. */
} Model;

/* A stretch of an animation that becomes a clip. */
typedef struct ModelClip {
    const char *name;
    const ModelAnimation *animation;
    double from, seconds; /* `from` counts from the animation's start. */
    double fps;
} ModelClip;

static inline void *key_at(const KeyList *keys, size_t index)
{
    return keys->first + index * keys->stride;
}

/* Both of assimp's kinds of key start with their time. */
static inline double key_time(const KeyList *keys, size_t index)
{
    return *(const double *)key_at(keys, index);
}

/* A lone key holds for ever, so it does not start an animation. */
static inline void animation_cover(ModelAnimation *animation, double first, double last, bool lone)
{
    animation->start = lone ? animation->start : fmin(animation->start, first);
    animation->end = fmax(animation->end, last);
}

/* A node's transform within its parent, `seconds` after the animation's start. */
struct aiMatrix4x4 channel_transform(const ModelAnimation *animation, const NodeChannel *channel,
                                     double seconds);

/* The nodes from the top of the scene down to one joint, with their keys in one animation. */
typedef struct JointChain {
    const ModelAnimation *animation;
    int length;
    const ModelNode *nodes[JOINT_DEPTH_MAX];      /* The joint comes first. */
    const NodeChannel *channels[JOINT_DEPTH_MAX]; /* Null for a node that stays at rest. */
} JointChain;

/* A null `animation` gives the pose at rest, and a `node` of NONE gives the scene's own pose. */
JointChain joint_chain(const Model *model, int node, const ModelAnimation *animation);

/* Where the joint is in the scene, `seconds` after the animation's start. */
JointPose joint_pose(const JointChain *chain, double seconds);

/* The time of the chain's first key after `seconds`, counted likewise, or infinity. */
double joint_key_after(const JointChain *chain, double seconds);

/* Gives each node its joint_count, which the next four functions need. */
void model_count_joints(Model *model);

/* The node with the most joints is the body's root, and not a loose IK target. A `parent` of NONE
 * and a null `name` match every node. Returns NONE if no node matches. */
int model_largest_node(const Model *model, int parent, const char *name);

/* A new array of the names of the joints and of what hangs from them, the topmost first. */
json_t *model_joint_names(const Model *model);

/* The node that an option names. If it is missing or cannot be posed, the import fails with NONE.
 */
int model_chosen_joint(const ImportSource *source, const Model *model, const char *option,
                       const char *name);

/* Finds the joint that carries the character, or fails the import. */
ModelRoot model_find_root(const ImportSource *source, const Model *model);

/* Fails the import unless the joint can be posed. */
bool model_check_chain(const ImportSource *source, const Model *model, int joint);

void model_add_clips(const ImportSource *source, Model *model, json_t *clips);
