/* What table.c needs of the formats that it writes. */
#pragma once

#include "api/table/table.h"

/* Prints lines, each a list of cells, under `columns`, each {"title", "type", "grouped"} with a
 * CellType as its type. A blank line follows. The columns are changed. */
void text_print_table(json_t *columns, const json_t *lines, bool markdown, FILE *out);

/* Prints a sentence or a heading's words as one line, in which nothing is markup. */
void text_print_line(const char *text, bool markdown, FILE *out);

/* The cells of a row by their headers, added to `cells`. */
void csv_add_cells(json_t *cells, const TableColumn *columns, const json_t *row);

/* Writes such rows under every header that any of them has. No cell is a formula to a spreadsheet.
 */
void csv_write_rows(const json_t *rows, FILE *out);
