/* Text that a terminal shows and never obeys. A control character, or one that reorders or breaks a
 * line, is written as \u001b, which means the same inside a JSON string. A byte that is not UTF-8
 * is written as \xff. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum { VISIBLE_BYTES_MAX = 24 };

/* Takes text a byte at a time, so that a character may arrive in pieces. */
typedef struct VisibleFilter {
    bool keeps_layout; /* Tabs, line feeds and the CR of a CRLF pass unchanged. */
    unsigned char held[4];
    int held_count;
} VisibleFilter;

/* Writes what is settled once `byte` has come, and gives its length. */
int visible_put(VisibleFilter *filter, unsigned char byte, char out[VISIBLE_BYTES_MAX]);

/* Gives a new text that is one line, whatever `text` holds. */
json_t *visible_line(const char *text);
