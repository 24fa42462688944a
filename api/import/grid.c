#include "api/import/grid.h"

#include <stdlib.h>

enum { TITLE_ROWS_MAX = 50, ROWS_MAX = 20000, CELLS_MAX = 1000000 };

/* A place where the headers may be, and the fields that are named there. */
typedef struct Heading {
    Sheet sheet; /* Before its first row. */
    bool titled, transposed;
    int place; /* The column that has the headers of a transposed sheet. */
    bool names[COLUMN_COUNT];
    int count;
} Heading;

static void add_header(Heading *heading, const char *header, const Choices *choices)
{
    const Ranks ranks = header_ranks(header, choices);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        heading->count += ranks.of[column] >= 0 && !heading->names[column];
        heading->names[column] |= ranks.of[column] >= 0;
    }
}

/* The early row that names the most fields, if that is more than `best` does. */
static void look_across(Heading *best, Sheet sheet, const Choices *choices)
{
    Row row = {0};
    for (int above = 0; above <= TITLE_ROWS_MAX; above++) {
        Heading heading = {.sheet = sheet, .titled = above > 0};
        if (!sheet_next(&sheet, &row))
            break;
        for (int place = 0; !row.fault && place < row_length(&row); place++)
            add_header(&heading, row_cell(&row, place), choices);
        if (heading.count > best->count)
            *best = heading;
    }
    row_free(&row);
}

static int first_filled(const Row *row)
{
    int place = 0;
    while (place < row_length(row) && !*row_cell(row, place))
        place++;
    return place;
}

/* Likewise for the leftmost column. The headers start beside the row of the moves' names, which is
 * the first with two cells, or the one above the first header. */
static void look_down(Heading *best, Sheet sheet, const Choices *choices)
{
    Heading heading = {.transposed = true, .place = SHEET_COLUMNS_MAX};
    Row row = {0};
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

static Heading find_heading(const Source *source, const Choices *choices)
{
    Heading across = {0}, down = {0};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        const Sheet sheet = sheet_open(source->bytes, source->size, *separator);
        look_across(&across, sheet, choices);
        look_down(&down, sheet, choices);
    }
    /* Moves may be called "attack" and "recovery", so a row that can be the header is the header.
     */
    const bool timed = across.names[COLUMN_RECOVERY] || across.names[COLUMN_TOTAL];
    return (timed && across.count >= 2) || across.count >= down.count ? across : down;
}

static bool add_row(Grid *grid, Row row, const Source *source)
{
    const bool full = (grid->count & (grid->count - 1)) == 0; /* The room doubles. */
    Row *rows = full ? realloc(grid->rows, (2 * (size_t)grid->count + 1) * sizeof row) : grid->rows;
    if (!rows) {
        row_free(&row);
        source_fail(source, IMPORT_BAD_CONTENT, 0, "there is not enough memory to read it");
        return false;
    }
    grid->rows = rows;
    grid->rows[grid->count++] = row;
    return true;
}

static bool read_rows(Grid *grid, Sheet sheet, const Source *source)
{
    Row row = {0};
    for (int cells = 0; sheet_next(&sheet, &row); row = (Row){0}) {
        cells += row_length(&row);
        if (grid->count == ROWS_MAX || cells > CELLS_MAX) {
            source_fail(source, IMPORT_BAD_CONTENT, row.line,
                        "a table has at most %d rows and %d cells; split it here", ROWS_MAX,
                        CELLS_MAX);
            break;
        }
        if (!add_row(grid, row, source))
            return false;
    }
    row_free(&row);
    return source->result->status == IMPORT_DONE;
}

/* A row of a transposed sheet holds one field of every move, so its fault is theirs too. */
static bool can_turn(const Row *row, int width, const Source *source)
{
    if (row->fault)
        source_warn(source, row->line, "this row is not read: %s", row->fault);
    else if (row_length(row) > width)
        source_warn(source, row->line,
                    "this row is not read: it has %d cells under %d; quote any cell that holds a "
                    "separator",
                    row_length(row), width);
    else if (row->unended && row->width < width)
        source_warn(source, row->line,
                    "this row is not read: the file ends after %d of its %d cells, as if cut off",
                    row->width, width);
    else
        return true;
    return false;
}

static bool transpose(Grid *turned, const Grid *written, int first_place, const Source *source)
{
    if (written->count > SHEET_COLUMNS_MAX) {
        source_fail(source, IMPORT_BAD_CONTENT, written->rows[SHEET_COLUMNS_MAX].line,
                    "a table with a column for each move has at most %d rows", SHEET_COLUMNS_MAX);
        return false;
    }
    const Row *top = &written->rows[0];
    bool read[SHEET_COLUMNS_MAX];
    for (int i = 0; i < written->count; i++)
        read[i] = can_turn(&written->rows[i], top->width, source);
    for (int place = first_place; place < top->width && place < SHEET_COLUMNS_MAX; place++) {
        Row row = {.cells = json_array(), .line = top->line, .column = place + 1};
        for (int i = 0; i < written->count; i++)
            if (read[i])
                row_append(&row, json_array_get(written->rows[i].cells, (size_t)place));
        if (place == first_place)
            turned->header = row;
        else if (row_length(&row) == 0)
            row_free(&row);
        else if (!add_row(turned, row, source))
            return false;
    }
    return true;
}

bool grid_read(Grid *grid, const Source *source, const Choices *choices)
{
    Heading heading = find_heading(source, choices);
    if (heading.count == 0) {
        source_fail(source, IMPORT_BAD_CONTENT, 0,
                    "no row looks like a header, such as move,startup,active,recovery,damage; name "
                    "other headers with the option column FIELD=HEADER");
        return false;
    }
    grid->separator = heading.sheet.separator;
    bool read;
    if (heading.transposed) {
        Grid written = {0};
        read = read_rows(&written, heading.sheet, source) && written.count > 0 &&
               transpose(grid, &written, heading.place, source);
        grid_free(&written);
    } else {
        read = sheet_next(&heading.sheet, &grid->header) && read_rows(grid, heading.sheet, source);
    }
    if (read && heading.titled)
        source_warn(source, grid->header.line, "this is the header; the lines above are not read");
    return read;
}

void grid_free(Grid *grid)
{
    row_free(&grid->header);
    for (int i = 0; i < grid->count; i++)
        row_free(&grid->rows[i]);
    free(grid->rows);
    *grid = (Grid){0};
}
