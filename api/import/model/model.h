/* A skeleton and its animations as assimp has read them. Nothing here depends on a file format. */
#pragma once

#include "api/import/base/clip.h"
#include "core/pack/clip.h"

#include <assimp/scene.h>

/* Every frame takes a pose of each node from the top of the scene to a joint, so this limit bounds
 * the work that a file can cause. */
enum { JOINT_DEPTH_MAX = 64 };
enum { MODEL_NODES_MAX = 20000, MODEL_DEPTH_MAX = 256, MODEL_KEYS_MAX = 10000000 };

typedef struct ModelNode {
    const char *name; /* "" for a node without one. */
    int parent;       /* NONE at the top of the scene. */
    bool is_joint, has_mesh;
    const struct aiMatrix4x4 *rest;
    const char *fault; /* Null, or why it cannot be posed, as words that follow its name. */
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
    bool may_curve; /* The keys lie frames apart, and assimp has dropped the curve between them. */
} NodeChannel;

typedef struct ModelAnimation {
    const char *name;
    NodeChannel *channels; /* One for each node that it animates. */
    size_t channel_count;
    double ticks_per_second; /* The unit of the keys' times. */
    double fps;              /* 0 unless the file states it. */
    double start, end;       /* In seconds. */
} ModelAnimation;

/* The first four are the corners of the torso. */
typedef enum HumanLimb {
    LEFT_UPPER_LEG,
    RIGHT_UPPER_LEG,
    LEFT_UPPER_ARM,
    RIGHT_UPPER_ARM,
    LEFT_LOWER_LEG,
    LEFT_FOOT
} HumanLimb;
enum { HUMAN_TORSO_COUNT = RIGHT_UPPER_ARM + 1, HUMAN_LIMB_COUNT = LEFT_FOOT + 1 };

typedef struct HumanBone {
    int node, twin; /* The twin is the same bone of the other side, or the node itself. */
    JointPose t_pose, twin_t_pose; /* How each is turned in the scene. */
} HumanBone;

/* Which nodes are which parts of a human body, as Unity's avatar has it. */
typedef struct Humanoid {
    int limbs[HUMAN_LIMB_COUNT];
    HumanBone *bones; /* There are none without a T-pose. */
    int bone_count;
} Humanoid;

typedef struct Model {
    ModelNode *nodes;
    int node_count;
    bool skinned; /* Without a skin, the nodes that are animated count as the joints. */
    ModelAnimation *animations;
    size_t animation_count;
    ModelRoot root;
    const Humanoid *humanoid;  /* Null for any other rig. */
    double fps;                /* The clips' rate, or 0 for the one that the animations state. */
    int bones[CLIP_BONES_MAX]; /* The nodes that the options name. */
    int bone_count;
} Model;

/* Which of the root's motion moves the actor, as Unity's settings of a clip have it. */
typedef struct RootSettings {
    bool turn_in_pose, height_in_pose, ground_in_pose;
    /* Without these, the clip starts with its root facing forward, and above the actor's feet. */
    bool original_facing, original_place;
    bool mirrored;
} RootSettings;

/* A stretch of an animation that becomes a clip. */
typedef struct ModelClip {
    const char *name;
    const ModelAnimation *animation;
    double from, seconds;         /* `from` counts from the animation's start. */
    const RootSettings *settings; /* Null for a model that the viewer draws. */
    int line;
    size_t event_count; /* The caller adds the events afterwards. */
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
JointPose joint_at_rest(const Model *model, int node);

/* The turn that makes y run along `up`, and z as nearly along `forward` as it then can. */
JointPose joint_orientation(struct aiVector3D up, struct aiVector3D forward);

/* The time of the chain's first key after `seconds`, counted likewise, or infinity. */
double joint_key_after(const JointChain *chain, double seconds);

/* Gives each node its joint_count, which the functions below need. */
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

/* Fails the import unless the joint can be posed. */
bool model_check_chain(const ImportSource *source, const Model *model, int joint);

/* The longest side of the box around the joints at rest. */
double model_skeleton_size(const Model *model);

/* Finds the joint that carries the character, or fails the import. */
ModelRoot model_find_root(const ImportSource *source, const Model *model);

/* The node as the root. The first function works out whether it is the hips. */
ModelRoot model_root_at(const Model *model, int node);
ModelRoot model_root_at_hips(const Model *model, int node);

/* The joint that would be the root if some animation takes it far from its start, or else NONE. */
int model_find_traveller(const ImportSource *source, const Model *model, double *farthest);

/* How high a humanoid's hips are when it stands, judged by its legs. */
double humanoid_standing_height(const Model *model);

/* Counts and lists the joints, and finds the rate and the options' bones. Then set the root. */
void model_begin(const ImportSource *source, Model *model);

/* Adds the clip as clip_add does, with its bones. */
json_t *model_add_clip(const ImportSource *source, const Model *model, const ModelClip *cut,
                       json_t *clips);
