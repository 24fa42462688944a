#include "core/scope/census.h"

#include "core/scope/filter.h"

double claimed_fact(Scope *scope, const Expr *node)
{
    const Skill *claim = scope->world->claims[scope->target->index];
    if (!claim)
        return scope_fact(&scope->expr, node);
    return node->op == OP_USING ? skill_is_named(claim, node->index)
                                : skill_phase(claim, 1)->symbol == node->index;
}

typedef struct CensusScope {
    Scope scope;
    Census *census;
} CensusScope;

static double fact_of_ally(ExprScope *expr_scope, const Expr *node)
{
    CensusScope *taker = (CensusScope *)expr_scope;
    if (!expr_asks_cast(node))
        return scope_fact(expr_scope, node);
    taker->census->asked_casts = true;
    return claimed_fact(&taker->scope, node);
}

/* What the actor adds to an ally's answer, or to an enemy's. */
static int64_t term_of(World *world, Census *census, Actor *actor, bool for_ally)
{
    const Expr *operands = census->sum->operands;
    if ((actor->character->object != NULL) != (census->sum->index == SIDE_OBJECTS) ||
        census->sum->index == (for_ally ? SIDE_ENEMIES : SIDE_ALLIES) || !actor->alive)
        return 0;
    world_spend(world, 1);
    CensusScope taker = {.census = census};
    Scope *scope = &taker.scope;
    scope_init(scope, world, NULL, actor);
    scope->delay = for_ally ? 0 : census->delay;
    if (for_ally && claims_are_open(world))
        scope->expr.fact = fact_of_ally;
    const int64_t term = filter_holds_quietly(scope, &operands[SUM_WHERE])
                             ? sum_units(expr_compute(&operands[SUM_VALUE], &scope->expr))
                             : 0;
    census->faults |= scope->expr.faults;
    return term;
}

static Census *take(World *world, const Expr *sum, Tick delay)
{
    const size_t slots = census_team_slots(world);
    TeamTotals *teams = &world->team_totals[(size_t)world->census_count * slots];
    for (size_t i = 0; i < slots; i++)
        teams[i] = (TeamTotals){0};
    Census *census = &world->censuses[world->census_count++];
    *census = (Census){.sum = sum, .delay = delay, .teams = teams - NONE};
    FOR_NEAR (everyone(world), actor) {
        const int64_t perceived = term_of(world, census, actor, false);
        census->perceived += perceived;
        census->teams[actor->team].perceived += perceived;
        census->teams[actor->team].known += term_of(world, census, actor, true);
    }
    return census;
}

static Census *find_or_take(World *world, const Expr *sum, Tick delay)
{
    for (Census *census = world->censuses; census < world->censuses + world->census_count; census++)
        if (census->delay == delay && (census->sum == sum || filters_alike(census->sum, sum)))
            return census;
    return world->census_count < CENSUSES_MAX ? take(world, sum, delay) : NULL;
}

bool census_answers(const Scope *scope, const Expr *sum, int64_t *total)
{
    World *world = scope->world;
    Actor *self = scope->self;
    if (!world->grid.in_use || !world->now.deciding || expr_given(&sum->operands[SUM_WITHIN]) ||
        self->team == NONE || filter_reads_caster(&sum->operands[SUM_WHERE]) ||
        filter_reads_caster(&sum->operands[SUM_VALUE]))
        return false;
    Census *census = find_or_take(world, sum, scope->delay);
    /* Only a look at everyone tells whether this caster gives the warning, or meets the tie. */
    if (!census || faults_are_news(world, census->faults) ||
        (census->asked_casts && !world->fight.broke_tie))
        return false;
    const TeamTotals *own = &census->teams[self->team];
    *total = census->perceived - own->perceived + own->known - term_of(world, census, self, true);
    return true;
}

void censuses_add_ally(World *world, Actor *actor, int sign)
{
    for (Census *census = world->censuses; census < world->censuses + world->census_count; census++)
        census->teams[actor->team].known += sign * term_of(world, census, actor, true);
}
