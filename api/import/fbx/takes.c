/* Reads an FBX file's takes, as one channel for each node that a take animates. */
#include "api/import/fbx/skeleton.h"
#include "core/pack/skill.h"

#include <assimp/cimport.h>
#include <string.h>

/* Keys are sparse if they skip a frame, and turn or move the node by more than this meanwhile. */
static const double SPARSE_FRAMES = 1.5, SPARSE_COSINE = 0.9998, SPARSE_METRES = 0.02;

/* What assimp has read of one node in one take. */
typedef struct NodeKeys {
    struct aiNodeAnim *parts[FBX_PART_COUNT];
} NodeKeys;

static bool has_keys(const struct aiNodeAnim *read)
{
    return read->mNumPositionKeys && read->mNumRotationKeys && read->mNumScalingKeys;
}

static NodeChannel channel_of(const struct aiNodeAnim *read, int node)
{
    return (NodeChannel){node, .keys = {{(char *)read->mPositionKeys, read->mNumPositionKeys,
                                         .stride = sizeof(struct aiVectorKey)},
                                        {(char *)read->mRotationKeys, read->mNumRotationKeys,
                                         .stride = sizeof(struct aiQuatKey)},
                                        {(char *)read->mScalingKeys, read->mNumScalingKeys,
                                         .stride = sizeof(struct aiVectorKey)}}};
}

static bool is_sparse(const struct aiNodeAnim *read, double unit, double ticks_per_frame)
{
    const double gap = SPARSE_FRAMES * ticks_per_frame;
    for (unsigned i = 1; i < read->mNumRotationKeys; i++) {
        const struct aiQuatKey *key = &read->mRotationKeys[i];
        const struct aiQuaternion p = key[-1].mValue, q = key->mValue;
        if (key->mTime - key[-1].mTime > gap &&
            fabsf(p.w * q.w + p.x * q.x + p.y * q.y + p.z * q.z) < SPARSE_COSINE)
            return true;
    }
    for (unsigned i = 1; i < read->mNumPositionKeys; i++) {
        const struct aiVectorKey *key = &read->mPositionKeys[i];
        struct aiVector3D step = key->mValue;
        aiVector3Subtract(&step, &key[-1].mValue);
        if (key->mTime - key[-1].mTime > gap && aiVector3Length(&step) * unit > SPARSE_METRES)
            return true;
    }
    return false;
}

static bool has_changing_keys(const NodeChannel *channel)
{
    for (int property = 0; property < NODE_SCALE; property++) {
        const KeyList *keys = &channel->keys[property];
        for (size_t k = 1; k < keys->count; k++)
            if (memcmp((char *)key_at(keys, k) + sizeof(double), keys->first + sizeof(double),
                       sizeof(struct aiVector3D)) != 0)
                return true;
    }
    return false;
}

/* FBX applies the inverse of a post-rotation. assimp's helper does too, but its keys do not. */
static void invert_post_rotation(struct aiNodeAnim *read, const struct aiMatrix4x4 *inverse)
{
    struct aiQuaternion rotation;
    struct aiVector3D unused;
    aiMatrix4DecomposeNoScaling(inverse, &rotation, &unused);
    for (unsigned i = 0; i < read->mNumRotationKeys; i++) {
        aiQuaternionMultiply(&read->mRotationKeys[i].mValue, &rotation);
        aiQuaternionMultiply(&read->mRotationKeys[i].mValue, &rotation);
    }
}

static struct aiMatrix4x4 product_at(const FbxNode *node, const NodeKeys *keys,
                                     const ModelAnimation *take, double seconds)
{
    struct aiMatrix4x4 product;
    aiIdentityMatrix4(&product);
    for (FbxPart part = 0; part < FBX_WHOLE; part++) {
        if (keys->parts[part]) {
            const NodeChannel channel = channel_of(keys->parts[part], NONE);
            const struct aiMatrix4x4 animated = channel_transform(take, &channel, seconds);
            aiMultiplyMatrix4(&product, &animated);
        } else if (node->parts[part]) {
            aiMultiplyMatrix4(&product, node->parts[part]);
        }
    }
    return product;
}

/* Samples the product of a node's parts on every frame, as Unity does. */
static NodeChannel resample(FbxSkeleton *skeleton, int node, const NodeKeys *keys,
                            const ModelAnimation *take, double fps)
{
    const unsigned count = (unsigned)ceil(take->end * fps) + 1;
    if ((skeleton->key_total += (int64_t)NODE_PROPERTIES * count) > MODEL_KEYS_MAX) {
        import_fail(skeleton->source, IMPORT_BAD_CONTENT, 0, "it has more than 10,000,000 keys");
        return (NodeChannel){0};
    }
    struct aiNodeAnim made = {
        .mNumPositionKeys = count,
        .mNumRotationKeys = count,
        .mNumScalingKeys = count,
        .mPositionKeys = REGION_NEW(&skeleton->region, struct aiVectorKey, count),
        .mRotationKeys = REGION_NEW(&skeleton->region, struct aiQuatKey, count),
        .mScalingKeys = REGION_NEW(&skeleton->region, struct aiVectorKey, count)};
    for (unsigned i = 0; i < count && !skeleton->region.exhausted; i++) {
        const struct aiMatrix4x4 product = product_at(&skeleton->nodes[node], keys, take, i / fps);
        made.mPositionKeys[i].mTime = made.mRotationKeys[i].mTime = made.mScalingKeys[i].mTime =
            i / fps * take->ticks_per_second;
        aiDecomposeMatrix(&product, &made.mScalingKeys[i].mValue, &made.mRotationKeys[i].mValue,
                          &made.mPositionKeys[i].mValue);
    }
    if (skeleton->region.exhausted)
        import_fail_for_memory(skeleton->source);
    return channel_of(&made, node);
}

static NodeChannel join_parts(FbxSkeleton *skeleton, int node, const NodeKeys *keys,
                              const ModelAnimation *take)
{
    const double fps = take->fps > 0 ? take->fps : CLIP_DEFAULT_FPS;
    const struct aiMatrix4x4 *post_rotation = skeleton->nodes[node].parts[FBX_POST_ROTATION];
    struct aiNodeAnim *whole = keys->parts[FBX_WHOLE];
    if (whole && post_rotation)
        invert_post_rotation(whole, post_rotation);
    NodeChannel channel =
        whole ? channel_of(whole, node) : resample(skeleton, node, keys, take, fps);
    for (FbxPart part = 0; part < FBX_PART_COUNT; part++)
        channel.may_curve |= keys->parts[part] && is_sparse(keys->parts[part], fbx_unit(skeleton),
                                                            take->ticks_per_second / fps);
    return channel;
}

static void note_channel(FbxNode *own, ModelNode *node, const NodeChannel *channel)
{
    const KeyList *scales = &channel->keys[NODE_SCALE];
    for (size_t k = 0; k < scales->count; k++)
        own->is_scaled |= fbx_changes_size(((struct aiVectorKey *)key_at(scales, k))->mValue);
    /* Root motion often lies on an empty node above the skeleton. */
    node->is_joint |= own->is_empty && has_changing_keys(channel);
    if (own->namesake != NONE)
        node->fault =
            "shares its name with another, so their keys cannot be told apart; rename one";
}

/* `keys` has room for every node, and is zeroed before and after. */
static void read_channels(FbxSkeleton *skeleton, const struct aiAnimation *read, NodeKeys *keys,
                          ModelAnimation *take)
{
    for (unsigned i = 0; i < read->mNumChannels; i++) {
        size_t length;
        const char *name = read->mChannels[i]->mNodeName.data;
        const FbxPart part = fbx_part_named(name, &length);
        const json_int_t node =
            json_integer_value(json_object_getn(skeleton->indices, name, length));
        if (node == 0 || part == FBX_PART_COUNT || !has_keys(read->mChannels[i]))
            continue;
        if (memcmp(&keys[node], &(NodeKeys){0}, sizeof *keys) == 0)
            take->channels[take->channel_count++].node = (int)node;
        keys[node].parts[part] = read->mChannels[i];
    }
    for (size_t i = 0; i < take->channel_count && import_ok(skeleton->source); i++) {
        const int node = take->channels[i].node;
        take->channels[i] = join_parts(skeleton, node, &keys[node], take);
        keys[node] = (NodeKeys){0};
        if (import_ok(skeleton->source))
            note_channel(&skeleton->nodes[node], &skeleton->model.nodes[node], &take->channels[i]);
    }
}

/* A file that states no rate has its times in seconds. */
static double stated_fps(const struct aiAnimation *read)
{
    return read->mTicksPerSecond == 1 ? 0 : round(read->mTicksPerSecond * 1000) / 1000;
}

bool fbx_read_takes(FbxSkeleton *skeleton)
{
    const ImportSource *source = skeleton->source;
    const struct aiScene *scene = skeleton->scene;
    Model *model = &skeleton->model;
    if (scene->mNumAnimations == 0)
        return import_fail(source, IMPORT_BAD_CONTENT, 0, "it has no take that animates anything");
    model->animations = REGION_NEW(&skeleton->region, ModelAnimation, scene->mNumAnimations);
    NodeKeys *keys = REGION_NEW(&skeleton->region, NodeKeys, (size_t)model->node_count);
    for (unsigned i = 0; i < scene->mNumAnimations && import_ok(source); i++) {
        const struct aiAnimation *read = scene->mAnimations[i];
        ModelAnimation take = {
            .name = read->mName.data,
            .channels = REGION_NEW(&skeleton->region, NodeChannel, read->mNumChannels + 1),
            .ticks_per_second = read->mTicksPerSecond,
            .fps = stated_fps(read),
            .end = read->mDuration / read->mTicksPerSecond};
        if (skeleton->region.exhausted)
            return import_fail_for_memory(source);
        if (!(take.ticks_per_second >= 1 && take.fps <= IMPORT_FPS_MAX))
            return import_fail(source, IMPORT_BAD_CONTENT, 0, "its frame rate is not from 1 to %d",
                               IMPORT_FPS_MAX);
        if (!(read->mDuration >= 0 && read->mDuration <= SKILL_FRAMES_MAX)) {
            clip_leave_out(source, take.name, 0,
                           "it ends before it starts, or is longer than 1,000,000 frames");
            continue;
        }
        read_channels(skeleton, read, keys, &take);
        model->animations[model->animation_count++] = take;
    }
    for (int node = 0; node < model->node_count; node++)
        if (skeleton->nodes[node].namesake != NONE)
            model->nodes[node].fault = model->nodes[skeleton->nodes[node].namesake].fault;
    return import_ok(source);
}
