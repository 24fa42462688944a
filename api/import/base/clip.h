/* Builds a pack's clip from an animation's length, events and root poses. */
#pragma once

#include "api/import/base/pose.h"
#include "api/import/base/source.h"

enum { CLIP_DEFAULT_FPS = 30, CLIP_FARTHEST = 1000000 };

typedef struct ClipSource {
    const char *name;
    int line;
    double fps, seconds;
    size_t event_count; /* The caller adds the events afterwards. */
    PoseAt *pose_at;    /* Poses the root. It is null for an animation without one. */
    const void *context;
} ClipSource;

/* Adds the clip to `clips` and lends it out, or leaves it out with a warning and returns null. It
 * also returns null for an animation that the options do not choose. */
json_t *clip_add(const ImportSource *source, json_t *clips, const ClipSource *animation);

/* `position` is in frames from the clip's start. If it lies outside the clip, the event goes on the
 * nearest frame and the result is false. */
bool clip_add_event(json_t *clip, const char *name, double position);

/* Counts an animation as left out and says why, if the options choose it. */
void clip_leave_out(const ImportSource *source, const char *name, int line, const char *why);

/* Fails the import if a clip option has chosen none of the animations that were met. */
void clips_check_choice(const ImportSource *source);

/* Whether a number of frames is whole, allowing for a float's rounding. */
bool clip_on_frame(double position);

/* The index of the last key at or before `time`, or else 0. Each key starts with its time. */
size_t clip_key_at(const void *keys, size_t count, size_t stride, double time);
