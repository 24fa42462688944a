/* The grammar of count and sum: count(enemies within 3 of target where target.stunned) */
#include "core/expr/parser.h"

static const char *const side_names[] = {[SIDE_ENEMIES] = "enemies",
                                         [SIDE_ALLIES] = "allies",
                                         [SIDE_ALL] = "all",
                                         [SIDE_OBJECTS] = "objects",
                                         NULL};
static const char *const place_names[] = {
    [PLACE_SELF] = "self", [PLACE_TARGET] = "target", [PLACE_AIM] = "aim", NULL};

static int32_t parse_choice(Parser *parser, const char *const *names, const char *wanted)
{
    for (int32_t i = 0; names[i]; i++)
        if (parser_accept(parser, names[i]))
            return i;
    parser_fail_expecting(parser, wanted);
    return 0;
}

Expr parse_sum(Parser *parser, const Word *word, const Token *name)
{
    if (parser->in_sum)
        return parser_fail(parser, name->column, "%s cannot stand inside count or sum", word->name);
    if (!parser_accept(parser, "("))
        return parser_fail(parser, name->column, "write it as %s", word->example);
    Expr operands[SUM_OPERANDS] = {[SUM_VALUE] = expr_of(1)};
    const int32_t side = parse_choice(parser, side_names, "enemies, allies, all or objects");
    int32_t place = PLACE_SELF;
    const bool has_value = word->most == 2;
    const char *next =
        has_value ? "\"within\", \"where\" or a comma" : "\"within\", \"where\" or \")\"";
    parser->in_sum = true;
    if (parser_accept(parser, "within")) {
        operands[SUM_WITHIN] = parse_inner(parser);
        if (parser_accept(parser, "of"))
            place = parse_choice(parser, place_names, "self, target or aim");
        next = has_value ? "\"where\" or a comma" : "\"where\" or \")\"";
    }
    if (parser_accept(parser, "where")) {
        operands[SUM_WHERE] = parse_inner(parser);
        next = has_value ? "a comma and what to add up" : "\")\"";
    }
    if (!has_value && token_is(&parser->token, ","))
        return parser_fail(
            parser, parser->token.column,
            "count takes its condition after \"where\": count(enemies where target.stunned)");
    parser_expect(parser, has_value ? "," : ")", next);
    if (has_value) {
        operands[SUM_VALUE] = parse_inner(parser);
        parser_expect(parser, ")", "an operator or \")\"");
    }
    parser->in_sum = false;
    Expr sum = parser_combine(parser, OP_SUM, operands, SUM_OPERANDS);
    if (parser->failed)
        return sum;
    sum.index = side;
    sum.value = place;
    parser->context->resolve(parser->context, &sum, NULL, name->column);
    return sum;
}
