/* What the parts of the expression compiler share. */
#pragma once

#include "core/expr/compile.h"
#include "core/expr/token.h"
#include "core/expr/words.h"

enum { NAME_BYTES_MAX = 512 };

/* After its first error a parser stands at the end of the text, so that every rule unwinds. */
typedef struct Parser {
    ExprContext *context;
    ExprError *error;
    Token token;
    int nesting;
    bool failed, in_sum;
    char name[NAME_BYTES_MAX + 1];
} Parser;

static inline Expr expr_of(double value)
{
    return (Expr){.op = OP_CONSTANT, .value = value};
}

/* parser.c. Only the first failure is kept. */
Expr parser_fail(Parser *parser, int column, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
Expr parser_fail_expecting(Parser *parser, const char *wanted);
Token parser_take(Parser *parser);
bool parser_accept(Parser *parser, const char *text);
void parser_expect(Parser *parser, const char *text, const char *wanted);

/* fold.c. A node on a copy of the operands, or what it comes to where they decide it. */
Expr parser_combine(Parser *parser, ExprOp op, const Expr *operands, int count);

/* compile.c. A whole expression within brackets or an `if`. */
Expr parse_inner(Parser *parser);

/* names.c. An operand that starts with a name, or with a text: "recovery" == self.phase */
Expr parse_name(Parser *parser);
Expr parse_text_first(Parser *parser);

/* sum.c. What follows `count` or `sum`. */
Expr parse_sum(Parser *parser, const Word *word, const Token *name);
