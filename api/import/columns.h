/* Finds a table's header, and which column holds what. */
#pragma once

#include "api/import/readers.h"
#include "api/import/sheet.h"

typedef enum Column {
    COLUMN_ID,
    COLUMN_CHARACTER,
    COLUMN_MOVE,
    COLUMN_DESCRIPTION,
    COLUMN_STARTUP,
    COLUMN_ACTIVE,
    COLUMN_RECOVERY,
    COLUMN_TOTAL,
    COLUMN_DAMAGE,
    COLUMN_CHIP,
    COLUMN_HITSTUN,
    COLUMN_BLOCKSTUN,
    COLUMN_HITSTOP,
    COLUMN_ON_HIT,
    COLUMN_ON_BLOCK,
    COLUMN_COUNT,
} Column;

enum { KEY_BYTES = 96 };

/* A header in lower case, without spaces and punctuation. */
typedef struct Key {
    char text[KEY_BYTES];
} Key;

typedef struct Table {
    Sheet sheet; /* At the first row after the header. */
    Row header;
    int places[COLUMN_COUNT]; /* Each one's index in a row, or -1. */
    Key names[COLUMN_COUNT];  /* Each one's header. */
} Table;

typedef enum RowKind { ROW_MOVE, ROW_SAME_HEADER, ROW_OTHER_HEADER } RowKind;

/* As `--column` names it: "on_hit". */
const char *column_name(Column column);

/* Fails the import if it returns false. The caller frees the header either way. */
bool table_open(Table *table, const Source *source);

/* Sheets that were pasted together repeat their header, and not always in the same order. */
RowKind table_row_kind(const Table *table, const Row *row);
