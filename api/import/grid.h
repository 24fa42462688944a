/* A sheet in memory as a header and a row for each move, whichever way round it was written. */
#pragma once

#include "api/import/headers.h"
#include "api/import/sheet.h"

typedef struct Grid {
    Row header;
    Row *rows;
    int count;
    char separator;
} Grid;

/* Fails the import if it returns false. The caller frees the grid either way. */
bool grid_read(Grid *grid, const Source *source, const Choices *choices);

void grid_free(Grid *grid);
