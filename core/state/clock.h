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

/* These two need a running skill. */
int64_t run_position(const World *world, const Actor *actor);
int32_t run_frame(const World *world, const Actor *actor);

ClockSample run_before_clocks(const World *world, const Actor *actor);
/* Whether the run's `position` lies outside the window. */
bool window_is_past(const SkillRun *run, const Item *item);

static inline Cooldown *cooldown_of(const World *world, const Actor *actor, const Skill *skill)
{
    return &ACTOR_ARRAY(Cooldown, world, actor, cooldowns)[skill->index];
}

static inline int32_t charges_used(const World *world, const Cooldown *cooldown)
{
    return cooldown->used == 1 && world->tick >= cooldown->due ? 0 : cooldown->used;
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
