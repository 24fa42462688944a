/* The rows of a CSV or TSV text, one at a time, each with its line. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum { SHEET_COLUMNS_MAX = 1000 };

typedef struct Sheet {
    const char *at, *end;
    int line;
    char separator;
} Sheet;

typedef struct Row {
    json_t *cells; /* Trimmed texts, with null for an empty one, up to the last text. */
    int width;     /* How many cells were written, empty ones included. */
    int line;
    int column;        /* Where a move is a column of its sheet, that column's number. Else 0. */
    bool unended;      /* The text stops on this row, with no line end. */
    const char *fault; /* Null, or why the cells cannot be trusted. */
} Row;

/* `bytes` is UTF-8 text. */
Sheet sheet_open(const char *bytes, size_t size, char separator);

/* Replaces `row`, which starts zeroed, with the next that has any text. False at the end. */
bool sheet_next(Sheet *sheet, Row *row);

/* Adds a cell, which may be null for an empty one. */
void row_append(Row *row, json_t *cell);

/* Up to the last cell that has text. */
int row_length(const Row *row);

/* "" beyond the row's cells, and for a negative `column`. */
const char *row_cell(const Row *row, int column);

void row_free(Row *row);
