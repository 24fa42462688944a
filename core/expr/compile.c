/* The grammar: numbers, brackets, `if` and the operators. */
#include "core/expr/parser.h"

#include <string.h>

typedef enum Binding {
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_SIGN,
} Binding;

typedef struct Operator {
    const char *sign;
    ExprOp op;
    Binding level;
} Operator;

static const Operator operators[] = {
    {"or", OP_OR, PRECEDENCE_OR},
    {"and", OP_AND, PRECEDENCE_AND},
    {"<", OP_LESS, PRECEDENCE_COMPARISON},
    {"<=", OP_LESS_EQUAL, PRECEDENCE_COMPARISON},
    {">", OP_GREATER, PRECEDENCE_COMPARISON},
    {">=", OP_GREATER_EQUAL, PRECEDENCE_COMPARISON},
    {"==", OP_EQUAL, PRECEDENCE_COMPARISON},
    {"!=", OP_NOT_EQUAL, PRECEDENCE_COMPARISON},
    {"+", OP_ADD, PRECEDENCE_SUM},
    {"-", OP_SUBTRACT, PRECEDENCE_SUM},
    {"*", OP_MULTIPLY, PRECEDENCE_PRODUCT},
    {"/", OP_DIVIDE, PRECEDENCE_PRODUCT},
    {"%", OP_REMAINDER, PRECEDENCE_PRODUCT},
};

static Expr parse_level(Parser *parser, Binding level);

static Expr parse_nested(Parser *parser, Binding level)
{
    if (parser->nesting == EXPR_NESTING_MAX)
        return parser_fail(parser, parser->token.column, "an expression may nest at most %d deep",
                           EXPR_NESTING_MAX);
    parser->nesting++;
    const Expr nested = parse_level(parser, level);
    parser->nesting--;
    return nested;
}

Expr parse_inner(Parser *parser)
{
    return parse_nested(parser, PRECEDENCE_OR);
}

static Expr parse_number(Parser *parser)
{
    const Token token = parser_take(parser);
    const Token unit = {.start = token.unit,
                        .length = (int)(token.start + token.length - token.unit)};
    double value = token.number;
    if (token_is(&unit, "s"))
        value *= parser->context->fps;
    else if (token_is(&unit, "ms"))
        value = value * parser->context->fps / 1000;
    else if (unit.length > 0)
        return parser_fail(parser, token.column + (int)(token.unit - token.start),
                           "\"%.*s\" is not a unit; a time takes s or ms, and all else none",
                           token_shown_length(&unit), unit.start);
    if (value > NUMBER_MAX)
        return parser_fail(parser, token.column, "a number may be at most 1000000000");
    return expr_of(value);
}

static Expr parse_if(Parser *parser)
{
    Expr operands[3];
    operands[0] = parse_inner(parser);
    parser_expect(parser, "then", "\"then\"");
    operands[1] = parse_inner(parser);
    parser_expect(parser, "else", "\"else\"");
    operands[2] = parse_inner(parser);
    return parser_combine(parser, OP_IF, operands, 3);
}

static const Operator *find_operator(const Token *token)
{
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++)
        if (token_is(token, operators[i].sign))
            return &operators[i];
    return NULL;
}

static Expr parse_operand(Parser *parser, Binding level)
{
    const Token *token = &parser->token;
    if (token->kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (token->kind == TOKEN_TEXT)
        return parse_text_first(parser);
    if (parser_accept(parser, "(")) {
        const Expr inner = parse_inner(parser);
        parser_expect(parser, ")", "an operator or \")\"");
        return inner;
    }
    if (parser_accept(parser, "+"))
        return parse_nested(parser, PRECEDENCE_SIGN);
    if (token_is(token, "-") || token_is(token, "not")) {
        const bool negated = parser_take(parser).kind == TOKEN_SIGN;
        const Expr inner = parse_nested(parser, negated || level > PRECEDENCE_NOT ? PRECEDENCE_SIGN
                                                                                  : PRECEDENCE_NOT);
        return parser_combine(parser, negated ? OP_NEGATE : OP_NOT, &inner, 1);
    }
    if (parser_accept(parser, "if"))
        return parse_if(parser);
    if (token->kind != TOKEN_NAME || find_operator(token) || token_is(token, "then") ||
        token_is(token, "else"))
        return parser_fail_expecting(parser, "a value");
    return parse_name(parser);
}

/* All that binds at least as tightly as `level`. */
static Expr parse_level(Parser *parser, Binding level)
{
    Expr operands[2] = {parse_operand(parser, level)};
    bool compared = false;
    for (;;) {
        const Operator *next = find_operator(&parser->token);
        if (!next || next->level < level)
            return operands[0];
        const Token sign = parser_take(parser);
        if (compared && next->level == PRECEDENCE_COMPARISON)
            return parser_fail(parser, sign.column,
                               "comparisons do not chain; write a < b and b < c");
        if (next->op == OP_REMAINDER && parser->token.kind == TOKEN_END)
            return parser_fail(parser, sign.column, "%% is the remainder; write 25%% as 0.25");
        compared = next->level == PRECEDENCE_COMPARISON;
        operands[1] = parse_level(parser, next->level + 1);
        operands[0] = parser_combine(parser, next->op, operands, 2);
    }
}

bool expr_compile(const char *text, ExprContext *context, Expr *result, ExprError *error)
{
    Parser parser = {.context = context, .error = error};
    if (strlen(text) > EXPR_BYTES_MAX) {
        parser_fail(&parser, 1, "an expression may have at most %d bytes", EXPR_BYTES_MAX);
        return false;
    }
    parser.token = token_first(text);
    const Expr tree = parse_level(&parser, PRECEDENCE_OR);
    if (parser.token.kind != TOKEN_END)
        parser_fail_expecting(&parser, "an operator");
    if (!parser.failed)
        *result = tree;
    return !parser.failed;
}
