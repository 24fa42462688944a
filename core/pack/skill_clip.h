/* Where a skill's clips, and their bones, are at a moment of its clock. Moments are in the skill's
 * frames, from 0. */
#pragma once

#include "core/pack/schedule.h"

/* A clip is stretched over its skill, or over its phase. */
typedef struct ClipSpan {
    const Clip *clip; /* May be null. */
    double start, frames;
} ClipSpan;

ClipSpan skill_clip_span(const Skill *skill, double frame);

/* In the clip's own frames. */
static inline double span_time(const ClipSpan *span, double frame)
{
    return (frame - span->start) / span->frames * span->clip->frames;
}

/* In the actor's axes. A turn of the clip's root that the actor does not follow turns the bone. */
Placement bone_in_clip(const Clip *clip, const Bone *bone, double time, bool turns_actor);

/* The clip must have the bone. Where two phases meet, `ending` chooses the earlier one's clip. */
Placement skill_bone(const Skill *skill, BoneName name, double frame, bool ending);

/* How far root motion has turned the actor since the skill's start. */
double skill_root_yaw(const Skill *skill, double frame);
