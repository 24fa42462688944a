/* Where an actor's bones are. Each follows one clip at its full weight: blends change no fight. */
#pragma once

#include "core/pack/skill_clip.h"
#include "core/state/clock.h"

/* A clip that an actor's bones follow, and the time in it, in its own frames. */
typedef struct PosedClip {
    const Clip *clip; /* May be null. */
    double time;
    bool turns_actor;
} PosedClip;

/* A bone follows the first of these that has it: the skill's clip, the posture's, and the first
 * pose of the character's `idle`. */
enum { POSED_CLIPS = 3 };
PosedClip posed_clip(const World *world, const Actor *actor, const SkillRun *run, int rank);

/* In the actor's axes. `run` is the actor's running or finishing one. Where no clip has the bone,
 * `placement` stays as it is. */
void actor_bone(const World *world, const Actor *actor, const SkillRun *run, BoneName name,
                Placement *placement);

/* A bone that an open window names. Once the clock has left the window, it is as at its end. */
Placement window_bone(const World *world, const Actor *actor, const SkillRun *run, const Item *item,
                      BoneName name);
