/* Changing the lengths of a skill's phases, in its JSON, so that its timeline stays in step. */
#pragma once

#include "api/pack/reader/names.h"

enum { PHASES_MAX = 64 };

/* The lengths of a skill's `phases`, or else of its startup, active and recovery. */
typedef struct PhaseLengths {
    int32_t count; /* 0 where the skill does not give them readably. */
    int32_t frames[PHASES_MAX];
    uint64_t names[PHASES_MAX]; /* Hashes, which stay valid when the skill changes. */
} PhaseLengths;

/* `clips` maps ids to the clips that give lengths under "drive": "action". It may be null. */
PhaseLengths retime_lengths(const json_t *skill, const json_t *clips);

/* Whether one clip gives the skill its length, so that its timeline belongs to the animation. */
bool retime_follows_clip(const json_t *skill);

/* Whether a pointer within a skill leads to what gives its phases their lengths. */
bool retime_is_length(const char *path);

/* Moves the numbered frames of a skill's items and markers from the phases `before` to the phases
 * `after`, which are matched by name. Each keeps its place in its own phase, as far as that still
 * reaches, and a window that ended with a phase still does. What was in a phase that has no frames
 * left goes to the frame after it. Gives the place of the first window or hit that lay wholly in
 * such a phase, or -1. */
int32_t retime_frames(json_t *skill, const PhaseLengths *before, const PhaseLengths *after);

/* Gives a window that has `during` the same frames as numbers, or leaves it where there is no one
 * such phase. */
void retime_untie(json_t *item, const json_t *skill, const json_t *clips);
