#include "api/import/table/table.h"

#include <string.h>

const char *table_field(const MoveTable *table, const SheetRow *row, MoveColumn column)
{
    return row_cell(row, table->places[column]);
}

CellText table_frames_cell(const MoveTable *table, const SheetRow *row, MoveColumn column)
{
    CellText cell = cell_text(table_field(table, row, column));
    numerals_settle_frames(&cell, 0);
    return cell;
}

static int count_filled(const TableGrid *grid, int place)
{
    int count = 0;
    for (int i = 0; i < grid->count; i++)
        count += *row_cell(&grid->rows[i], place) != '\0';
    return count;
}

/* If a table has both a Name and a Command, the column that more rows fill names the moves. Two
 * columns for one number are ambiguous. */
static void place_column(MoveTable *table, MoveColumn column)
{
    const TableGrid *grid = &table->grid;
    const SheetRow *header = &grid->header;
    const char *chosen = table->choices.headers[column];
    const bool is_text = column <= COLUMN_DESCRIPTION;
    int *best = &table->places[column], best_rank = 0;
    bool weighed[RANKS_MAX] = {false};
    *best = -1;
    for (int place = 0; place < row_length(header); place++) {
        const int rank = header_ranks(row_cell(header, place), &table->choices).of[column];
        if (rank < 0 || (weighed[rank] && rank != best_rank))
            continue;
        weighed[rank] = true;
        const bool both_usual = rank < USUAL_HEADERS_MAX && best_rank < USUAL_HEADERS_MAX;
        if (*best >= 0 && (rank == best_rank || (both_usual && !is_text && !chosen))) {
            import_fail(table->source, IMPORT_BAD_CONTENT, header->line,
                        "columns %d (\"%s\") and %d (\"%s\") could both be %s; rename one, or "
                        "choose with the option column %s=HEADER",
                        *best + 1, row_cell(header, *best), place + 1, row_cell(header, place),
                        column_name(column), column_name(column));
            return;
        }
        const int fuller = *best >= 0 && is_text && !chosen
                               ? count_filled(grid, place) - count_filled(grid, *best)
                               : 0;
        if (*best < 0 || fuller > 0 || (fuller == 0 && rank < best_rank))
            *best = place, best_rank = rank;
    }
    if (*best < 0 && chosen && *chosen)
        import_fail(table->source, IMPORT_BAD_CONTENT, header->line,
                    "no column is headed \"%s\", which was named for %s", chosen,
                    column_name(column));
}

/* The corner of a sheet, above the moves' names, is often left empty. */
static void place_unheaded_moves(MoveTable *table)
{
    const TableGrid *grid = &table->grid;
    int *moves = &table->places[COLUMN_MOVE];
    if (table->places[COLUMN_ID] >= 0 || table->choices.headers[COLUMN_MOVE])
        return;
    for (int place = 0; *moves < 0 && place < row_length(&grid->header); place++)
        if (!*row_cell(&grid->header, place) && count_filled(grid, place) > 0)
            *moves = place;
}

static void require_either(const MoveTable *table, MoveColumn a, MoveColumn b)
{
    if (table->places[a] < 0 && table->places[b] < 0)
        import_fail(table->source, IMPORT_BAD_CONTENT, table->grid.header.line,
                    "the header has no column for %s or %s; name one with the option column "
                    "%s=HEADER",
                    column_name(a), column_name(b), column_name(a));
}

typedef enum RowKind { ROW_MOVE, ROW_SAME_HEADER, ROW_OTHER_HEADER } RowKind;

static RowKind kind_of(const MoveTable *table, const SheetRow *row, const HeaderKey *names)
{
    if (json_equal(row->cells, table->grid.header.cells))
        return ROW_SAME_HEADER;
    for (MoveColumn column = COLUMN_RECOVERY; column <= COLUMN_TOTAL; column++)
        if (strpbrk(table_field(table, row, column), "0123456789"))
            return ROW_MOVE;
    bool there[COLUMN_COUNT] = {false};
    for (int place = 0; place < row_length(row); place++) {
        const HeaderKey key = header_key(row_cell(row, place));
        for (MoveColumn column = 0; *key.text && column < COLUMN_COUNT; column++)
            there[column] |= strcmp(key.text, names[column].text) == 0;
    }
    int repeated = 0;
    bool same = true;
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = table_field(table, row, column);
        repeated += there[column];
        if (*names[column].text)
            same &= *cell ? strcmp(header_key(cell).text, names[column].text) == 0 : !there[column];
    }
    return repeated < 2 ? ROW_MOVE : same ? ROW_SAME_HEADER : ROW_OTHER_HEADER;
}

/* Sheets that were pasted together repeat their header, and not always in the same order. */
static void drop_repeated_headers(MoveTable *table)
{
    TableGrid *grid = &table->grid;
    HeaderKey names[COLUMN_COUNT];
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++)
        names[column] = header_key(table_field(table, &grid->header, column));
    int kept = 0;
    for (int i = 0; i < grid->count; i++) {
        SheetRow *row = &grid->rows[i];
        const RowKind kind = kind_of(table, row, names);
        if (kind == ROW_OTHER_HEADER && import_ok(table->source))
            import_fail(table->source, IMPORT_BAD_CONTENT, row->line,
                        "this header has other columns than that on line %d; make them the same, "
                        "or split the table here",
                        grid->header.line);
        if (kind == ROW_MOVE)
            grid->rows[kept++] = *row;
        else
            row_free(row);
    }
    grid->count = kept;
}

/* A move's name may be "LP/MP" or span lines, but an id has to fit in a URL's path. */
static json_t *id_of(const MoveTable *table, const SheetRow *row)
{
    const char *given = table_field(table, row, COLUMN_ID);
    const char *character = table_field(table, row, COLUMN_CHARACTER);
    const char *move = table_field(table, row, COLUMN_MOVE);
    json_t *id = *given                ? json_string(given)
                 : *character && *move ? json_sprintf("%s.%s", character, move)
                                       : json_string(move);
    return import_replace(import_replace(id, "/", '_'), "\n\t", ' ');
}

static void index_rows(MoveTable *table)
{
    table->ids = json_array();
    table->first_rows = json_object();
    for (int i = 0; i < table->grid.count; i++) {
        json_array_append_new(table->ids, id_of(table, &table->grid.rows[i]));
        if (!json_object_get(table->first_rows, table_id(table, i)))
            json_object_set_new(table->first_rows, table_id(table, i), json_integer(i));
    }
}

const char *table_id(const MoveTable *table, int row)
{
    return json_string_value(json_array_get(table->ids, (size_t)row));
}

const SheetRow *table_find(const MoveTable *table, const char *id, size_t length)
{
    const json_t *index = json_object_getn(table->first_rows, id, length);
    return index ? &table->grid.rows[json_integer_value(index)] : NULL;
}

bool table_open(MoveTable *table, const ImportSource *source)
{
    *table = (MoveTable){source, .choices = header_choices(source)};
    if (!import_ok(source) || !grid_read(&table->grid, source, &table->choices))
        return false;
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++)
        place_column(table, column);
    place_unheaded_moves(table);
    require_either(table, COLUMN_MOVE, COLUMN_ID);
    require_either(table, COLUMN_RECOVERY, COLUMN_TOTAL);
    require_either(table, COLUMN_STARTUP, COLUMN_TOTAL);
    if (import_ok(source))
        drop_repeated_headers(table);
    index_rows(table);
    return import_ok(source);
}

void table_free(MoveTable *table)
{
    grid_free(&table->grid);
    json_decref(table->ids);
    json_decref(table->first_rows);
}

json_t *table_stored_skill(const MoveTable *table, const char *id)
{
    const Library *library = table->source->options->library;
    return library && !id_fault(id) ? library->find(library->context, KIND_SKILLS, id) : NULL;
}
