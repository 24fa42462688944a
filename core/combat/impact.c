/* Applies a round of impacts in this order: healing, damage, stuns, other effects, and triggers. */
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

void impact_apply_effect(World *world, Impact *impact)
{
    if (impact->kind == IMPACT_EFFECT &&
        (impact->subject->alive || impact->effect->type == EFFECT_SUMMON ||
         impact->effect->type == EFFECT_DISMISS))
        effect_apply(world, impact);
    else if (impact->kind == IMPACT_ATTRIBUTE)
        attribute_refresh(world, impact->subject, impact->attribute);
}

static void apply_round(World *world, Impact *first, const Impact *end)
{
    for (Impact *impact = first; impact < end; impact++)
        if (impact->kind == IMPACT_HEAL)
            heal_apply(world, impact);
    for (Impact *impact = first; impact < end; impact++) {
        if (impact->kind != IMPACT_DAMAGE)
            continue;
        if (impact->damage.hit)
            hit_apply(world, impact);
        damage_apply(world, impact);
    }
    for (Impact *impact = first; impact < end; impact++)
        if (impact->kind == IMPACT_DAMAGE && impact->damage.hit)
            stun_apply(world, impact);
    for (Impact *impact = first; impact < end; impact++) {
        if (impact_casts(impact)) {
            casts_apply(world, impact, end);
            return;
        }
        impact_apply_effect(world, impact);
    }
}

static void trigger_fire(World *world, QueuedTrigger *queued)
{
    Scope *scope = &queued->scope;
    const Trigger *trigger = queued->trigger;
    Tick *due = &ACTOR_ARRAY(Tick, world, scope->self, trigger_dues)[trigger->index];
    if (*due > world->tick || !scope_holds(scope, &trigger->when))
        return;
    TriggerChain *chain = &queued->chain;
    if (chain->count == CHAIN_MAX) {
        world_warn(world, WARN_CHAIN);
        return;
    }
    chain->links[chain->count].trigger = trigger->index;
    chain->links[chain->count++].bearer = scope->self->index;
    *due = world->tick + scope_ticks(scope, &trigger->cooldown);
    effects_run(scope, trigger->effects);
}

/* The queues of impacts and triggers only grow during a tick and have a limit, so this loop ends.
 */
void impacts_apply(World *world)
{
    const bool areas_attack = world->now.step >= STEP_HITS;
    do {
        const int32_t first = world->now.impacts_done;
        world->now.impacts_done = world->now.impacts;
        world->now.changed = true;
        apply_round(world, &world->impacts[first], &world->impacts[world->now.impacts_done]);

        const int32_t triggers = world->now.triggers;
        while (world->now.triggers_done < triggers)
            trigger_fire(world, &world->triggers[world->now.triggers_done++]);
        if (world->now.fresh_areas && areas_attack)
            areas_advance(world);
    } while (world->now.impacts > world->now.impacts_done ||
             world->now.triggers > world->now.triggers_done ||
             (world->now.fresh_areas && areas_attack));
}
