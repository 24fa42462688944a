/* A frame-data table in memory: which rows are moves, and which column holds which field. */
#pragma once

#include "api/import/table/headers.h"
#include "api/import/table/numerals.h"
#include "api/import/table/sheet.h"

/* A header and a row for each move, whichever way round the sheet was written. */
typedef struct TableGrid {
    SheetRow header;
    SheetRow *rows;
    int count;
    char separator;
} TableGrid;

typedef struct MoveTable {
    const ImportSource *source;
    TableGrid grid; /* Repeated headers are removed. */
    HeaderChoices choices;
    int places[COLUMN_COUNT]; /* Each field's index in a row, or -1. */
    json_t *ids;              /* For each row, the id that it asks for, which may be empty. */
    json_t *first_rows;       /* For each id, the index of the first row that asks for it. */
} MoveTable;

/* Each returns false if the import fails. The caller frees the result either way. */
bool table_open(MoveTable *table, const ImportSource *source);
bool grid_read(TableGrid *grid, const ImportSource *source, const HeaderChoices *choices);
void table_free(MoveTable *table);
void grid_free(TableGrid *grid);

/* Returns "" if the table has no such column. */
const char *table_field(const MoveTable *table, const SheetRow *row, MoveColumn column);

/* A cell that counts frames, ready for the readers in notation.h. */
CellText table_frames_cell(const MoveTable *table, const SheetRow *row, MoveColumn column);

const char *table_id(const MoveTable *table, int row);

/* Returns the first row with that id, or null. */
const SheetRow *table_find(const MoveTable *table, const char *id, size_t length);

/* Returns a new reference to the library's skill that a row with that id would update, or null. */
json_t *table_stored_skill(const MoveTable *table, const char *id);
