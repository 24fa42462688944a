/* Reads the rows of a CSV or TSV text, one at a time. */
#pragma once

#include "api/import/base/source.h"

enum { SHEET_COLUMNS_MAX = 1000 };

typedef struct Sheet {
    const char *at, *end;
    int line;
    char separator;
} Sheet;

typedef struct SheetRow {
    json_t *cells; /* Trimmed texts, with null for an empty one, up to the last text. */
    int width;     /* How many cells were written, empty ones included. */
    int line;
    int column;        /* In a transposed sheet, the number of the move's column. Otherwise 0. */
    bool unended;      /* The text stops on this row, with no line end. */
    const char *fault; /* Null, or why the cells cannot be trusted. */
} SheetRow;

/* Converts the source to UTF-8 from the encoding that its options name, into memory from malloc.
 * Fails the import and returns null if the bytes are not text in that encoding. */
char *sheet_decode(const ImportSource *source, size_t *size);

/* `bytes` is UTF-8 text. */
Sheet sheet_open(const char *bytes, size_t size, char separator);

/* Replaces `row`, which starts zeroed, with the next row with text. Returns false at the end. */
bool sheet_next(Sheet *sheet, SheetRow *row);

/* Adds a cell, which may be null for an empty one. */
void row_append(SheetRow *row, json_t *cell);

/* Counts the cells up to the last one that has text. */
int row_length(const SheetRow *row);

/* Returns "" beyond the row's cells, and for a negative `column`. */
const char *row_cell(const SheetRow *row, int column);

void row_free(SheetRow *row);
