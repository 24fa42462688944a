#include "core/expr/expr.h"

static inline double operand(const Expr *expr, int index, ExprScope *scope)
{
    const Expr *node = &expr->operands[index];
    if (expr_constant(node))
        return node->value;
    if (node->op == OP_RAW)
        return scope->raw;
    return node->op > OP_RANDOM ? scope->fact(scope, node) : expr_compute(node, scope);
}

static inline double bounded(double value, ExprScope *scope)
{
    if (fabs(value) <= NUMBER_MAX)
        return value;
    scope->faults |= FAULT_OVERFLOW;
    return value < 0 ? -NUMBER_MAX : NUMBER_MAX;
}

/* Left minus right, or 0 where they differ by noise alone. */
static inline double difference(const Expr *expr, ExprScope *scope)
{
    const double left = operand(expr, 0, scope);
    const double gap = left - operand(expr, 1, scope);
    return fabs(gap) <= number_noise(left) ? 0 : gap;
}

static inline bool truth(const Expr *expr, int index, ExprScope *scope)
{
    return fabs(operand(expr, index, scope)) > number_noise(0);
}

static inline bool can_divide(double divisor, ExprScope *scope)
{
    if (fabs(divisor) > 1e-12)
        return true;
    scope->faults |= FAULT_DIVISION_BY_ZERO;
    return false;
}

/* The remainder takes the divisor's sign, so that `time % period` wraps evenly. */
static double remainder_of(double left, double right, ExprScope *scope)
{
    if (!can_divide(right, scope))
        return 0;
    const double quotient = left / right;
    if (fabs(quotient) > 1e15)
        return 0;
    const double rest = left - right * (double)number_floor(quotient);
    return fabs(rest) <= number_noise(left) ? 0 : rest;
}

static double extreme(const Expr *expr, ExprScope *scope)
{
    double best = operand(expr, 0, scope);
    for (int i = 1; i < expr->operand_count; i++) {
        const double value = operand(expr, i, scope);
        if (expr->op == OP_MIN ? value < best : value > best)
            best = value;
    }
    return best;
}

/* Operands are read into locals one by one: C leaves their order open, and luck depends on it. */
double expr_compute(const Expr *expr, ExprScope *scope)
{
    double left, right;
    switch ((ExprOp)expr->op) {
    case OP_ABSENT:
    case OP_CONSTANT:
        return expr->value;
    case OP_RAW:
        return scope->raw;
    case OP_NEGATE:
        return -operand(expr, 0, scope);
    case OP_NOT:
        return !truth(expr, 0, scope);
    case OP_ABS:
        return fabs(operand(expr, 0, scope));
    case OP_FLOOR:
        return (double)number_floor(operand(expr, 0, scope));
    case OP_ADD:
        left = operand(expr, 0, scope);
        return bounded(left + operand(expr, 1, scope), scope);
    case OP_SUBTRACT:
        left = operand(expr, 0, scope);
        return bounded(left - operand(expr, 1, scope), scope);
    case OP_MULTIPLY:
        left = operand(expr, 0, scope);
        return bounded(left * operand(expr, 1, scope), scope);
    case OP_DIVIDE:
        left = operand(expr, 0, scope);
        right = operand(expr, 1, scope);
        return can_divide(right, scope) ? bounded(left / right, scope) : 0;
    case OP_REMAINDER:
        left = operand(expr, 0, scope);
        return remainder_of(left, operand(expr, 1, scope), scope);
    case OP_LESS:
        return difference(expr, scope) < 0;
    case OP_LESS_EQUAL:
        return difference(expr, scope) <= 0;
    case OP_GREATER:
        return difference(expr, scope) > 0;
    case OP_GREATER_EQUAL:
        return difference(expr, scope) >= 0;
    case OP_EQUAL:
        return difference(expr, scope) == 0;
    case OP_NOT_EQUAL:
        return difference(expr, scope) != 0;
    case OP_AND:
        return truth(expr, 0, scope) && truth(expr, 1, scope);
    case OP_OR:
        return truth(expr, 0, scope) || truth(expr, 1, scope);
    case OP_MIN:
    case OP_MAX:
        return extreme(expr, scope);
    case OP_IF:
        return operand(expr, truth(expr, 0, scope) ? 1 : 2, scope);
    case OP_CLAMP:
        left = operand(expr, 0, scope);
        right = operand(expr, 1, scope);
        return number_clamp(left, right, operand(expr, 2, scope));
    case OP_PICK:
        left = number_clamp(operand(expr, 0, scope), 1, expr->operand_count - 1);
        return operand(expr, (int)number_floor(left), scope);
    case OP_CHANCE:
        left = operand(expr, 0, scope);
        return scope->fact(scope, expr) < left;
    case OP_RANDOM:
        left = operand(expr, 0, scope);
        right = operand(expr, 1, scope);
        return left + (right - left) * scope->fact(scope, expr);
    default:
        return scope->fact(scope, expr);
    }
}

static bool reads_cast(const Expr *expr)
{
    for (int i = 0; i < expr->operand_count; i++)
        if (reads_cast(&expr->operands[i]))
            return true;
    return expr_asks_cast(expr);
}

bool expr_counts_casts(const Expr *node)
{
    return node->op == OP_SUM &&
           (reads_cast(&node->operands[SUM_WHERE]) || reads_cast(&node->operands[SUM_VALUE]));
}

static bool leaves_trace(const Expr *expr, bool with_luck)
{
    const bool divides = expr->op == OP_DIVIDE || expr->op == OP_REMAINDER;
    if ((with_luck && (expr->op == OP_CHANCE || expr->op == OP_RANDOM)) ||
        expr_counts_casts(expr) ||
        (divides && (!expr_constant(&expr->operands[1]) || expr->operands[1].value == 0)))
        return true;
    for (int i = 0; i < expr->operand_count; i++)
        if (leaves_trace(&expr->operands[i], with_luck))
            return true;
    return false;
}

bool expr_leaves_trace(const Expr *expr)
{
    return leaves_trace(expr, true);
}

bool expr_warns_or_ties(const Expr *expr)
{
    return leaves_trace(expr, false);
}
