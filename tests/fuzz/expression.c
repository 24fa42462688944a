/* Whatever compiles must give a number within the stated bounds. */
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    Region region = {0};
    ExprContext context = {resolve, &region, SEES_ALL, 30, 60};
    Expr expr;
    ExprError error;
    if (text && expr_compile(text, &context, &expr, &error) &&
        !(fabs(expr_compute(&expr, &(ExprScope){fact, 7, 0})) <= NUMBER_MAX))
        abort();
    region_free(&region);
    free(text);
    return 0;
}
