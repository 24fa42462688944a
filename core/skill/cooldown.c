/* Cooldowns and charges. The last charge needs no timer, since it is worked out on reading. */
#include "core/skill/skill.h"

Tick cooldown_ticks(Scope *scope, const Skill *skill)
{
    if (!expr_given(&skill->cooldown))
        return 0;
    scope->event.tags = &skill->tags;
    const double ticks = scope_number(scope, &skill->cooldown);
    const Tick ruled = ticks_of(scope_rule(scope, &scope->world->pack->rules.cooldown, ticks));
    scope->event.tags = NULL;
    return ruled;
}

static void watch_recharge(Actor *actor, const Cooldown *cooldown)
{
    if (cooldown->used < 2)
        return;
    actor->skills.recharge_due = tick_min(actor->skills.recharge_due, cooldown->due);
    actor->due.timers = tick_min(actor->due.timers, cooldown->due);
}

static void recharge(World *world, Actor *actor, const Skill *skill)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    while (cooldown->used > 1 && cooldown->due <= world->tick) {
        Scope scope;
        scope_init(&scope, world, actor, actor_target(world, actor));
        cooldown->used--;
        actor_changed(actor);
        cooldown->due = world->tick + cooldown_ticks(&scope, skill);
    }
    watch_recharge(actor, cooldown);
}

void cooldowns_recharge(World *world, Actor *actor)
{
    actor->skills.recharge_due = TICK_NEVER;
    for (int32_t i = 0; i < world->pack->skills.count; i++)
        recharge(world, actor, world->pack->skills.items[i]);
}

void cooldown_reduce(World *world, Actor *actor, const Skill *skill, Tick ticks)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    cooldown->due = tick_max(cooldown->due - ticks, world->tick);
    actor_changed(actor);
    recharge(world, actor, skill);
}

void cooldown_spend(World *world, Actor *actor, const Skill *skill, Tick ticks)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    cooldown->used = charges_used(world, cooldown) + 1;
    assert(cooldown->used <= skill->charges);
    if (cooldown->used == 1)
        cooldown->due = world->tick + ticks;
    watch_recharge(actor, cooldown);
}
