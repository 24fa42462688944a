#include "core/scope/count.h"

#include "core/scope/select.h"

#include <string.h>

void deciding_open(World *world)
{
    world->census_count = 0;
    world->now.deciding = true;
    if (claims_are_open(world))
        memset(world->claims, 0, (size_t)world->actor_count * sizeof(Skill *));
}

static double fact_of_ally(ExprScope *expr_scope, const Expr *node)
{
    Scope *scope = (Scope *)expr_scope;
    if (!expr_asks_cast(node))
        return scope_fact(expr_scope, node);
    if (scope->target->skills.waiting_since == scope->self->skills.waiting_since)
        scope->world->fight.broke_tie = true;
    return claimed_fact(scope, node);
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
    inner.expr.fact = ally && claims_are_open(scope->world) ? fact_of_ally : scope_fact;
    return scope_holds(&inner, &sum->operands[SUM_WHERE])
               ? scope_number(&inner, &sum->operands[SUM_VALUE])
               : 0;
}

static int64_t add_up(Scope *scope, const Expr *sum, Vec centre)
{
    World *world = scope->world;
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
            total += sum_units(term_of(scope, sum, other, centre, within));
    return total;
}

double scope_sum(Scope *scope, const Expr *sum)
{
    Vec centre;
    if (!select_centre(scope, (Place)sum->value, &centre))
        return 0;
    int64_t total;
    if (!census_answers(scope, sum, &total))
        total = add_up(scope, sum, centre);
    const double value = (double)total / SUM_UNITS;
    if (fabs(value) > NUMBER_MAX)
        scope->expr.faults |= FAULT_OVERFLOW;
    return number_clamp(value, -NUMBER_MAX, NUMBER_MAX);
}
