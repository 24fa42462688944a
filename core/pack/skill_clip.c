#include "core/pack/skill_clip.h"

#include "core/base/number.h"

#include <assert.h>

ClipSpan skill_clip_span(const Skill *skill, double frame)
{
    if (skill->clip)
        return (ClipSpan){skill->clip, 0, skill->frames};
    const Phase *phase = skill_phase(skill, (int32_t)frame + 1);
    ClipSpan span = {phase->clip, 0, phase->frames};
    for (const Phase *before = skill->phases.items; before < phase; before++)
        span.start += before->frames;
    return span;
}

Placement bone_in_clip(const Clip *clip, const Bone *bone, double time, bool turns_actor)
{
    const Placement placement = bone_at(bone, time);
    if (turns_actor || !clip->root_yaw)
        return placement;
    const int32_t frame = (int32_t)number_clamp(time, 0, clip->frames - 1);
    const double *yaw = &clip->root_yaw[frame];
    const Heading turn =
        heading_from_yaw(yaw[0] + (yaw[1] - yaw[0]) * (time - frame) - clip->root_yaw[0]);
    return (Placement){vec_to_world(placement.position, turn),
                       rotation_then(placement.rotation, rotation_of_heading(turn))};
}

Placement skill_bone(const Skill *skill, BoneName name, double frame, bool ending)
{
    const ClipSpan span = skill_clip_span(skill, ending ? (double)number_ceil(frame) - 1 : frame);
    const Bone *bone = clip_bone(span.clip, name);
    assert(bone);
    return bone_in_clip(span.clip, bone, span_time(&span, frame), skill->root_motion);
}

double skill_root_yaw(const Skill *skill, double frame)
{
    if (!skill->root_motion || !skill->schedule->root.count)
        return 0;
    const RootKey *key = root_key_before(skill->schedule, frame);
    return key->yaw + (key[1].yaw - key->yaw) * (frame - key->frame) / (key[1].frame - key->frame);
}
