/* Sounds and particles. They are only events, so all of this is for a watched world. */
#include "core/skill/skill.h"
#include "core/state/bones.h"

/* When the cue, which must be one of a timeline's lasting ones, will have played out. */
static Tick *end_of(const World *world, const Actor *actor, const Effect *effect)
{
    return &ACTOR_ARRAY(Tick, world, actor, cue_ends)[effect->lasting - 1];
}

static void report_cut(World *world, const Actor *actor, const SkillRun *run, const Effect *effect)
{
    event_add(world, EVENT_CUE_END, actor, cast_of_run(run))->cue_end = (CueEndEvent){
        .cue = effect->type == EFFECT_SOUND ? CUE_SOUND : CUE_PARTICLE, .name = effect->name};
}

/* The run that the cue comes from, if it is the actor's own. Otherwise the one that is running. */
static const SkillRun *run_of(const Scope *scope, const Actor *actor)
{
    const SkillRun *finishing = &actor->skills.finishing;
    return finishing->skill && finishing->cast == scope->origin.cast ? finishing
                                                                     : &actor->skills.run;
}

/* A cue on a timeline takes the bone as its own frame begins, though a tick may come later. */
static Placement bone_of(const Scope *scope, const Effect *effect, const Actor *subject)
{
    Placement bone = {.rotation = NO_ROTATION};
    if (!effect->bone.text)
        return bone;
    if (effect->on_timeline && effect->who == PARTY_SELF)
        return skill_bone(scope->origin.skill, effect->bone, scope->origin.frame - 1, false);
    actor_bone(scope->world, subject, run_of(scope, subject), effect->bone, &bone);
    return bone;
}

void cue_play(const Scope *scope, const Effect *effect, const Actor *subject)
{
    World *world = scope->world;
    const bool placed = scope->place && effect->who == PARTY_SELF && !effect->bone.text;
    const Pose *pose = placed ? scope->place : &subject->body.pose;
    const Placement bone = bone_of(scope, effect, subject);
    Event *event = event_add(world, effect->type == EFFECT_SOUND ? EVENT_SOUND : EVENT_PARTICLE,
                             subject, cast_of_origin(&scope->origin));
    event->position =
        vec_add(pose->position, vec_to_world(placement_point(&bone, effect->offset), pose->facing));
    event->cue = (CueEvent){.name = effect->name,
                            .frame = scope->origin.frame,
                            .attached = !placed,
                            .bone = effect->bone.text,
                            .offset = effect->offset,
                            .duration = effect->lasts};
    if (!effect->lasting)
        return;
    const SkillRun *run = run_of(scope, scope->self);
    if (run == &scope->self->skills.run)
        *end_of(world, scope->self, effect) = world->tick + effect->lasts;
    else if (run->position < run->skill->schedule->end)
        report_cut(world, scope->self, run, effect);
}

void cues_end(World *world, const Actor *actor, SkillEndReason reason)
{
    const SkillRun *run = &actor->skills.run;
    for (int32_t i = 0; i < run->skill->timeline.count; i++) {
        const Effect *effect = run->skill->timeline.items[i].effect;
        if (!effect || !effect->lasting)
            continue;
        if (reason != SKILL_FINISHED && *end_of(world, actor, effect) > world->tick)
            report_cut(world, actor, run, effect);
        *end_of(world, actor, effect) = 0;
    }
}
