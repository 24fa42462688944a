/* Reads a bone's path. */
#include "core/pack/clip.h"

#include <stddef.h>

const Bone *clip_bone(const Clip *clip, BoneName name)
{
    for (int32_t i = 0; clip && i < clip->bones.count; i++)
        if (clip->bones.items[i].name.symbol == name.symbol)
            return &clip->bones.items[i];
    return NULL;
}

const BoneKey *bone_key_at(const Bone *bone, double time)
{
    const BoneKey *low = bone->keys.items, *high = low + bone->keys.count;
    while (high - low > 1) {
        const BoneKey *middle = low + (high - low) / 2;
        *(middle->time <= time ? &low : &high) = middle;
    }
    return low;
}

Placement bone_at(const Bone *bone, double time)
{
    const BoneKey *key = bone_key_at(bone, time);
    if (time <= key->time || key + 1 == bone->keys.items + bone->keys.count)
        return key->placement;
    const double share = (time - key->time) / (key[1].time - key->time);
    return (Placement){vec_lerp(key->placement.position, key[1].placement.position, share),
                       rotation_then(key->placement.rotation,
                                     rotation_about(key->swing.axis, key->swing.degrees * share))};
}
