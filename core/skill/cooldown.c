/* Cooldowns and charges. The last charge needs no timer, since it is worked out on reading. */
#include "core/skill/skill.h"

double cooldown_ticks(Scope *scope, const Skill *skill)
{
    if (!expr_given(&skill->cooldown))
        return 0;
    scope->event.tags = &skill->tags;
    const double ticks = scope_number(scope, &skill->cooldown);
    const double ruled = scope_rule(scope, &scope->world->pack->rules.cooldown, ticks);
    scope->event.tags = NULL;
    return ruled > number_noise(0) ? ruled : 0;
}

static void watch_recharge(Actor *actor, const Cooldown *cooldown)
{
    if (cooldown->used < 2)
        return;
    actor->skills.recharge_due = tick_min(actor->skills.recharge_due, cooldown->back.due);
    actor->due.timers = tick_min(actor->due.timers, cooldown->back.due);
}

static void recharge(World *world, Actor *actor, const Skill *skill)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    while (cooldown->used > 1 && cooldown->back.due <= world->tick) {
        Scope scope;
        scope_init(&scope, world, actor, actor_target(world, actor));
        cooldown->used--;
        actor_changed(actor);
        cooldown->back = deadline_after(cooldown->back, cooldown_ticks(&scope, skill));
    }
    watch_recharge(actor, cooldown);
}

void cooldowns_recharge(World *world, Actor *actor)
{
    actor->skills.recharge_due = TICK_NEVER;
    for (int32_t i = 0; i < world->pack->skills.count; i++)
        recharge(world, actor, world->pack->skills.items[i]);
}

void cooldown_reduce(World *world, Actor *actor, const Skill *skill, double ticks)
{
    Cooldown *cooldown = cooldown_of(world, actor, skill);
    if (!charges_used(world, cooldown))
        return;
    cooldown->back = deadline_after(cooldown->back, -ticks);
    actor_changed(actor);
    recharge(world, actor, skill);
    if (cooldown->back.due <= world->tick)
        cooldown->back = (Deadline){world->tick, 0};
}

void cooldown_finish(World *world, Actor *actor, const Skill *skill)
{
    const Deadline back = cooldown_of(world, actor, skill)->back;
    cooldown_reduce(world, actor, skill, back.due - world->tick - back.spare);
}

void cooldown_spend(World *world, Actor *actor, const Cast *cast, double early)
{
    Cooldown *cooldown = cooldown_of(world, actor, cast->skill);
    if (!expr_given(&cast->skill->cooldown))
        return;
    cooldown->used = charges_used(world, cooldown) + 1;
    assert(cooldown->used <= cast->skill->charges);
    if (cooldown->used > 1)
        watch_recharge(actor, cooldown);
    else if (cast->cooldown > 0)
        cooldown->back = deadline_on_later_tick((Deadline){world->tick, early}, cast->cooldown);
    else
        cooldown->used = 0;
}
