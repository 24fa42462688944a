/* Whatever compiles must give a number within the stated bounds, and a refusal must point into the
 * text. */
#include "core/expr/compile.h"

#include <stdlib.h>
#include <string.h>

static void resolve(ExprContext *context, Expr *node, const char *name, int column)
{
    (void)context;
    node->index = name ? (int32_t)strlen(name) : column;
}

static double fact(ExprScope *scope, const Expr *node)
{
    (void)scope;
    static const double values[] = {0, 1, -2.5, NUMBER_MAX, 1e-11};
    return node->op <= OP_RANDOM ? 0.5 : values[node->index % 5];
}

static bool is_bounded(const Expr *expr)
{
    return fabs(expr_compute(expr, &(ExprScope){.fact = fact, .raw = 7})) <= NUMBER_MAX;
}

static void try_text(const char *text, unsigned sight)
{
    Region region = {0};
    ExprContext context = {resolve, &region, sight, 60, 30};
    Expr expr;
    ExprError error;
    const bool sound =
        expr_compile(text, &context, &expr, &error)
            ? is_bounded(&expr) && expr_to_ticks(&expr, &context) && is_bounded(&expr)
            : error.message[0] && error.column >= 1 && (size_t)error.column <= strlen(text) + 1;
    if (!sound)
        abort();
    region_free(&region);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (text) {
        try_text(text, SEES_ALL);
        try_text(text, size % SEES_ALL);
    }
    free(text);
    return 0;
}
