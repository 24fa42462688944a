/* One row of a frame-data table as a skill. */
#pragma once

#include "api/import/columns.h"

/* A new skill, or null after a warning that says why the row is left out. */
json_t *move_read(const Source *source, const Table *table, const Row *row, const char *id);
