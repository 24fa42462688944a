#include "core/expr/token.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS_MAX = 40, EXPONENT_MAX = 100000, SHOWN_BYTES_MAX = 64 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool continues_character(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

static const char *after_character(const char *at)
{
    do
        at++;
    while (continues_character(*at));
    return at;
}

static uint32_t code_point(const char *at)
{
    const char *end = after_character(at);
    if (end - at == 1 || end - at > 4)
        return (unsigned char)*at;
    uint32_t code = (unsigned char)*at & (0x7FU >> (end - at));
    while (++at < end)
        code = code << 6 | ((unsigned char)*at & 0x3FU);
    return code;
}

static bool is_space(const char *at)
{
    if (!*at)
        return false;
    const uint32_t code = code_point(at);
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0xA0 || code == 0x3000;
}

/* Letters of any script. The signs that word processors and input methods put in place of ASCII's
 * are left out, so that an error points at them. */
static bool is_letter(const char *at)
{
    static const uint32_t signs[][2] = {{0x80, 0xA9},     {0xD7, 0xD7},     {0xF7, 0xF7},
                                        {0x2000, 0x200B}, {0x2010, 0x22FF}, {0x3000, 0x3003},
                                        {0xFF01, 0xFF0F}, {0xFF1A, 0xFF20}};
    if ((unsigned char)*at < 0x80)
        return *at == '_' || (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
    const uint32_t code = code_point(at);
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (code >= signs[i][0] && code <= signs[i][1])
            return false;
    return true;
}

static const char *after_name(const char *at)
{
    while (is_letter(at) || is_digit(*at))
        at = after_character(at);
    return at;
}

static const char *scan_exponent(const char *at, long *exponent)
{
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digit = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!is_digit(*digit))
        return at;
    long size = 0;
    for (; is_digit(*digit); digit++)
        size = size < EXPONENT_MAX ? size * 10 + (*digit - '0') : size;
    *exponent += at[1] == '-' ? -size : size;
    return digit;
}

/* strtod rounds correctly, but takes its decimal point from the locale, so its text has no point.
 */
size_t token_scan_number(const char *text, double *number)
{
    if (!is_digit(text[0]) && !(text[0] == '.' && is_digit(text[1])))
        return 0;
    char digits[DIGITS_MAX + 32] = "0";
    size_t count = 1;
    long exponent = 0;
    bool fraction = false;
    const char *at = text;
    for (; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (count == DIGITS_MAX) {
            exponent += !fraction;
        } else {
            if (count > 1 || *at != '0')
                digits[count++] = *at;
            exponent -= fraction;
        }
    }
    at = scan_exponent(at, &exponent);
    (void)snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
    *number = strtod(digits, NULL);
    return (size_t)(at - text);
}

static const char *scan_text(const char *at, TokenKind *kind)
{
    const char *close = strchr(at + 1, *at);
    *kind = close ? TOKEN_TEXT : TOKEN_UNCLOSED;
    return close ? close + 1 : at + strlen(at);
}

static const char *scan_sign(const char *at)
{
    static const char *const pairs[] = {"<=", ">=", "==", "!=", "&&", "||", "<>", "**"};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (at[0] == pairs[i][0] && at[1] == pairs[i][1])
            return at + 2;
    return after_character(at);
}

static Token token_at(const char *at, int column)
{
    for (; is_space(at); at = after_character(at))
        column++;
    Token token = {.kind = TOKEN_END, .start = at, .column = column};
    const size_t digits = token_scan_number(at, &token.number);
    if (digits > 0) {
        token.kind = TOKEN_NUMBER;
        token.unit = at + digits;
        at = after_name(token.unit);
    } else if (is_letter(at)) {
        token.kind = TOKEN_NAME;
        at = after_name(at);
    } else if (*at == '"' || *at == '\'') {
        at = scan_text(at, &token.kind);
    } else if (*at) {
        token.kind = TOKEN_SIGN;
        at = scan_sign(at);
    }
    token.length = (int)(at - token.start);
    return token;
}

Token token_first(const char *text)
{
    return token_at(text, 1);
}

Token token_after(const Token *token)
{
    int column = token->column;
    for (int i = 0; i < token->length; i++)
        column += !continues_character(token->start[i]);
    return token_at(token->start + token->length, column);
}

bool token_is(const Token *token, const char *text)
{
    return *token->start == *text && strncmp(token->start, text, (size_t)token->length) == 0 &&
           text[token->length] == '\0';
}

int token_shown_length(const Token *token)
{
    int length = token->length < SHOWN_BYTES_MAX ? token->length : SHOWN_BYTES_MAX;
    while (length > 0 && continues_character(token->start[length]))
        length--;
    return length;
}
