/* Interpolates keys, which assimp reads but does not evaluate. */
#include "api/import/model/model.h"

#include <assert.h>
#include <assimp/cimport.h>
#include <string.h>

/* A joint that is scaled to nothing, to hide what it holds, would have no axes. */
static const float SCALE_LEAST = 1e-6F;

typedef struct KeyPair {
    size_t from, to;
    float share;   /* How far the time lies from the first key to the second. */
    float seconds; /* Between the keys. */
} KeyPair;

static KeyPair keys_around(const KeyList *keys, double time, double ticks_per_second)
{
    const size_t index = clip_key_at(keys->first, keys->count, keys->stride, time);
    const double from = key_time(keys, index);
    if (index + 1 == keys->count || keys->stepped || time <= from)
        return (KeyPair){index, index, 0, 0};
    const double span = key_time(keys, index + 1) - from;
    return (KeyPair){index, index + 1, (float)((time - from) / span),
                     (float)(span / ticks_per_second)};
}

/* One number of a spline, from a key's value and slope out, and the next key's slope in and value.
 */
static float hermite(KeyPair pair, float from, float out, float in, float to)
{
    const float t = pair.share, s = 1 - t;
    return from + (to - from) * t * t * (3 - 2 * t) + pair.seconds * t * s * (out * s - in * t);
}

static struct aiVector3D vector_at(const KeyList *keys, KeyPair pair)
{
    if (keys->spline && pair.to != pair.from) {
        const struct aiVectorKey *four =
            (const struct aiVectorKey *)keys->spline + 3 * pair.from + 1;
        const struct aiVector3D a = four[0].mValue, b = four[1].mValue, c = four[2].mValue,
                                d = four[3].mValue;
        return (struct aiVector3D){hermite(pair, a.x, b.x, c.x, d.x),
                                   hermite(pair, a.y, b.y, c.y, d.y),
                                   hermite(pair, a.z, b.z, c.z, d.z)};
    }
    const struct aiVectorKey *from = key_at(keys, pair.from), *to = key_at(keys, pair.to);
    const struct aiVector3D a = from->mValue, b = to->mValue;
    return (struct aiVector3D){a.x + (b.x - a.x) * pair.share, a.y + (b.y - a.y) * pair.share,
                               a.z + (b.z - a.z) * pair.share};
}

static struct aiQuaternion rotation_at(const KeyList *keys, KeyPair pair)
{
    struct aiQuaternion rotation;
    if (keys->spline && pair.to != pair.from) {
        const struct aiQuatKey *four = (const struct aiQuatKey *)keys->spline + 3 * pair.from + 1;
        const struct aiQuaternion a = four[0].mValue, b = four[1].mValue, c = four[2].mValue,
                                  d = four[3].mValue;
        rotation = (struct aiQuaternion){.w = hermite(pair, a.w, b.w, c.w, d.w),
                                         .x = hermite(pair, a.x, b.x, c.x, d.x),
                                         .y = hermite(pair, a.y, b.y, c.y, d.y),
                                         .z = hermite(pair, a.z, b.z, c.z, d.z)};
    } else {
        const struct aiQuatKey *from = key_at(keys, pair.from), *to = key_at(keys, pair.to);
        aiQuaternionInterpolate(&rotation, &from->mValue, &to->mValue, pair.share);
    }
    aiQuaternionNormalize(&rotation);
    return rotation;
}

static float visible(float scale)
{
    return scale == 0 ? SCALE_LEAST : scale;
}

struct aiMatrix4x4 channel_transform(const ModelAnimation *animation, const NodeChannel *channel,
                                     double seconds)
{
    const double rate = animation->ticks_per_second, time = (animation->start + seconds) * rate;
    const KeyList *moves = &channel->keys[NODE_TRANSLATION], *turns = &channel->keys[NODE_ROTATION],
                  *scales = &channel->keys[NODE_SCALE];
    const struct aiVector3D position = vector_at(moves, keys_around(moves, time, rate));
    const struct aiQuaternion rotation = rotation_at(turns, keys_around(turns, time, rate));
    const struct aiVector3D size = vector_at(scales, keys_around(scales, time, rate));
    const struct aiVector3D scale = {visible(size.x), visible(size.y), visible(size.z)};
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
        assert(chain.length < JOINT_DEPTH_MAX);
        for (size_t i = 0; animation && i < animation->channel_count; i++)
            if (animation->channels[i].node == node)
                chain.channels[chain.length] = &animation->channels[i];
        chain.nodes[chain.length++] = &model->nodes[node];
    }
    return chain;
}

JointPose joint_orientation(struct aiVector3D up, struct aiVector3D forward)
{
    struct aiVector3D x, y = up, z = forward;
    aiVector3NormalizeSafe(&y);
    aiVector3CrossProduct(&x, &y, &z);
    aiVector3NormalizeSafe(&x);
    aiVector3CrossProduct(&z, &x, &y);
    struct aiQuaternion rotation;
    aiCreateQuaternionFromMatrix(
        &rotation, &(struct aiMatrix3x3){x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z});
    return pose_normalised(
        (JointPose){.rotation = {rotation.x, rotation.y, rotation.z, rotation.w}});
}

JointPose joint_pose(const JointChain *chain, double seconds)
{
    struct aiMatrix4x4 world;
    aiIdentityMatrix4(&world);
    for (int i = chain->length; i-- > 0;) {
        const struct aiMatrix4x4 local =
            chain->channels[i] ? channel_transform(chain->animation, chain->channels[i], seconds)
                               : *chain->nodes[i]->rest;
        aiMultiplyMatrix4(&world, &local);
    }
    /* Scale may skew a joint's axes, or mirror them. A bone runs along y, so that is kept. */
    JointPose pose = joint_orientation((struct aiVector3D){world.a2, world.b2, world.c2},
                                       (struct aiVector3D){world.a3, world.b3, world.c3});
    memcpy(pose.position, (double[]){world.a4, world.b4, world.c4}, sizeof pose.position);
    /* A model's +x is the character's left, and Spar's +x is its right. */
    return pose_mirrored(pose);
}

JointPose joint_at_rest(const Model *model, int node)
{
    const JointChain chain = joint_chain(model, node, NULL);
    return joint_pose(&chain, 0);
}

double joint_key_after(const JointChain *chain, double seconds)
{
    const ModelAnimation *animation = chain->animation;
    const double time = (animation->start + seconds) * animation->ticks_per_second;
    double next = INFINITY;
    for (int i = 0; i < chain->length; i++)
        for (int property = 0; chain->channels[i] && property < NODE_PROPERTIES; property++) {
            const KeyList *keys = &chain->channels[i]->keys[property];
            size_t index = clip_key_at(keys->first, keys->count, keys->stride, time);
            index += key_time(keys, index) <= time;
            next = index < keys->count ? fmin(next, key_time(keys, index)) : next;
        }
    return next / animation->ticks_per_second - animation->start;
}
