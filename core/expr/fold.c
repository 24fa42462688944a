/* Builds nodes, and folds those that are constant. */
#include "core/expr/parser.h"

#include <string.h>

static bool holds(const Expr *condition)
{
    const Expr negation = {.op = OP_NOT, .operand_count = 1, .operands = condition};
    return expr_compute(&negation, &(ExprScope){0}) == 0;
}

static bool fold(const Expr *node, Expr *result)
{
    if (node->op >= OP_CHANCE || !expr_constant(&node->operands[0]))
        return false;
    const bool first = holds(&node->operands[0]);
    if (node->op == OP_IF) {
        *result = node->operands[first ? 1 : 2];
        return true;
    }
    const bool decided = (node->op == OP_AND && !first) || (node->op == OP_OR && first);
    for (int i = 1; i < node->operand_count && !decided; i++)
        if (!expr_constant(&node->operands[i]))
            return false;
    ExprScope scope = {0};
    *result = expr_of(expr_compute(node, &scope));
    return scope.faults == 0;
}

static bool keep_operands(Expr *node, Region *region)
{
    Expr *kept = REGION_NEW(region, Expr, node->operand_count);
    if (kept)
        node->operands = memcpy(kept, node->operands, node->operand_count * sizeof *kept);
    return kept != NULL;
}

Expr parser_combine(Parser *parser, ExprOp op, const Expr *operands, int count)
{
    Expr node = {.op = (uint8_t)op, .operand_count = (uint16_t)count, .operands = operands}, folded;
    if (parser->failed)
        return expr_of(0);
    if (fold(&node, &folded))
        return folded;
    return keep_operands(&node, parser->context->region) ? node
                                                         : parser_fail(parser, 1, "out of memory");
}

bool expr_to_ticks(Expr *duration, const ExprContext *context)
{
    if (context->fps == context->tick_rate)
        return true;
    if (expr_constant(duration)) {
        duration->value = duration->value * context->tick_rate / context->fps;
        return true;
    }
    const Expr operands[2] = {*duration, expr_of(context->tick_rate / context->fps)};
    Expr scaled = {.op = OP_MULTIPLY, .operand_count = 2, .operands = operands};
    if (!keep_operands(&scaled, context->region))
        return false;
    *duration = scaled;
    return true;
}
