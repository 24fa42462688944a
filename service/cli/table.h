/* Columns for people: aligned in a terminal, or as Markdown. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct Table {
    json_t *rows;          /* Of texts. The first is the heading. */
    const char *alignment; /* 'l' or 'r' for each column; the last stands for any more. */
} Table;

Table table_begin(const char *alignment);

/* Starts a row, and adds a cell for each part of the text, between tabs. */
void table_row(Table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds one cell to the last row. */
void table_cell(Table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));
void table_value(Table *table, const json_t *value); /* "-" for null. */
void table_rate(Table *table, const json_t *rate, bool with_sign);
void table_share(Table *table, const json_t *rate); /* Without its interval. */

/* Takes out the column with that heading, if all its cells are `idle`. */
void table_drop_column_of(Table *table, const char *heading, const char *idle);

/* Prints it and a blank line, unless it has only its heading, and frees it. */
void table_print(Table *table, bool markdown);
