/* Bakes a bone's path into the few keys that a fight needs to follow it closely. */
#pragma once

#include "api/import/base/clip.h"

typedef struct BoneSource {
    const char *name;
    PoseAt *pose_at;
    /* The first time after `seconds` at which the path may have a corner or a jump, or infinity. */
    double (*key_after)(const void *context, double seconds);
    const void *context;
} BoneSource;

/* Adds the bone to the clip that clip_add made of `animation`, or leaves it out with a warning. */
void clip_add_bone(const ImportSource *source, json_t *clip, const ClipSource *animation,
                   const BoneSource *bone);
