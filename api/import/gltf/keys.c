/* Joins the keys that assimp has read with what the guard has noted about them. */
#include "api/import/gltf/guard.h"

#include <assert.h>
#include <stdlib.h>

/* assimp has put the bytes of the four normalized integers in x and y. */
static void dequantise(struct aiQuaternion *rotation, int type)
{
    const union {
        float floats[2];
        int8_t bytes[4];
        uint8_t ubytes[4];
        int16_t shorts[4];
        uint16_t ushorts[4];
    } raw = {{rotation->x, rotation->y}};
    float q[4];
    for (int i = 0; i < 4; i++)
        q[i] = (float)fmax(-1, type == GLTF_BYTE    ? raw.bytes[i] / (double)INT8_MAX
                               : type == GLTF_UBYTE ? raw.ubytes[i] / (double)UINT8_MAX
                               : type == GLTF_SHORT ? raw.shorts[i] / (double)INT16_MAX
                                                    : raw.ushorts[i] / (double)UINT16_MAX);
    *rotation = (struct aiQuaternion){.x = q[0], .y = q[1], .z = q[2], .w = q[3]};
}

/* Returns false if the keys' times are out of order or are not numbers. */
static bool bind_list(ModelAnimation *animation, KeyList *keys, void *read, size_t count,
                      size_t size)
{
    /* assimp 6 returns a spline's two tangents as keys on either side of each value. */
    const bool tangents = keys->cubic && count == 3 * keys->count;
    /* A property that is not animated gets one key, which holds its value at rest. */
    assert(tangents || count == (keys->count ? keys->count : 1));
    keys->first = (char *)read + (tangents ? size : 0);
    keys->stride = tangents ? 3 * size : size;
    keys->count = tangents ? count / 3 : count;
    for (size_t k = 0; k < keys->count; k++) {
        if (!(key_time(keys, k) >= (k ? key_time(keys, k - 1) : -INFINITY)))
            return false;
        if (keys->stored_as && keys->stored_as != GLTF_FLOAT)
            dequantise(&((struct aiQuatKey *)key_at(keys, k))->mValue, keys->stored_as);
    }
    animation_cover(animation, key_time(keys, 0) / animation->ticks_per_second,
                    key_time(keys, keys->count - 1) / animation->ticks_per_second,
                    keys->count == 1);
    return true;
}

static void bind_splines(NodeChannel *channel, struct aiAnimation *const *splines)
{
    for (int property = 0; property < NODE_PROPERTIES; property++) {
        KeyList *keys = &channel->keys[property];
        if (!keys->cubic)
            continue;
        const struct aiNodeAnim *read = splines[keys->spline_index]->mChannels[0];
        keys->spline = property == NODE_ROTATION ? (void *)read->mRotationKeys
                       : property == NODE_SCALE  ? read->mScalingKeys
                                                 : read->mPositionKeys;
        for (size_t k = 0; keys->stored_as != GLTF_FLOAT && k < 3 * keys->count; k++)
            dequantise(&read->mRotationKeys[k].mValue, keys->stored_as);
    }
}

static bool bind_animation(size_t *slots, ModelAnimation *animation, const struct aiAnimation *read)
{
    assert(read->mNumChannels == animation->channel_count);
    animation->ticks_per_second = read->mTicksPerSecond;
    for (size_t i = 0; i < animation->channel_count; i++)
        slots[animation->channels[i].node] = i;
    for (size_t i = 0; i < animation->channel_count; i++) {
        const struct aiNodeAnim *from = read->mChannels[i];
        KeyList *keys = animation->channels[slots[strtol(from->mNodeName.data, NULL, 10)]].keys;
        if (!bind_list(animation, &keys[NODE_TRANSLATION], from->mPositionKeys,
                       from->mNumPositionKeys, sizeof(struct aiVectorKey)) ||
            !bind_list(animation, &keys[NODE_ROTATION], from->mRotationKeys, from->mNumRotationKeys,
                       sizeof(struct aiQuatKey)) ||
            !bind_list(animation, &keys[NODE_SCALE], from->mScalingKeys, from->mNumScalingKeys,
                       sizeof(struct aiVectorKey)))
            return false;
    }
    animation->start = fmin(animation->start, animation->end);
    return true;
}

void gltf_bind_keys(GltfGuard *guard, const struct aiScene *scene)
{
    Model *model = &guard->model;
    assert(scene->mRootNode->mNumChildren == (unsigned)model->node_count);
    const size_t count = model->animation_count;
    assert(scene->mNumAnimations == count + json_array_size(guard->splines));
    for (int i = 0; i < model->node_count; i++)
        model->nodes[i].rest = &scene->mRootNode->mChildren[i]->mTransformation;
    model->animation_count = 0;
    for (size_t i = 0; i < count; i++) {
        ModelAnimation animation = model->animations[i];
        for (size_t k = 0; k < animation.channel_count; k++)
            bind_splines(&animation.channels[k], scene->mAnimations + count);
        if (bind_animation(guard->slots, &animation, scene->mAnimations[i]))
            model->animations[model->animation_count++] = animation;
        else
            clip_leave_out(guard->source, animation.name, 0, "its keys' times are out of order");
    }
}
