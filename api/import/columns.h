/* Which column of a table holds which field, and which rows are moves. */
#pragma once

#include "api/import/grid.h"
#include "api/import/numerals.h"

typedef struct Table {
    Grid grid; /* Without repeated headers. */
    Choices choices;
    int places[COLUMN_COUNT]; /* Each field's index in a row, or -1. */
    json_t *ids;              /* For each row, the id that it asks for, which may be empty. */
    json_t *first_rows;       /* For each id, the index of the first row that asks for it. */
} Table;

/* Fails the import if it returns false. The caller frees the table either way. */
bool table_open(Table *table, const Source *source);
void table_free(Table *table);

/* "" where the table has no such column. */
const char *table_field(const Table *table, const Row *row, Column column);

/* A cell that counts frames, ready for the readers of notation.h. */
Notation table_frames_cell(const Table *table, const Row *row, Column column);

const char *table_id(const Table *table, int row);

/* The first row with that id, or null. */
const Row *table_find(const Table *table, const char *id, size_t length);
