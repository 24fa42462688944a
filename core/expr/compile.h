/* From an expression's text to its tree. docs/expressions.md describes the language. */
#pragma once

#include "core/base/region.h"
#include "core/base/suggest.h"
#include "core/expr/expr.h"

enum { EXPR_BYTES_MAX = 4096, EXPR_NESTING_MAX = 64, EXPR_OPERANDS_MAX = 64 };

/* The names that an expression may read where it stands. With none of these, the expression must be
 * constant. */
typedef enum ExprSight {
    SEES_ATTRIBUTES = 1, /* Those of self. */
    SEES_FIGHT = 2,      /* Time, luck, the target, and all else about self. */
    SEES_SOURCE = 4,
    SEES_EVENT = 8,
    SEES_TRAVELLED = 16,
    SEES_RAW = 32,
    SEES_ALL = 63,
} ExprSight;

/* Its owner embeds this as the first member of something larger. */
typedef struct ExprContext {
    /* Sets the `index` of a node that names something, or that draws luck or is a sum (then `name`
     * is null). Any unknown member of an actor comes as OP_ATTRIBUTE, and may be changed to
     * OP_RESOURCE. The owner reports names that it does not know: compiling goes on. */
    void (*resolve)(struct ExprContext *context, Expr *node, const char *name, int column);
    Region *region; /* Receives the operands. */
    unsigned sight; /* ExprSight bits. */
    double fps;     /* What 1s stands for. */
    double tick_rate;
} ExprContext;

typedef struct ExprError {
    int column; /* In characters, from 1. */
    char message[256];
} ExprError;

/* Constant parts are folded, unless they divide by zero or overflow: those warn in a run. */
bool expr_compile(const char *text, ExprContext *context, Expr *result, ExprError *error);

/* Turns the context's frames into ticks. False when memory has run out. */
bool expr_to_ticks(Expr *duration, const ExprContext *context);

/* Whether every actor has a member of this name, which an attribute therefore cannot have. */
bool expr_is_member(const char *name);
void expr_offer_members(Suggestion *suggestion);
