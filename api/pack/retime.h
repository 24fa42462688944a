/* Changing the lengths of a skill's phases, in its JSON, so that its timeline stays in step. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { PHASES_MAX = 64, PLAIN_PHASES = 3 };

/* Those of a skill without `phases`. */
extern const char *const plain_phase_names[PLAIN_PHASES];

/* In frames, in the order of `phases`, or else of startup, active and recovery. */
typedef struct PhaseLengths {
    int32_t count; /* 0 where the skill does not give them readably. */
    int32_t frames[PHASES_MAX];
} PhaseLengths;

/* `clips` maps ids to the clips that give lengths under "drive": "action". It may be null. */
PhaseLengths retime_lengths(const json_t *skill, const json_t *clips);

/* Whether one clip gives the skill its length, so that its timeline belongs to the animation. */
bool retime_follows_clip(const json_t *skill);

/* Moves the numbered frames of a skill's items and markers from phases of the lengths `before` to
 * phases of the lengths `after`. Each keeps its place in its own phase, as far as that still
 * reaches, and a window that ended with a phase still does. */
void retime_frames(json_t *skill, const PhaseLengths *before, const PhaseLengths *after);

/* Gives an item that has `during` the same frames as numbers, or leaves it where there is no one
 * such phase. */
void retime_untie(json_t *item, const json_t *skill, const json_t *clips);
