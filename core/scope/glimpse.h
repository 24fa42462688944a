/* What bots can see of an actor on one tick. It is kept in the actor's past, after the facts. */
#pragma once

#include "core/scope/scope.h"

typedef enum GlimpsedFlag {
    GLIMPSED_AIRBORNE,
    GLIMPSED_GUARDING,
    GLIMPSED_CROUCHING,
    GLIMPSED_STUNNED,
    GLIMPSED_BLOCKING,
    GLIMPSED_DOWN,
    GLIMPSED_FLAG_COUNT,
} GlimpsedFlag;

/* Places in a glimpse. Times are in ticks, and skills are indexes or NONE. */
enum {
    GLIMPSE_FACING_X,
    GLIMPSE_FACING_Z,
    GLIMPSE_HP_SHARE,
    GLIMPSE_FLAGS,
    GLIMPSE_COMBO_HITS,
    GLIMPSE_SKILL,
    GLIMPSE_PROGRESS,
    GLIMPSE_LAST_SKILL,
    GLIMPSE_CAST_AGO,
    GLIMPSE_BUSY_FOR,
    GLIMPSE_STRIKES_IN, /* NONE where its skill has no attack left. */
    GLIMPSE_RESOURCES,  /* The share of each, and then the arrays below. */
};

/* For each buff, its stacks and the ticks that it has left. */
static inline int32_t glimpse_buffs(const Pack *pack)
{
    return GLIMPSE_RESOURCES + pack->resources.count;
}

/* For each skill that is not ready, the ticks until it is. */
static inline int32_t glimpse_cooldowns(const Pack *pack)
{
    return glimpse_buffs(pack) + 2 * pack->buffs.count;
}

static inline int32_t glimpse_size(const Pack *pack)
{
    return glimpse_cooldowns(pack) + pack->skills.count;
}

void glimpse_take(const World *world, const Actor *actor, double *glimpse);
/* perception.c */
const double *perceived_glimpse(const World *world, const Actor *actor, Tick delay);

/* About how many ticks of the actor's own time pass until it can act. */
Tick actor_busy_for(const World *world, const Actor *actor);
/* Likewise until its skill's next attack, which is 0 while one is out; or NONE. */
Tick actor_strikes_in(const World *world, const Actor *actor);

static inline Tick actor_frozen_for(const World *world, const Actor *actor)
{
    return tick_max(actor->status.frozen_until + 1 - world->tick, 0);
}

static inline Tick cooldown_left(const World *world, const Actor *actor, const Skill *skill)
{
    return cooldown_ready(world, actor, skill)
               ? 0
               : tick_max(cooldown_of(world, actor, skill)->back.due - world->tick, 1);
}

static inline double actor_hp_share(const Actor *actor)
{
    const double most = actor->attributes[ATTRIBUTE_HP];
    return actor->alive && most > 0 ? number_clamp(amount_value(actor->hp) / most, 0, 1) : 0;
}
