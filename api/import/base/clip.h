/* Builds a pack's clip from an animation's length, events and root poses. */
#pragma once

#include "api/import/base/source.h"

enum { CLIP_DEFAULT_FPS = 30 };

/* A pose in Spar's axes, which are also Unity's. */
typedef struct RootPose {
    double position[3];
    double rotation[4]; /* A quaternion: x, y, z, w. */
} RootPose;

typedef struct ClipSource {
    const char *name;
    int line;
    double fps, seconds;
    size_t event_count; /* The caller adds the events afterwards. */
    /* Poses the root at a time from 0 to `seconds`. It is null for an animation without a root. */
    RootPose (*pose_at)(const void *context, double seconds);
    const void *context;
} ClipSource;

/* Adds the clip to `clips` and lends it out, or leaves it out with a warning and returns null. */
json_t *clip_add(const ImportSource *source, json_t *clips, const ClipSource *animation);

/* `position` is in frames from the clip's start. If it lies outside the clip, the event goes on the
 * nearest frame and the result is false. */
bool clip_add_event(json_t *clip, const char *name, double position);

/* Counts an animation as left out, and says why. */
void clip_leave_out(const ImportSource *source, const char *name, int line, const char *why);

/* How many degrees the rotation `now` has turned about the vertical since `start`, counted on from
 * `before`. A body that is upside down, as in a roll, faces no way in particular, and keeps the yaw
 * that it had. */
double clip_yaw_since(const double *start, const double *now, double before);

/* Whether a number of frames is whole, allowing for a float's rounding. */
bool clip_on_frame(double position);

/* The index of the last key at or before `time`, or else 0. Each key starts with its time. */
size_t clip_key_at(const void *keys, size_t count, size_t stride, double time);
