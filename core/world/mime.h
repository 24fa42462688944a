/* What a renderer that has no clips needs in order to act a fight out. Nothing here changes one. */
#pragma once

#include "core/state/state.h"

typedef enum SwingStage { SWING_WIND_UP, SWING_STRIKE, SWING_RECOVERY } SwingStage;
typedef enum SwingForm { SWING_CHOP, SWING_SWEEP, SWING_THRUST, SWING_LIFT, SWING_SPIN } SwingForm;

/* Where a skill is among its strikes. */
typedef struct SwingView {
    SwingStage stage;
    double progress; /* Through the stage, from 0 to 1. */
    int32_t strike;  /* Which of the skill's strikes, from 1. */
    SwingForm form;
} SwingView;

/* False unless the actor runs a skill that strikes. */
bool world_swing(const World *world, int32_t actor, SwingView *swing);
/* Gives how much of a reaction's motion, or of getting up, has passed. False at other times. */
bool world_reaction_progress(const World *world, int32_t actor, double *progress);
/* Gives the clip in which a corpse that still flies will lie. A fight can end before it lands. */
bool world_landed_clip(const World *world, int32_t actor, ClipView *view);
