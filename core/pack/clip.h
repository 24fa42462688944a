/* What a fight needs of an animation. */
#pragma once

#include "core/base/list.h"
#include "core/expr/expr.h"
#include "core/geometry/rotation.h"

#include <stdint.h>

enum { CLIP_BONES_MAX = 64, BONE_KEYS_MAX = 4096 };

typedef struct Marker {
    const char *name;
    int32_t frame;
} Marker;
typedef LIST(Marker) Markers;

/* How a shape or a cue names a bone. */
typedef struct BoneName {
    const char *text; /* Null for no bone. */
    Symbol symbol;
} BoneName;

typedef struct BoneKey {
    double time;         /* In frames since the clip's start. */
    Placement placement; /* In the actor's axes, with root motion taken out. */
    Swing swing;         /* To the next key. */
} BoneKey;

/* One bone's path through a clip. */
typedef struct Bone {
    BoneName name;
    LIST(BoneKey) keys; /* At least one, in order of time. */
    double reach;       /* The farthest that it goes from the feet, measured level. */
} Bone;

typedef struct Clip {
    const char *id; /* Null when it is inline. */
    double fps;
    int32_t frames;
    Markers events;
    const Vec *root;        /* Null, or frames + 1 of them. */
    const double *root_yaw; /* Likewise. */
    LIST(Bone) bones;       /* By name. */
} Clip;

/* Null where the clip is null, or lacks the bone. */
const Bone *clip_bone(const Clip *clip, BoneName name);
/* The last key at or before `time`, or else the first. */
const BoneKey *bone_key_at(const Bone *bone, double time);
Placement bone_at(const Bone *bone, double time);
