#include "core/expr/parser.h"

#include <stdarg.h>
#include <stdio.h>

/* What people bring from other languages and from word processors. */
static const char *const habits[][2] = {
    {"&&", "write and"},
    {"||", "write or"},
    {"!", "write not"},
    {"AND", "write and"},
    {"OR", "write or"},
    {"=", "write == to compare"},
    {"<>", "write !="},
    {"?", "write if … then … else …"},
    {"^", "multiply the value by itself"},
    {"**", "multiply the value by itself"},
    {"×", "write *"},
    {"÷", "write /"},
    {"−", "write -"},
    {"–", "write -"},
    {"“", "write a straight quote"},
    {"‘", "write a straight quote"},
    {"（", "write ("},
    {"）", "write )"},
    {",", "decimals take a point, and thousands no separator"},
    {"s", "a unit follows its number with no space, as in 1.5s"},
    {"ms", "a unit follows its number with no space, as in 250ms"},
};

Expr parser_fail(Parser *parser, int column, const char *format, ...)
{
    if (!parser->failed) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
        va_end(arguments);
        parser->error->column = column;
    }
    parser->failed = true;
    parser->token = token_first("");
    return expr_of(0);
}

Expr parser_fail_expecting(Parser *parser, const char *wanted)
{
    const Token token = parser->token;
    if (token.kind == TOKEN_END)
        return parser_fail(parser, token.column, "expected %s, but the expression ends", wanted);
    if (token.kind == TOKEN_UNCLOSED)
        return parser_fail(parser, token.column, "this quote is never closed");
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
        if (token_is(&token, habits[i][0]))
            return parser_fail(parser, token.column, "expected %s, not \"%s\"; %s", wanted,
                               habits[i][0], habits[i][1]);
    const char *quote = token.kind == TOKEN_TEXT ? "" : "\"";
    return parser_fail(parser, token.column, "expected %s, not %s%.*s%s", wanted, quote,
                       token_shown_length(&token), token.start, quote);
}

Token parser_take(Parser *parser)
{
    const Token token = parser->token;
    parser->token = token_after(&token);
    return token;
}

bool parser_accept(Parser *parser, const char *text)
{
    if (!token_is(&parser->token, text))
        return false;
    parser_take(parser);
    return true;
}

void parser_expect(Parser *parser, const char *text, const char *wanted)
{
    if (!parser_accept(parser, text))
        parser_fail_expecting(parser, wanted);
}
