#include "core/scope/count.h"

#include "core/scope/select.h"

#include <string.h>

/* A sum is kept in whole millionths, so that the order of its actors cannot change it. */
#define SUM_UNITS 1e6

void claims_open(World *world)
{
    memset(world->claims, 0, (size_t)world->actor_count * sizeof(Skill *));
    world->now.claiming = true;
}

static double fact_with_claims(ExprScope *expr_scope, const Expr *node)
{
    const Scope *scope = (Scope *)expr_scope;
    if ((node->op != OP_USING && node->op != OP_PHASE_IS) || node->party != PARTY_TARGET)
        return scope_fact(expr_scope, node);
    World *world = scope->world;
    if (scope->target->skills.waiting_since == scope->self->skills.waiting_since)
        world->fight.broke_tie = true;
    const Skill *claim = world->claims[scope->target->index];
    if (!claim)
        return scope_fact(expr_scope, node);
    return node->op == OP_USING ? skill_is_named(claim, node->index)
                                : skill_phase(claim, 1)->symbol == node->index;
}

/* What one actor adds. A player knows what its own side does without any reaction time. */
static double term_of(const Scope *scope, const Expr *sum, Actor *other, Vec centre, double within)
{
    const bool ally = !actors_opposed(scope->self, other);
    const Vec place = ally ? other->body.pose.position : scope_position_of(scope, other);
    if (vec_length(vec_sub(place, centre)) > within + TOUCH)
        return 0;
    Scope inner = *scope;
    inner.target = other;
    inner.delay = ally ? 0 : scope->delay;
    inner.expr.fact = ally && scope->world->now.claiming ? fact_with_claims : scope_fact;
    return scope_holds(&inner, &sum->operands[SUM_WHERE])
               ? scope_number(&inner, &sum->operands[SUM_VALUE])
               : 0;
}

double scope_sum(Scope *scope, const Expr *sum)
{
    World *world = scope->world;
    Vec centre;
    if (!select_centre(scope, (Place)sum->value, &centre))
        return 0;
    const Expr *reach = &sum->operands[SUM_WITHIN];
    const double within = expr_given(reach) ? scope_size(scope, reach) : INFINITY;
    const ActorSpan near = world->grid.in_use && within < INFINITY
                               ? grid_list(world, centre, within + WALL_GAP + scope_drift(scope),
                                           NO_TEAM_LEFT_OUT, world->grid.counted)
                               : everyone(world);
    world_spend(world, (int32_t)(near.end - near.first));
    int64_t total = 0;
    FOR_NEAR (near, other)
        if (other->alive && side_offers((Side)sum->index, scope->self, other))
            total += number_floor(term_of(scope, sum, other, centre, within) * SUM_UNITS + 0.5);
    const double value = (double)total / SUM_UNITS;
    if (fabs(value) > NUMBER_MAX)
        scope->expr.faults |= FAULT_OVERFLOW;
    return number_clamp(value, -NUMBER_MAX, NUMBER_MAX);
}
