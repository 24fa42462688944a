/* Which clips an actor plays. Nothing here changes a fight. */
#include "core/state/clock.h"
#include "core/state/posture.h"
#include "core/world/world.h"

/* A clip is stretched over its skill, or over its phase. */
static ClipView skill_clip(const Skill *skill, int64_t position, double weight)
{
    double frame = (double)position / (double)skill->schedule->frame_units, frames = skill->frames;
    const Clip *clip = skill->clip;
    if (!clip) {
        const Phase *phase = skill_phase(skill, (int32_t)frame + 1);
        for (const Phase *before = skill->phases.items; before < phase; before++)
            frame -= before->frames;
        clip = phase->clip;
        frames = phase->frames;
    }
    if (!clip)
        return (ClipView){0};
    return (ClipView){clip, frame / frames * clip->frames / clip->fps, weight, skill->layer,
                      skill->root_motion && clip->root_yaw};
}

static double blended_in(const Skill *skill, Tick ticks)
{
    return ticks >= skill->blend_in ? 1 : (double)ticks / skill->blend_in;
}

bool world_clip(const World *world, int32_t actor_index, int32_t index, ClipView *view)
{
    const Actor *actor = actor_at(world, actor_index);
    const SkillRun *run = &actor->skills.run;
    const ClipFade *fade = &actor->skills.fade;
    const Tick now = actor_time(world, actor);
    ClipView clips[3] = {{0}};
    double room[] = {[LAYER_FULL] = 1, [LAYER_UPPER] = 1};

    if (run->skill) {
        clips[0] = skill_clip(run->skill, run_position(world, actor),
                              blended_in(run->skill, now - run->started));
        room[clips[0].layer] -= clips[0].weight;
    }
    if (fade->skill && now - fade->ended < fade->skill->blend_out) {
        const double left = 1 - (double)(now - fade->ended) / fade->skill->blend_out;
        const double weight = left * blended_in(fade->skill, fade->ended - fade->started);
        clips[1] = skill_clip(fade->skill, fade->position,
                              number_clamp(weight, 0, room[fade->skill->layer]));
        room[clips[1].layer] -= clips[1].weight;
    }
    clips[2] = posture_clip(world, actor);
    clips[2].weight = room[LAYER_FULL];

    for (int i = 0; i < 3; i++) {
        if (clips[i].clip && (i == 0 || clips[i].weight > TOUCH) && index-- == 0) {
            *view = clips[i];
            return true;
        }
    }
    return false;
}
