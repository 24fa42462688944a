/* Reads skill clocks, cooldowns and resources. None of them is counted on each tick: each is worked
 * out from its last change when it is read. */
#pragma once

#include "core/state/state.h"

static inline int32_t frame_at(const SkillRun *run, int64_t position)
{
    return (int32_t)(position / run->skill->schedule->frame_units) + 1;
}

static inline int64_t frame_start(const SkillRun *run, int32_t frame)
{
    return (frame - 1) * run->skill->schedule->frame_units;
}

/* The ticks that the run's clock takes over so many units. */
static inline double run_ticks_for(const SkillRun *run, int64_t units)
{
    return run->rate ? (double)units / (double)run->rate : 0;
}

/* The share of a tick that is left when the clock has gone `beyond` some place. The rate is rounded
 * up, and what that adds, at most a unit a tick, is not time. */
static inline double run_spare(const SkillRun *run, Tick now, int64_t beyond)
{
    return beyond <= now - run->started ? 0 : number_clamp(run_ticks_for(run, beyond), 0, 1);
}

/* These two need a running skill. */
int64_t run_position(const World *world, const Actor *actor);
int32_t run_frame(const World *world, const Actor *actor);

static inline bool run_is_past_free(const World *world, const Actor *actor)
{
    const Skill *skill = actor->skills.run.skill;
    return skill && skill->free && run_frame(world, actor) >= skill->free;
}

ClockSample run_before_clocks(const World *world, const Actor *actor);
/* Whether the run's `position` lies outside the window. */
bool window_is_past(const SkillRun *run, const Item *item);

/* Whether a hit window is open only for the stride that leaves its last frame. */
static inline bool window_trails(const SkillRun *run, const Item *item)
{
    return (run->skill->schedule->trailing & bit(item->window)) && item->to < run->first_frame &&
           window_is_past(run, item);
}

static inline Cooldown *cooldown_of(const World *world, const Actor *actor, const Skill *skill)
{
    return &ACTOR_ARRAY(Cooldown, world, actor, cooldowns)[skill->index];
}

static inline int32_t charges_used(const World *world, const Cooldown *cooldown)
{
    return cooldown->used == 1 && world->tick >= cooldown->back.due ? 0 : cooldown->used;
}

static inline bool cooldown_ready(const World *world, const Actor *actor, const Skill *skill)
{
    return charges_used(world, cooldown_of(world, actor, skill)) < skill->charges;
}

static inline int64_t resource_level(const World *world, const Resource *resource)
{
    const Tick elapsed = tick_max(world->tick - resource->since, 0);
    const int64_t gained = fabs((double)resource->regen * elapsed) > 2e18
                               ? (resource->regen > 0 ? resource->max : -resource->max)
                               : resource->regen * elapsed;
    const int64_t level = resource->level + gained;
    return level < 0 ? 0 : level > resource->max ? resource->max : level;
}

static inline Amount resource_value(const World *world, const Actor *actor, int32_t resource)
{
    return resource_level(world, &ACTOR_ARRAY(Resource, world, actor, resources)[resource]) /
           world->pack->tick_rate;
}
