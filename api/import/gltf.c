/* A glTF model's animations as clips. */
#include "api/import/clip.h"
#include "api/import/gltf_scene.h"

#include <assimp/cimport.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each frame takes a pose of every link, so this bounds a file's work. */
enum { LINKS_MAX = 32 };

typedef enum Path { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } Path;

/* A node on the way from the scene down to the root joint. */
typedef struct Link {
    int index;
    const struct aiNode *node;
    const struct aiNodeAnim *channel; /* Null if the animation leaves it alone. */
    bool keyed[PATH_COUNT], stepped[PATH_COUNT];
} Link;

typedef struct Rig {
    Link links[LINKS_MAX];
    int count;
    double start, end, ticks_per_second; /* The first and the last key are in ticks. */
    bool cubic;
} Rig;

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

static RootPose root_at(const void *context, double seconds)
{
    const Rig *rig = context;
    struct aiMatrix4x4 world;
    aiIdentityMatrix4(&world);
    for (int i = rig->count - 1; i >= 0; i--) {
        const struct aiMatrix4x4 local =
            link_at(&rig->links[i], rig->start + seconds * rig->ticks_per_second);
        aiMultiplyMatrix4(&world, &local);
    }
    struct aiVector3D position, scale;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&world, &scale, &rotation, &position);
    /* glTF's +x is the character's left, and Spar's its right. */
    return (RootPose){{-position.x, position.y, position.z},
                      {rotation.x, -rotation.y, -rotation.z, rotation.w}};
}

/* What the reduced document named a node or an animation. */
static int index_in(const struct aiString *name)
{
    char *end;
    const long index = strtol(name->data, &end, 10);
    return *end || end == name->data ? -1 : (int)index;
}

/* The root joint is links[0]. The scene is these nodes alone, each the last one's child. */
static bool find_links(Rig *rig, const GltfModel *model, const struct aiScene *scene)
{
    for (int node = model->root; node >= 0; node = model->parents[node]) {
        if (rig->count == LINKS_MAX)
            return false;
        rig->links[rig->count++].index = node;
    }
    const struct aiNode *node = scene->mRootNode;
    for (int i = rig->count - 1; i >= 0; i--) {
        if (!node)
            return false;
        rig->links[i].node = node;
        node = node->mNumChildren ? node->mChildren[0] : NULL;
    }
    return true;
}

static const struct aiNodeAnim *channel_of(const struct aiAnimation *animation, int node)
{
    for (unsigned i = 0; i < animation->mNumChannels; i++)
        if (index_in(&animation->mChannels[i]->mNodeName) == node)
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
            const char *joining = json_string_value(json_object_get(sampler, "interpolation"));
            const Path path = *name == 't'   ? PATH_TRANSLATION
                              : *name == 'r' ? PATH_ROTATION
                                             : PATH_SCALE;
            link->keyed[path] = keys_of(link->channel, path).count > 0;
            link->stepped[path] = strcmp(joining, "STEP") == 0;
            rig->cubic |= strcmp(joining, "CUBICSPLINE") == 0;
        }
    }
}

/* False if some key's time is not a number or is out of order. A lone key holds for ever, and
 * assimp makes one up at time 0 for what is not animated, so it does not start a clip. */
static bool find_span(Rig *rig, const struct aiAnimation *animation)
{
    rig->start = INFINITY;
    rig->end = 0;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        for (Path path = 0; path < PATH_COUNT; path++) {
            const Keys keys = keys_of(animation->mChannels[i], path);
            for (size_t k = 0; k < keys.count; k++)
                if (!(key_time(keys, k) >= (k ? key_time(keys, k - 1) : -INFINITY)))
                    return false;
            if (keys.count > 1)
                rig->start = fmin(rig->start, key_time(keys, 0));
            if (keys.count > 0)
                rig->end = fmax(rig->end, key_time(keys, keys.count - 1));
        }
    }
    rig->start = fmin(rig->start, rig->end);
    return true;
}

static bool keys_fall_on_frames(const struct aiScene *scene, double fps)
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

/* glTF has only seconds, but exporters put keys on the frames of the rate that was worked at. */
static double rate_of(const Source *source, const struct aiScene *scene)
{
    static const double USUAL[] = {CLIP_DEFAULT_FPS, 24, 25, 60, 48, 50, 120};
    if (source->fps > 0)
        return source->fps;
    for (size_t i = 0; i < sizeof USUAL / sizeof *USUAL; i++)
        if (keys_fall_on_frames(scene, USUAL[i]))
            return USUAL[i];
    source_warn(source, 0,
                "its keys fit no usual frame rate; the clips are at %d fps unless the fps option "
                "gives another",
                CLIP_DEFAULT_FPS);
    return CLIP_DEFAULT_FPS;
}

static void add_clips(const Source *source, const GltfModel *model, const struct aiScene *scene,
                      json_t *clips)
{
    Rig at_rest = {0};
    if (!find_links(&at_rest, model, scene)) {
        source_fail(source, IMPORT_BAD_CONTENT, 0, "/nodes/%d: the root joint is more than %d deep",
                    model->root, LINKS_MAX);
        return;
    }
    const double fps = rate_of(source, scene);
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *keys = scene->mAnimations[i];
        json_t *name = gltf_animation_name(model, (size_t)index_in(&keys->mName));
        Rig rig = at_rest;
        rig.ticks_per_second = keys->mTicksPerSecond;
        bind_links(&rig, keys, json_array_get(json_object_get(model->document, "animations"), i));
        const bool ordered = find_span(&rig, keys);
        const Animation animation = {.name = json_string_value(name),
                                     .fps = fps,
                                     .seconds = (rig.end - rig.start) / rig.ticks_per_second,
                                     .pose_at = root_at,
                                     .context = &rig};
        if (!ordered)
            clip_leave_out(source, animation.name, 0, "its keys' times are out of order");
        else if (json_object_get(clip_add(source, clips, &animation), "root") && rig.cubic)
            source_warn(source, 0,
                        "\"%s\": its root's spline keys are joined by straight lines; export "
                        "sampled animations to keep the curve",
                        animation.name);
        json_decref(name);
    }
}

void gltf_read(const Source *source, json_t *clips)
{
    GltfModel model;
    const struct aiScene *scene =
        gltf_open(&model, source) ? gltf_scene_load(&model, source) : NULL;
    if (scene) {
        add_clips(source, &model, scene, clips);
        aiReleaseImport(scene);
    }
    gltf_close(&model);
}
