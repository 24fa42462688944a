/* Decides whether a hit is an attack. Only an attack can be blocked, evaded, counted in a combo or
 * answered by an actor's triggers. */
#include "core/combat/combat.h"

static bool hit_harms(Scope *scope, const Hit *hit);

/* An expression that draws luck or may warn is not evaluated twice, and counts as the worst case.
 */
static bool may_be_positive(Scope *scope, const Expr *expr)
{
    return expr_leaves_trace(expr) || scope_number(scope, expr) > 0;
}

static bool may_hold(Scope *scope, const Expr *condition)
{
    return expr_leaves_trace(condition) || scope_holds(scope, condition);
}

static bool effect_harms(Scope *scope, const Effect *effect)
{
    if (effect->who != PARTY_TARGET || effect->select || !may_hold(scope, &effect->when))
        return false;
    switch (effect->type) {
    case EFFECT_DAMAGE:
        return may_be_positive(scope, &effect->amount);
    case EFFECT_HIT:
        return !effect->hit->shape && hit_harms(scope, effect->hit);
    case EFFECT_BUFF:
        return effect->buff->control || expr_given(&effect->buff->damage);
    case EFFECT_RESOURCE:
        return expr_leaves_trace(&effect->amount) || scope_number(scope, &effect->amount) < 0;
    default:
        return effect->type == EFFECT_GRAB && !grab_is_friendly(scope, effect, scope->target);
    }
}

static bool effects_harm(Scope *scope, Effects effects)
{
    for (int32_t i = 0; i < effects.count; i++)
        if (effect_harms(scope, &effects.items[i]))
            return true;
    return false;
}

static bool hit_harms(Scope *scope, const Hit *hit)
{
    return hit->reaction || hit->pushback || may_be_positive(scope, &hit->damage) ||
           may_be_positive(scope, &hit->hitstun) || effects_harm(scope, hit->effects);
}

bool hit_harms_ally(Scope *scope, const Hit *hit)
{
    const Triggers own = scope->own_triggers ? *scope->own_triggers : (Triggers){0};
    for (int32_t i = 0; i < own.count; i++)
        if (own.items[i].on == ON_HIT && may_hold(scope, &own.items[i].when) &&
            effects_harm(scope, own.items[i].effects))
            return true;
    return hit_harms(scope, hit);
}
