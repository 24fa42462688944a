#include "api/import/gltf_rig.h"

#include <assimp/cimport.h>
#include <math.h>

/* assimp's two kinds of key both start with their time. */
typedef struct Keys {
    const void *items;
    size_t count, stride;
} Keys;

static Keys keys_of(const struct aiNodeAnim *channel, Path path)
{
    if (path == PATH_ROTATION)
        return (Keys){channel->mRotationKeys, channel->mNumRotationKeys, sizeof(struct aiQuatKey)};
    if (path == PATH_SCALE)
        return (Keys){channel->mScalingKeys, channel->mNumScalingKeys, sizeof(struct aiVectorKey)};
    return (Keys){channel->mPositionKeys, channel->mNumPositionKeys, sizeof(struct aiVectorKey)};
}

static double key_time(Keys keys, size_t index)
{
    return *(const double *)((const char *)keys.items + index * keys.stride);
}

typedef struct Blend {
    size_t from, to;
    float share;
} Blend;

static Blend blend_at(const Link *link, Path path, double time)
{
    const Keys keys = keys_of(link->channel, path);
    /* A key that is meant for this very frame may be saved a little late. */
    const double reached = time * (1 + 5e-7);
    size_t low = 0, high = keys.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(key_time(keys, middle) <= reached ? &low : &high) = middle;
    }
    const double from = key_time(keys, low);
    if (high == keys.count || link->stepped[path] || time <= from)
        return (Blend){low, low, 0};
    return (Blend){low, high, (float)((time - from) / (key_time(keys, high) - from))};
}

static struct aiVector3D vector_at(const struct aiVectorKey *keys, Blend blend)
{
    const struct aiVector3D a = keys[blend.from].mValue, b = keys[blend.to].mValue;
    return (struct aiVector3D){a.x + (b.x - a.x) * blend.share, a.y + (b.y - a.y) * blend.share,
                               a.z + (b.z - a.z) * blend.share};
}

static struct aiMatrix4x4 link_at(const Link *link, double time)
{
    struct aiMatrix4x4 matrix = link->node->mTransformation;
    const struct aiNodeAnim *channel = link->channel;
    if (!channel)
        return matrix;
    struct aiVector3D position, scale;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&matrix, &scale, &rotation, &position);
    if (link->keyed[PATH_TRANSLATION])
        position = vector_at(channel->mPositionKeys, blend_at(link, PATH_TRANSLATION, time));
    if (link->keyed[PATH_SCALE])
        scale = vector_at(channel->mScalingKeys, blend_at(link, PATH_SCALE, time));
    if (link->keyed[PATH_ROTATION]) {
        const Blend blend = blend_at(link, PATH_ROTATION, time);
        aiQuaternionInterpolate(&rotation, &channel->mRotationKeys[blend.from].mValue,
                                &channel->mRotationKeys[blend.to].mValue, blend.share);
        aiQuaternionNormalize(&rotation);
    }
    aiMatrix4FromScalingQuaternionPosition(&matrix, &(struct aiVector3D){1, 1, 1}, &rotation,
                                           &position);
    struct aiMatrix4x4 scaling;
    aiMatrix4Scaling(&scaling, &scale);
    aiMultiplyMatrix4(&matrix, &scaling);
    return matrix;
}

RootPose rig_pose(const Rig *rig, int link, double seconds)
{
    struct aiMatrix4x4 world;
    aiIdentityMatrix4(&world);
    for (int i = 0; i <= link; i++) {
        const struct aiMatrix4x4 local =
            link_at(&rig->links[i], (rig->start + seconds) * rig->ticks_per_second);
        aiMultiplyMatrix4(&world, &local);
    }
    struct aiVector3D position, scale;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&world, &scale, &rotation, &position);
    /* glTF's +x is the character's left, and Spar's its right. */
    return (RootPose){{-position.x, position.y, position.z},
                      {rotation.x, -rotation.y, -rotation.z, rotation.w}};
}

/* The scene is the links alone, each the last one's child. */
bool rig_at_rest(Rig *rig, const GltfModel *model, const struct aiScene *scene)
{
    *rig = (Rig){0};
    for (const struct aiNode *node = scene->mRootNode; node && rig->count < RIG_LINKS_MAX;
         node = node->mNumChildren ? node->mChildren[0] : NULL)
        rig->links[rig->count++] = (Link){.index = gltf_index_in(&node->mName), .node = node};
    return rig->count > 0 && rig->links[rig->count - 1].index == model->lowest_root;
}

static const struct aiNodeAnim *channel_of(const struct aiAnimation *animation, int node)
{
    for (unsigned i = 0; i < animation->mNumChannels; i++)
        if (gltf_index_in(&animation->mChannels[i]->mNodeName) == node)
            return animation->mChannels[i];
    return NULL;
}

/* assimp does not pass on how keys are joined, so that comes from the document. */
static void bind_links(Rig *rig, const struct aiAnimation *animation, const json_t *reduced)
{
    const json_t *channels = json_object_get(reduced, "channels");
    for (Link *link = rig->links; link < rig->links + rig->count; link++) {
        link->channel = channel_of(animation, link->index);
        for (size_t i = 0; link->channel && i < json_array_size(channels); i++) {
            const json_t *target = json_object_get(json_array_get(channels, i), "target");
            if (gltf_size(target, "node", -1) != link->index)
                continue;
            const json_t *sampler = json_array_get(json_object_get(reduced, "samplers"), i);
            const char *name = json_string_value(json_object_get(target, "path"));
            const Path path = *name == 't'   ? PATH_TRANSLATION
                              : *name == 'r' ? PATH_ROTATION
                                             : PATH_SCALE;
            link->keyed[path] = keys_of(link->channel, path).count > 0;
            link->stepped[path] = gltf_has_text(sampler, "interpolation", "STEP");
            link->cubic |= gltf_has_text(sampler, "interpolation", "CUBICSPLINE");
        }
    }
}

/* False if some key's time is not a number or is out of order. A lone key holds for ever, and
 * assimp makes one up at time 0 for what is not animated, so it does not start a clip. */
static bool find_span(Rig *rig, const struct aiAnimation *animation, const json_t *reduced)
{
    double start = INFINITY, end = 0;
    json_unpack((json_t *)reduced, "{s{s?Fs?F}}", "extras", "start", &start, "end", &end);
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        for (Path path = 0; path < PATH_COUNT; path++) {
            const Keys keys = keys_of(animation->mChannels[i], path);
            for (size_t k = 0; k < keys.count; k++)
                if (!(key_time(keys, k) >= (k ? key_time(keys, k - 1) : -INFINITY)))
                    return false;
            if (keys.count > 1)
                start = fmin(start, key_time(keys, 0) / rig->ticks_per_second);
            if (keys.count > 0)
                end = fmax(end, key_time(keys, keys.count - 1) / rig->ticks_per_second);
        }
    }
    rig->start = fmin(start, end);
    rig->seconds = end - rig->start;
    return true;
}

bool rig_animate(Rig *rig, const GltfModel *model, const struct aiScene *scene, unsigned animation)
{
    const struct aiAnimation *keys = scene->mAnimations[animation];
    const json_t *reduced =
        json_array_get(json_object_get(model->document, "animations"), animation);
    rig->ticks_per_second = keys->mTicksPerSecond;
    bind_links(rig, keys, reduced);
    return find_span(rig, keys, reduced);
}

bool rig_keys_fall_on_frames(const struct aiScene *scene, double fps)
{
    for (unsigned a = 0; a < scene->mNumAnimations; a++) {
        const struct aiAnimation *animation = scene->mAnimations[a];
        for (unsigned i = 0; i < animation->mNumChannels * PATH_COUNT; i++) {
            const Keys keys = keys_of(animation->mChannels[i / PATH_COUNT], i % PATH_COUNT);
            for (size_t k = 0; k < keys.count; k++)
                if (!clip_on_frame(key_time(keys, k) / animation->mTicksPerSecond * fps))
                    return false;
        }
    }
    return true;
}
