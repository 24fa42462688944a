/* Armor keeps a hit from stunning its victim, unless the hit breaks it. An actor's level is the
 * highest of its attribute `super_armor`, its open `armor` windows, and its skill's before `free`.
 */
#include "core/combat/combat.h"

static int32_t window_level(const SkillRun *run, const EventFacts *against, int32_t level)
{
    for (uint64_t open = RUN_OPEN(run, defences); open;) {
        const Item *item = run->skill->schedule->windows[bits_take(&open)];
        if (item->type == ITEM_ARMOR && item->level > level &&
            (!item->tags.count || !against || event_has_any(against, item->tags)))
            level = item->level;
    }
    return level;
}

Armor actor_armor(const World *world, const Actor *actor, const EventFacts *against)
{
    const double own = actor->attributes[ATTRIBUTE_SUPER_ARMOR];
    const int32_t given = own > 0 ? (int32_t)number_ceil(number_clamp(own, 0, NUMBER_MAX)) : 0;
    const int32_t firm = window_level(&actor->skills.finishing, against,
                                      window_level(&actor->skills.run, against, given));
    const Skill *skill = actor->skills.run.skill;
    if (!skill || !skill->free || skill->armor <= firm)
        return (Armor){firm, firm};
    const int32_t frame = run_frame(world, actor);
    return (Armor){frame < skill->free ? skill->armor : firm,
                   frame >= skill->commit && frame < skill->free ? skill->armor : firm};
}

ArmorOutcome armor_meet(Scope *scope, const Hit *hit, Armor *armor)
{
    const bool topples = hit->reaction && hit->reaction->kind != REACTION_BACK;
    if (topples && armor->footing == 0)
        return ARMOR_BYPASSED;
    if (topples)
        armor->level = armor->footing;
    return scope_number(scope, &hit->armor_break) >= armor->level ? ARMOR_BROKEN : ARMOR_HELD;
}
