#include "core/state/bones.h"

#include "core/state/posture.h"

static double frame_of(const World *world, const Actor *actor, const SkillRun *run)
{
    const int64_t position = run == &actor->skills.run ? run_position(world, actor) : run->position;
    return (double)position / (double)run->skill->schedule->frame_units;
}

PosedClip posed_clip(const World *world, const Actor *actor, const SkillRun *run, int rank)
{
    if (rank == 0 && run->skill) {
        const double frame = frame_of(world, actor, run);
        const ClipSpan span = skill_clip_span(run->skill, frame);
        return (PosedClip){span.clip, span.clip ? span_time(&span, frame) : 0,
                           run->skill->root_motion};
    }
    if (rank == 1) {
        const ClipView view = posture_clip(world, actor);
        return (PosedClip){view.clip, view.clip ? view.seconds * view.clip->fps : 0,
                           view.turns_actor};
    }
    return (PosedClip){rank == 2 ? actor->character->clips[STATE_IDLE] : NULL, 0, false};
}

void actor_bone(const World *world, const Actor *actor, const SkillRun *run, BoneName name,
                Placement *placement)
{
    for (int rank = 0; rank < POSED_CLIPS; rank++) {
        const PosedClip posed = posed_clip(world, actor, run, rank);
        const Bone *bone = clip_bone(posed.clip, name);
        if (bone) {
            *placement = bone_in_clip(posed.clip, bone, posed.time, posed.turns_actor);
            return;
        }
    }
}

Placement window_bone(const World *world, const Actor *actor, const SkillRun *run, const Item *item,
                      BoneName name)
{
    const double now = frame_of(world, actor, run);
    const bool within = now >= item->from - 1 && now < item->to;
    return skill_bone(run->skill, name, within ? now : item->to, !within);
}
