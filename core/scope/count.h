/* count and sum, and the turns that keep "at most two attack at once" true within one tick. */
#pragma once

#include "core/scope/census.h"

double scope_sum(Scope *scope, const Expr *sum);

/* Nothing changes while casts are decided, so a crowd's counts can be shared between these two.
 * In a pack that counts casts, allies decide one after another. Each then counts the casts that
 * those before it have claimed. Enemies see none of them, so the order of the teams is idle. */
void deciding_open(World *world);

static inline void deciding_close(World *world)
{
    world->now.deciding = false;
}

/* `skill` may be null. */
static inline void claim_cast(World *world, Actor *actor, const Skill *skill)
{
    if (!claims_are_open(world) || !skill)
        return;
    censuses_add_ally(world, actor, -1);
    world->claims[actor->index] = skill;
    censuses_add_ally(world, actor, 1);
}

/* Whoever has waited longest since its last cast goes first. */
static inline bool claims_first(const Actor *actor, const Actor *other)
{
    const Tick own = actor->skills.waiting_since, theirs = other->skills.waiting_since;
    return own != theirs ? own < theirs : actor_wins_tie(actor, other);
}
