#include "api/import/columns.h"

#include <stdlib.h>
#include <string.h>

const char *table_field(const Table *table, const Row *row, Column column)
{
    return row_cell(row, table->places[column]);
}

Notation table_frames_cell(const Table *table, const Row *row, Column column)
{
    Notation cell = notation_of(table_field(table, row, column));
    numerals_settle_frames(&cell, 0);
    return cell;
}

static int count_filled(const Grid *grid, int place)
{
    int count = 0;
    for (int i = 0; i < grid->count; i++)
        count += *row_cell(&grid->rows[i], place) != '\0';
    return count;
}

/* A table may well have a Name and a Command: the one that more rows fill names the moves. Two
 * columns for one number are ambiguous. */
static void place_column(Table *table, Column column, const Source *source)
{
    const Grid *grid = &table->grid;
    const Row *header = &grid->header;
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
            source_fail(source, IMPORT_BAD_CONTENT, header->line,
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
        source_fail(source, IMPORT_BAD_CONTENT, header->line,
                    "no column is headed \"%s\", which was named for %s", chosen,
                    column_name(column));
}

/* The corner of a sheet, above the moves' names, is often left empty. */
static void place_unheaded_moves(Table *table)
{
    const Grid *grid = &table->grid;
    int *moves = &table->places[COLUMN_MOVE];
    if (table->places[COLUMN_ID] >= 0 || table->choices.headers[COLUMN_MOVE])
        return;
    for (int place = 0; *moves < 0 && place < row_length(&grid->header); place++)
        if (!*row_cell(&grid->header, place) && count_filled(grid, place) > 0)
            *moves = place;
}

static void require_either(const Table *table, Column a, Column b, const Source *source)
{
    if (table->places[a] < 0 && table->places[b] < 0)
        source_fail(source, IMPORT_BAD_CONTENT, table->grid.header.line,
                    "the header has no column for %s or %s; name one with the option column "
                    "%s=HEADER",
                    column_name(a), column_name(b), column_name(a));
}

typedef enum RowKind { ROW_MOVE, ROW_SAME_HEADER, ROW_OTHER_HEADER } RowKind;

static RowKind kind_of(const Table *table, const Row *row, const Key *names)
{
    if (json_equal(row->cells, table->grid.header.cells))
        return ROW_SAME_HEADER;
    for (Column column = COLUMN_RECOVERY; column <= COLUMN_TOTAL; column++)
        if (strpbrk(table_field(table, row, column), "0123456789"))
            return ROW_MOVE;
    bool there[COLUMN_COUNT] = {false};
    for (int place = 0; place < row_length(row); place++) {
        const Key key = header_key(row_cell(row, place));
        for (Column column = 0; *key.text && column < COLUMN_COUNT; column++)
            there[column] |= strcmp(key.text, names[column].text) == 0;
    }
    int repeated = 0;
    bool same = true;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = table_field(table, row, column);
        repeated += there[column];
        if (*names[column].text)
            same &= *cell ? strcmp(header_key(cell).text, names[column].text) == 0 : !there[column];
    }
    return repeated < 2 ? ROW_MOVE : same ? ROW_SAME_HEADER : ROW_OTHER_HEADER;
}

/* Sheets that were pasted together repeat their header, and not always in the same order. */
static void drop_repeated_headers(Table *table, const Source *source)
{
    Grid *grid = &table->grid;
    Key names[COLUMN_COUNT];
    for (Column column = 0; column < COLUMN_COUNT; column++)
        names[column] = header_key(table_field(table, &grid->header, column));
    int kept = 0;
    for (int i = 0; i < grid->count; i++) {
        Row *row = &grid->rows[i];
        const RowKind kind = kind_of(table, row, names);
        if (kind == ROW_OTHER_HEADER && source->result->status == IMPORT_DONE)
            source_fail(source, IMPORT_BAD_CONTENT, row->line,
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

/* An id is part of an address, and one line long; a move's name may be "LP/MP", or wrapped. */
static json_t *id_of(const Table *table, const Row *row)
{
    const char *given = table_field(table, row, COLUMN_ID);
    const char *character = table_field(table, row, COLUMN_CHARACTER);
    const char *move = table_field(table, row, COLUMN_MOVE);
    json_t *id = *given                ? json_string(given)
                 : *character && *move ? json_sprintf("%s.%s", character, move)
                                       : json_string(move);
    const size_t length = json_string_length(id);
    char *text = strpbrk(json_string_value(id), "/\n\t") ? malloc(length) : NULL;
    for (size_t i = 0; text && i < length; i++) {
        const char letter = json_string_value(id)[i];
        text[i] = letter == '/' ? '_' : letter == '\n' || letter == '\t' ? ' ' : letter;
    }
    if (text)
        json_string_setn(id, text, length);
    free(text);
    return id;
}

static void index_rows(Table *table)
{
    table->ids = json_array();
    table->first_rows = json_object();
    for (int i = 0; i < table->grid.count; i++) {
        json_array_append_new(table->ids, id_of(table, &table->grid.rows[i]));
        if (!json_object_get(table->first_rows, table_id(table, i)))
            json_object_set_new(table->first_rows, table_id(table, i), json_integer(i));
    }
}

const char *table_id(const Table *table, int row)
{
    return json_string_value(json_array_get(table->ids, (size_t)row));
}

const Row *table_find(const Table *table, const char *id, size_t length)
{
    const json_t *index = json_object_getn(table->first_rows, id, length);
    return index ? &table->grid.rows[json_integer_value(index)] : NULL;
}

bool table_open(Table *table, const Source *source)
{
    table->choices = header_choices(source);
    if (source->result->status != IMPORT_DONE || !grid_read(&table->grid, source, &table->choices))
        return false;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        place_column(table, column, source);
    place_unheaded_moves(table);
    require_either(table, COLUMN_MOVE, COLUMN_ID, source);
    require_either(table, COLUMN_RECOVERY, COLUMN_TOTAL, source);
    require_either(table, COLUMN_STARTUP, COLUMN_TOTAL, source);
    if (source->result->status == IMPORT_DONE)
        drop_repeated_headers(table, source);
    index_rows(table);
    return source->result->status == IMPORT_DONE;
}

void table_free(Table *table)
{
    grid_free(&table->grid);
    json_decref(table->ids);
    json_decref(table->first_rows);
}
