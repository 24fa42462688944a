/* Applies one round of impacts. They land in passes, by their kinds, so that nothing depends on the
 * order in which the actors are listed. Within a pass, the impacts on one actor land by precedence.
 */
#include "core/combat/round.h"
#include "core/base/sort.h"

static RoundPass pass_of_effect(const Impact *impact)
{
    switch (impact->effect->type) {
    case EFFECT_REMOVE_BUFF:
        return PASS_REMOVALS;
    case EFFECT_RESOURCE:
        return impact->amount > 0 ? PASS_GAINS : PASS_DRAINS;
    case EFFECT_THROW:
        return impact->subject->body.grab.holding != NONE ? PASS_THROWS : PASS_AFTER_GRABS;
    case EFFECT_TELEPORT:
        return PASS_TELEPORTS;
    case EFFECT_GRAB:
        return PASS_GRABS;
    case EFFECT_SUMMON:
        return PASS_SUMMONS;
    case EFFECT_CAST:
        return PASS_CASTS;
    default:
        return PASS_CHANGES;
    }
}

/* A dealer's aura, say, is in no list with the skill that it casts meanwhile. */
static bool share_a_list(const Impact *one, const Impact *other)
{
    const Origin *first = &one->scope.origin, *second = &other->scope.origin;
    return one->dealer == other->dealer && first->source == second->source &&
           first->skill == second->skill;
}

/* One list's effects on one actor keep their order. But a removal does not wait for an
 * effect that it cannot undo, since it would then also meet what others apply in this round. */
static bool stays_behind(const Impact *impact, const Impact *earlier)
{
    if (earlier->kind != IMPACT_EFFECT || !share_a_list(impact, earlier))
        return false;
    const Effect *effect = earlier->effect;
    return impact->effect->type != EFFECT_REMOVE_BUFF || effect->type == EFFECT_CAST ||
           effect->type == EFFECT_REMOVE_BUFF ||
           (effect->type == EFFECT_BUFF && effect_removes(impact->effect, effect->buff));
}

static RoundPass pass_of(const Impact *impact)
{
    if (impact->kind != IMPACT_EFFECT)
        return impact->kind == IMPACT_HEAL     ? PASS_HEALING
               : impact->kind == IMPACT_DAMAGE ? PASS_DAMAGE
                                               : PASS_CHANGES;
    RoundPass pass = pass_of_effect(impact);
    /* All the grabs of a round are decided together. */
    if (pass == PASS_GRABS)
        return pass;
    for (const Impact *earlier = impact->previous; earlier; earlier = earlier->previous)
        if (earlier->pass > pass && stays_behind(impact, earlier))
            pass = earlier->pass;
    return pass == PASS_GRABS ? PASS_AFTER_GRABS : pass;
}

/* The actors take their places by their first impacts, which only orders the events. */
static bool lands_before(World *world, Impact *const *a, Impact *const *b)
{
    if ((*a)->pass != (*b)->pass)
        return (*a)->pass < (*b)->pass;
    /* A summon's luck follows its number, so one actor's summons summon in the order of theirs. */
    if ((*a)->pass == PASS_SUMMONS && (*a)->subject->serial != (*b)->subject->serial)
        return (*a)->subject->serial < (*b)->subject->serial;
    return (*a)->first != (*b)->first ? (*a)->first < (*b)->first : impact_precedes(world, *a, *b);
}

static Impact **end_of_pass(Impact **first, Impact **end, RoundPass pass)
{
    while (first < end && (*first)->pass <= pass)
        first++;
    return first;
}

static inline void apply_damage(World *world, Impact **first, Impact **end)
{
    for (Impact **at = first; at < end; at++) {
        if ((*at)->damage.hit)
            hit_apply(world, *at);
        damage_apply(world, *at);
    }
    for (Impact **at = first; at < end; at++)
        if ((*at)->damage.hit)
            stun_apply(world, *at);
    for (Impact **at = first; at < end; at++)
        if ((*at)->damage.hit)
            knock_apply(world, *at);
    for (Impact **at = first; at < end; at++)
        if ((*at)->damage.hit && hit_struck(*at) && actor_stunned((*at)->subject))
            (*at)->subject->status.combo_hits += (*at)->subject->alive;
}

/* Of several actors that teleport or turn one, or make it jump, only the nearest does. */
static void overrule(World *world, Impact *impact)
{
    const EffectType type = impact->effect->type;
    if (type != EFFECT_TELEPORT && type != EFFECT_TURN && type != EFFECT_JUMP)
        return;
    for (const Impact *other = world->round_marks[impact->subject->index].last; other;
         other = other->previous)
        impact->refused |= other->kind == IMPACT_EFFECT && other->effect->type == type &&
                           other->dealer != impact->dealer && impact_precedes(world, other, impact);
}

/* A teleport ends a grab only once everyone has arrived, in case both of the two are moved. */
static void apply_each(World *world, Impact **at, Impact **end)
{
    for (Impact **next = at; next < end; next++)
        impact_apply_effect(world, *next);
    for (; at < end; at++)
        if ((*at)->kind == IMPACT_EFFECT && (*at)->effect->type == EFFECT_TELEPORT &&
            !(*at)->refused)
            grabs_release(world, (*at)->subject);
}

static void apply_effects(World *world, Impact **at, Impact **end)
{
    Impact **grabs = end_of_pass(at, end, PASS_GRABS - 1);
    Impact **casts = end_of_pass(grabs, end, PASS_CASTS - 1);
    world->now.round_serial = world->fight.serials;
    for (Impact **next = at; next < end; next++)
        if ((*next)->kind == IMPACT_EFFECT)
            overrule(world, *next);
    attributes_hold_caps(world);
    apply_each(world, at, grabs);
    if (grabs < casts) {
        grabs_decide(grabs, end_of_pass(grabs, end, PASS_GRABS));
        apply_each(world, grabs, casts);
    }
    attributes_enforce_caps(world);
    if (casts < end)
        casts_apply(world, casts, end);
}

void round_apply(World *world, Impact **impacts, int32_t count)
{
    Impact **at = impacts, **end = impacts + count;
    if (count == 1 && (*at)->kind == IMPACT_DAMAGE) {
        apply_damage(world, at, end);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        world_spend(world, 1);
        impacts[i]->pass = pass_of(impacts[i]);
    }
    SORT(Impact *, impacts, count, lands_before, world)
    for (; at < end && (*at)->pass == PASS_HEALING; at++)
        heal_apply(world, *at);
    Impact **effects = end_of_pass(at, end, PASS_DAMAGE);
    apply_damage(world, at, effects);
    if (effects < end)
        apply_effects(world, effects, end);
}
