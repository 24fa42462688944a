/* Rounds of impacts: healing, then damage, then stuns, then the rest, and triggers after all. */
#include "core/combat/combat.h"

Impact *impact_add(const Scope *scope, ImpactKind kind, Actor *subject)
{
    World *world = scope->world;
    if (world->now.impacts == world->layout.impacts) {
        world_warn(world, WARN_EFFECTS);
        return NULL;
    }
    Impact *impact = &world->impacts[world->now.impacts++];
    impact->kind = kind;
    impact->subject = subject;
    impact->dealer = scope->self;
    impact->scope = *scope;
    return impact;
}

void impact_refresh_attribute(const Scope *scope, int32_t attribute)
{
    Impact *impact = impact_add(scope, IMPACT_ATTRIBUTE, scope->self);
    if (impact)
        impact->attribute = attribute;
}

static void land_round(World *world, Impact *first, const Impact *end)
{
    for (Impact *impact = first; impact < end; impact++)
        if (impact->kind == IMPACT_HEAL)
            heal_land(world, impact);
    for (Impact *impact = first; impact < end; impact++) {
        if (impact->kind != IMPACT_BLOW)
            continue;
        if (impact->blow.hit)
            hit_land(world, impact);
        damage_land(world, impact);
    }
    for (Impact *impact = first; impact < end; impact++)
        if (impact->kind == IMPACT_BLOW && impact->blow.hit)
            stun_land(world, impact);
    for (Impact *impact = first; impact < end; impact++) {
        if (impact->kind == IMPACT_EFFECT &&
            (impact->subject->alive || impact->effect->type == EFFECT_SUMMON ||
             impact->effect->type == EFFECT_DISMISS))
            effect_land(world, impact);
        else if (impact->kind == IMPACT_ATTRIBUTE)
            attribute_refresh(world, impact->subject, impact->attribute);
    }
}

/* Both queues only grow through a tick, and have an end. So this loop has one too. */
void impacts_land(World *world)
{
    const bool areas_strike = world->now.step >= STEP_HITS;
    do {
        const int32_t first = world->now.impacts_done;
        world->now.impacts_done = world->now.impacts;
        world->now.stirred = true;
        land_round(world, &world->impacts[first], &world->impacts[world->now.impacts_done]);

        const int32_t firings = world->now.firings;
        while (world->now.firings_done < firings)
            trigger_fire(world, &world->firings[world->now.firings_done++]);
        if (world->now.fresh_areas && areas_strike)
            areas_advance(world);
    } while (world->now.impacts > world->now.impacts_done ||
             world->now.firings > world->now.firings_done ||
             (world->now.fresh_areas && areas_strike));
}
