/* Builds a pack's clip from an animation's length, events and root poses. */
#pragma once

#include "api/import/readers.h"

enum { CLIP_DEFAULT_FPS = 30 };

/* In Spar's axes, which are Unity's. */
typedef struct RootPose {
    double position[3];
    double rotation[4]; /* A quaternion: x, y, z, w. */
} RootPose;

typedef struct Animation {
    const char *name;
    int line;
    double fps, seconds;
    size_t event_count; /* Still to be added. */
    /* The root at a time from 0 to `seconds`. Null for an animation without one. */
    RootPose (*pose_at)(const void *context, double seconds);
    const void *context;
} Animation;

/* Adds the clip to `clips` and lends it out; or is null, after a warning that says why not. */
json_t *clip_add(const Source *source, json_t *clips, const Animation *animation);

/* `position` is in frames from the clip's start. False if that lies outside the clip: then the
 * event is on the nearest frame. */
bool clip_add_event(json_t *clip, const char *name, double position);

/* Counts an animation as left out, and says why. */
void clip_leave_out(const Source *source, const char *name, int line, const char *why);

/* How many degrees the rotation `now` has turned about the vertical since `start`, counted on from
 * `before`. A body that is upside down, as in a roll, faces no way in particular, and keeps the yaw
 * that it had. */
double clip_yaw_since(const double *start, const double *now, double before);

/* Whether a number of frames is whole, but for what a float's rounding adds. */
bool clip_on_frame(double position);
