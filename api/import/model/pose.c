/* Interpolates keys, which assimp reads but does not evaluate. */
#include "api/import/model/model.h"

#include <assert.h>
#include <assimp/cimport.h>

typedef struct KeyPair {
    const void *from, *to;
    float share; /* How far the time lies from the first key to the second. */
} KeyPair;

static KeyPair keys_around(const KeyList *keys, double time)
{
    const size_t index = clip_key_at(keys->first, keys->count, keys->stride, time);
    const char *key = keys->first + index * keys->stride;
    const double from = key_time(keys, index);
    if (index + 1 == keys->count || keys->stepped || time <= from)
        return (KeyPair){key, key, 0};
    return (KeyPair){key, key + keys->stride,
                     (float)((time - from) / (key_time(keys, index + 1) - from))};
}

static struct aiVector3D vector_at(const KeyList *keys, double time)
{
    const KeyPair pair = keys_around(keys, time);
    const struct aiVectorKey *from = pair.from, *to = pair.to;
    const struct aiVector3D a = from->mValue, b = to->mValue;
    return (struct aiVector3D){a.x + (b.x - a.x) * pair.share, a.y + (b.y - a.y) * pair.share,
                               a.z + (b.z - a.z) * pair.share};
}

static struct aiMatrix4x4 transform_at(const NodeChannel *channel, double time)
{
    const struct aiVector3D position = vector_at(&channel->keys[NODE_TRANSLATION], time);
    const struct aiVector3D scale = vector_at(&channel->keys[NODE_SCALE], time);
    const KeyPair pair = keys_around(&channel->keys[NODE_ROTATION], time);
    const struct aiQuatKey *from = pair.from, *to = pair.to;
    struct aiQuaternion rotation;
    aiQuaternionInterpolate(&rotation, &from->mValue, &to->mValue, pair.share);
    aiQuaternionNormalize(&rotation);
    /* Given the scale, assimp would apply it after the rotation, and it belongs before. */
    struct aiMatrix4x4 matrix, scaling;
    aiMatrix4FromScalingQuaternionPosition(&matrix, &(struct aiVector3D){1, 1, 1}, &rotation,
                                           &position);
    aiMatrix4Scaling(&scaling, &scale);
    aiMultiplyMatrix4(&matrix, &scaling);
    return matrix;
}

JointChain joint_chain(const Model *model, int node, const ModelAnimation *animation)
{
    JointChain chain = {.animation = animation};
    for (; node != NONE; node = model->nodes[node].parent) {
        assert(chain.length < ROOT_DEPTH_MAX);
        for (size_t i = 0; animation && i < animation->channel_count; i++)
            if (animation->channels[i].node == node)
                chain.channels[chain.length] = &animation->channels[i];
        chain.nodes[chain.length++] = &model->nodes[node];
    }
    return chain;
}

RootPose joint_pose(const JointChain *chain, double seconds)
{
    const ModelAnimation *animation = chain->animation;
    const double time = animation ? (animation->start + seconds) * animation->ticks_per_second : 0;
    struct aiMatrix4x4 world;
    aiIdentityMatrix4(&world);
    for (int i = chain->length; i-- > 0;) {
        const struct aiMatrix4x4 local =
            chain->channels[i] ? transform_at(chain->channels[i], time) : *chain->nodes[i]->rest;
        aiMultiplyMatrix4(&world, &local);
    }
    struct aiVector3D position, scale;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&world, &scale, &rotation, &position);
    /* A model's +x is the character's left, and Spar's +x is its right. */
    return (RootPose){{-position.x, position.y, position.z},
                      {rotation.x, -rotation.y, -rotation.z, rotation.w}};
}
