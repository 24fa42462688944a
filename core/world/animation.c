/* Which clips an actor plays. Nothing here changes a fight. */
#include "core/pack/skill_clip.h"
#include "core/state/clock.h"
#include "core/state/posture.h"
#include "core/world/world.h"

static ClipView skill_clip(const Skill *skill, int64_t position, double weight)
{
    const double frame = (double)position / (double)skill->schedule->frame_units;
    const ClipSpan span = skill_clip_span(skill, frame);
    if (!span.clip)
        return (ClipView){0};
    return (ClipView){span.clip, span_time(&span, frame) / span.clip->fps, weight, skill->layer,
                      skill->root_motion && span.clip->root_yaw};
}

static double blended_in(const Actor *actor, const Skill *skill, Tick ticks)
{
    const Tick blend = skill_blend(skill->blend_in, actor->character->blend_in);
    return ticks >= blend ? 1 : (double)ticks / blend;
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
                              blended_in(actor, run->skill, now - run->started));
        room[clips[0].layer] -= clips[0].weight;
    }
    const Tick blend_out =
        fade->skill ? skill_blend(fade->skill->blend_out, actor->character->blend_out) : 0;
    if (fade->skill && now - fade->ended < blend_out) {
        const double left = 1 - (double)(now - fade->ended) / blend_out;
        const double weight = left * blended_in(actor, fade->skill, fade->ended - fade->started);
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
