/* The words of an expression. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NUMBER, /* With the letters that follow it, as in 1.5s. */
    TOKEN_NAME,
    TOKEN_TEXT,     /* With its quotes. */
    TOKEN_UNCLOSED, /* A text without its second quote. */
    TOKEN_SIGN,     /* An operator, a bracket, or any other character. */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start;
    int length; /* In bytes. */
    int column; /* In characters, from 1. */
    double number;
    const char *unit; /* Where a number's letters start. */
} Token;

Token token_first(const char *text);
Token token_after(const Token *token);
bool token_is(const Token *token, const char *text);

/* How many of its bytes a message quotes: whole characters only. */
int token_shown_length(const Token *token);

/* Reads digits with an optional point and exponent, whatever the locale. Gives how many bytes they
 * take: 0 where there is no number. */
size_t token_scan_number(const char *text, double *number);
