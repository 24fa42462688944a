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
    json_t *cells; /* Trimmed texts, without the empty ones at the end. */
    int line;
    const char *fault; /* Null, or why the cells cannot be trusted. */
} Row;

/* `bytes` is UTF-8 text. */
Sheet sheet_open(const char *bytes, size_t size, char separator);

/* Replaces `row`, which starts zeroed, with the next that has any text. False at the end. */
bool sheet_next(Sheet *sheet, Row *row);

/* "" beyond the row's cells, and for a negative `column`. */
const char *row_cell(const Row *row, int column);

void row_free(Row *row);
