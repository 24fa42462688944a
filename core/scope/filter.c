#include "core/scope/filter.h"

enum { READS_CANDIDATE = 1, READS_CASTER = 2, READS_BOTH = 3 };

static bool is_luck(const Expr *node)
{
    return node->op == OP_CHANCE || node->op == OP_RANDOM;
}

void filter_draw(const Scope *scope, const Expr *filter)
{
    if (is_luck(filter)) {
        scope->world->fight.drew_luck = true;
        ACTOR_ARRAY(uint32_t, scope->world, scope->self, luck)[filter->index]++;
    }
    for (int i = 0; i < filter->operand_count; i++)
        filter_draw(scope, &filter->operands[i]);
}

static double fact_of_candidate(ExprScope *expr_scope, const Expr *node)
{
    if (!is_luck(node))
        return scope_fact(expr_scope, node);
    const Scope *scope = (Scope *)expr_scope;
    const uint32_t draws = ACTOR_ARRAY(uint32_t, scope->world, scope->self, luck)[node->index];
    const uint64_t draw = luck_at(scope->world, scope->self, node->index, draws);
    return hash_share(hash_scramble(hash_add(draw, scope->target->key)));
}

bool filter_passes(Scope *scope, const Expr *filter, Actor *candidate)
{
    if (!expr_given(filter))
        return true;
    assert(scope->expr.fact == scope_fact);
    Actor *target = scope->target;
    scope->target = candidate;
    scope->expr.fact = fact_of_candidate;
    const bool holds = scope_holds(scope, filter);
    scope->expr.fact = scope_fact;
    scope->target = target;
    return holds;
}

bool filters_alike(const Expr *one, const Expr *other)
{
    if (one->op != other->op || one->party != other->party || one->value != other->value ||
        one->operand_count != other->operand_count || (one->index != other->index && !is_luck(one)))
        return false;
    for (int i = 0; i < one->operand_count; i++)
        if (!filters_alike(&one->operands[i], &other->operands[i]))
            return false;
    return true;
}

/* A fact that is not known to read less counts as reading both. */
static unsigned node_reads(const Expr *node)
{
    if (node->op >= OP_ATTRIBUTE)
        return node->party != PARTY_TARGET ? READS_CASTER
               : node->op == OP_MY_STACKS  ? READS_BOTH
                                           : READS_CANDIDATE;
    if (node->op == OP_RAW || node->op == OP_SKILL_HELD || node->op == OP_SKILL_FRAME ||
        (node->op >= OP_TRAVELLED && node->op <= OP_EVENT_HAS))
        return READS_CASTER;
    return node->op < OP_CHANCE || node->op == OP_TIME ? 0 : READS_BOTH;
}

static unsigned reads(const Expr *expr)
{
    unsigned read = node_reads(expr);
    for (int i = 0; i < expr->operand_count; i++)
        read |= reads(&expr->operands[i]);
    return read;
}

bool filter_reads_caster(const Expr *filter)
{
    return reads(filter) & READS_CASTER;
}

bool filter_holds_quietly(Scope *scope, const Expr *term)
{
    return !expr_given(term) || fabs(expr_compute(term, &scope->expr)) > number_noise(0);
}

bool filter_candidate_terms_hold(Scope *scope, const Expr *filter)
{
    if (filter->op == OP_AND)
        return filter_candidate_terms_hold(scope, &filter->operands[0]) &&
               filter_candidate_terms_hold(scope, &filter->operands[1]);
    return filter_reads_caster(filter) || filter_holds_quietly(scope, filter);
}

double filter_reach(Scope *scope, const Expr *filter)
{
    const Expr *operands = filter->operands;
    if (filter->op == OP_AND) {
        const double first = filter_reach(scope, &operands[0]);
        if (first < 0)
            return first;
        const double second = filter_reach(scope, &operands[1]);
        return first < second ? first : second;
    }
    if (reads(filter) == READS_CASTER)
        return filter_holds_quietly(scope, filter) ? INFINITY : -1;
    if (filter->op < OP_LESS || filter->op > OP_GREATER_EQUAL)
        return INFINITY;
    const int greater = filter->op <= OP_LESS_EQUAL;
    if (operands[!greater].op != OP_DISTANCE || (reads(&operands[greater]) & READS_CANDIDATE))
        return INFINITY;
    const double bound = expr_compute(&operands[greater], &scope->expr);
    return bound + 2 * number_noise(bound);
}

bool filter_warns_of_pairs(const Expr *filter)
{
    if (filter->op == OP_AND)
        return filter_warns_of_pairs(&filter->operands[0]) ||
               filter_warns_of_pairs(&filter->operands[1]);
    return reads(filter) == READS_BOTH && expr_warns_or_ties(filter);
}
