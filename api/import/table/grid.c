/* Finds a sheet's separator and its headers, and reads its rows. */
#include "api/import/table/table.h"

#include <assert.h>
#include <stdlib.h>

enum { TITLE_ROWS_MAX = 50, ROWS_MAX = 20000, CELLS_MAX = 1000000 };

/* A place where the headers may be, and the fields that are named there. */
typedef struct HeaderPlace {
    Sheet sheet; /* It stands before the table's first row. */
    bool titled, transposed;
    int place; /* The column that has the headers of a transposed sheet. */
    bool names[COLUMN_COUNT];
    int count;
} HeaderPlace;

static void add_header(HeaderPlace *heading, const char *header, const HeaderChoices *choices)
{
    const HeaderRanks ranks = header_ranks(header, choices);
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++) {
        heading->count += ranks.of[column] >= 0 && !heading->names[column];
        heading->names[column] |= ranks.of[column] >= 0;
    }
}

/* Replaces `best` with the early row that names the most fields, if that row names more. */
static void look_across(HeaderPlace *best, Sheet sheet, const HeaderChoices *choices)
{
    SheetRow row = {0};
    for (int above = 0; above <= TITLE_ROWS_MAX; above++) {
        HeaderPlace heading = {.sheet = sheet, .titled = above > 0};
        if (!sheet_next(&sheet, &row))
            break;
        for (int place = 0; !row.fault && place < row_length(&row); place++)
            add_header(&heading, row_cell(&row, place), choices);
        if (heading.count > best->count)
            *best = heading;
    }
    row_free(&row);
}

static int first_filled(const SheetRow *row)
{
    int place = 0;
    while (place < row_length(row) && !*row_cell(row, place))
        place++;
    return place;
}

/* Replaces `best` with the leftmost column, if that names more fields. A transposed table starts at
 * the first row that has a cell to the right of that column. */
static void look_down(HeaderPlace *best, Sheet sheet, const HeaderChoices *choices)
{
    HeaderPlace heading = {.transposed = true, .place = SHEET_COLUMNS_MAX};
    SheetRow row = {0};
    Sheet scan = sheet;
    for (int above = 0; above <= TITLE_ROWS_MAX && sheet_next(&scan, &row); above++)
        if (first_filled(&row) + 1 < row_length(&row) && first_filled(&row) < heading.place)
            heading.place = first_filled(&row);
    for (int above = 0; above <= TITLE_ROWS_MAX; above++) {
        const Sheet before = sheet;
        if (!sheet_next(&sheet, &row))
            break;
        if (row_length(&row) <= heading.place + 1)
            continue;
        if (!heading.sheet.at)
            heading.sheet = before, heading.titled = above > 0;
        add_header(&heading, row_cell(&row, heading.place), choices);
    }
    row_free(&row);
    if (heading.count > best->count)
        *best = heading;
}

static HeaderPlace find_heading(const char *text, size_t size, const HeaderChoices *choices)
{
    HeaderPlace across = {0}, down = {0};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        const Sheet sheet = sheet_open(text, size, *separator);
        look_across(&across, sheet, choices);
        look_down(&down, sheet, choices);
    }
    /* Moves may be called "attack" and "recovery", so a row that could be the header wins. */
    const bool timed = across.names[COLUMN_RECOVERY] || across.names[COLUMN_TOTAL];
    return (timed && across.count >= 2) || across.count >= down.count ? across : down;
}

static bool read_rows(TableGrid *grid, Sheet sheet, const ImportSource *source)
{
    if (!(grid->rows = calloc(ROWS_MAX + 1, sizeof *grid->rows)))
        return import_fail_for_memory(source);
    int cells = 0;
    for (SheetRow *row = grid->rows; sheet_next(&sheet, row); row++) {
        cells += row_length(row);
        if (++grid->count > ROWS_MAX || cells > CELLS_MAX)
            return import_fail(source, IMPORT_BAD_CONTENT, row->line,
                               "a table has at most %d rows and %d cells; split it here", ROWS_MAX,
                               CELLS_MAX);
    }
    row_free(&grid->rows[grid->count]);
    return true;
}

/* A row of a transposed sheet holds one field of every move, so its fault affects every move. */
static bool can_transpose(const SheetRow *row, int width, const ImportSource *source)
{
    if (row->fault)
        import_warn(source, row->line, "this row is not read: %s", row->fault);
    else if (row_length(row) > width)
        import_warn(source, row->line,
                    "this row is not read: it has %d cells under %d; quote any cell that holds a "
                    "separator",
                    row_length(row), width);
    else if (row->unended && row->width < width)
        import_warn(source, row->line,
                    "this row is not read: the file ends after %d of its %d cells, as if cut off",
                    row->width, width);
    else
        return true;
    return false;
}

static bool transpose(TableGrid *turned, const TableGrid *written, int first_place,
                      const ImportSource *source)
{
    if (written->count > SHEET_COLUMNS_MAX)
        return import_fail(source, IMPORT_BAD_CONTENT, written->rows[SHEET_COLUMNS_MAX].line,
                           "a table with a column for each move has at most %d rows",
                           SHEET_COLUMNS_MAX);
    if (!(turned->rows = calloc(SHEET_COLUMNS_MAX, sizeof *turned->rows)))
        return import_fail_for_memory(source);
    assert(written->count > 0); /* The headers were found in one of its rows. */
    const SheetRow *top = &written->rows[0];
    bool read[SHEET_COLUMNS_MAX];
    for (int i = 0; i < written->count; i++)
        read[i] = can_transpose(&written->rows[i], top->width, source);
    for (int place = first_place; place < top->width && place < SHEET_COLUMNS_MAX; place++) {
        SheetRow row = {.cells = json_array(), .line = top->line, .column = place + 1};
        for (int i = 0; i < written->count; i++)
            if (read[i])
                row_append(&row, json_array_get(written->rows[i].cells, (size_t)place));
        if (place == first_place)
            turned->header = row;
        else if (row_length(&row) == 0)
            row_free(&row);
        else
            turned->rows[turned->count++] = row;
    }
    return true;
}

bool grid_read(TableGrid *grid, const ImportSource *source, const HeaderChoices *choices)
{
    size_t size;
    char *text = sheet_decode(source, &size);
    if (!text)
        return false;
    HeaderPlace heading = find_heading(text, size, choices);
    TableGrid written = {0};
    grid->separator = heading.sheet.separator;
    if (heading.count == 0)
        import_fail(source, IMPORT_BAD_CONTENT, 0,
                    "no row looks like a header, such as move,startup,active,recovery,damage; name "
                    "other headers with the option column FIELD=HEADER");
    else if (!heading.transposed && sheet_next(&heading.sheet, &grid->header))
        read_rows(grid, heading.sheet, source);
    else if (read_rows(&written, heading.sheet, source))
        transpose(grid, &written, heading.place, source);
    if (import_ok(source) && heading.titled)
        import_warn(source, grid->header.line, "this is the header; the lines above are not read");
    grid_free(&written);
    free(text);
    return import_ok(source);
}

void grid_free(TableGrid *grid)
{
    row_free(&grid->header);
    for (int i = 0; i < grid->count; i++)
        row_free(&grid->rows[i]);
    free(grid->rows);
}
