/* A frame-data table as skills: their ids, and what is kept beside the numbers. */
#include "api/import/move.h"

#include "api/import/text.h"
#include "api/pack/library.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_MAX = 20000, CELLS_MAX = 1000000, META_KEY_BYTES_MAX = 200 };

static bool is_used(const Table *table, int place)
{
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (table->places[column] == place)
            return true;
    return false;
}

static json_t *meta_key(const Table *table, int place, json_t *taken)
{
    /* The published advantage is kept, since the skill has only the stun that follows from it. */
    for (Column column = COLUMN_ON_HIT; column <= COLUMN_ON_BLOCK; column++)
        if (table->places[column] == place)
            return json_string(column_name(column));
    if (is_used(table, place))
        return json_null();
    const char *header = row_cell(&table->header, place);
    if (!*header || strlen(header) > META_KEY_BYTES_MAX || json_object_get(taken, header))
        return json_sprintf("column %d", place + 1);
    json_object_set_new(taken, header, json_true());
    return json_string(header);
}

/* For each column, its key in `meta`, or null. */
static json_t *meta_keys(const Table *table)
{
    json_t *keys = json_array();
    json_t *taken =
        json_pack("{sbsb}", column_name(COLUMN_ON_HIT), 1, column_name(COLUMN_ON_BLOCK), 1);
    for (int place = 0; place < (int)json_array_size(table->header.cells); place++)
        json_array_append_new(keys, meta_key(table, place, taken));
    json_decref(taken);
    return keys;
}

static void report_unused(const Source *source, const Table *table, const json_t *keys)
{
    json_t *list = NULL;
    for (int place = 0; place < (int)json_array_size(keys); place++) {
        if (is_used(table, place))
            continue;
        json_t *longer =
            json_sprintf("%s%s\"%s\"", list ? json_string_value(list) : "", list ? ", " : "",
                         json_string_value(json_array_get(keys, (size_t)place)));
        json_decref(list);
        list = longer;
    }
    if (list)
        source_warn(source, table->header.line,
                    "these columns have no effect, and are kept in each skill's meta: %s",
                    json_string_value(list));
    json_decref(list);
}

static void annotate(json_t *skill, const Table *table, const Row *row, const json_t *keys)
{
    const char *description = row_cell(row, table->places[COLUMN_DESCRIPTION]);
    if (*description)
        json_object_set_new(skill, "description", json_string(description));
    json_t *meta = json_object();
    for (size_t place = 0; place < json_array_size(row->cells); place++) {
        const char *key = json_string_value(json_array_get(keys, place));
        if (key && *row_cell(row, (int)place))
            json_object_set(meta, key, json_array_get(row->cells, place));
    }
    /* Beside an id column, the names would otherwise be lost. */
    for (Column column = COLUMN_CHARACTER; column <= COLUMN_MOVE; column++) {
        const char *name = row_cell(row, table->places[column]);
        if (*name && *row_cell(row, table->places[COLUMN_ID]))
            json_object_set_new(meta, column_name(column), json_string(name));
    }
    if (json_object_size(meta) > 0)
        json_object_set(skill, "meta", meta);
    json_decref(meta);
}

static json_t *id_of(const Table *table, const Row *row)
{
    const char *id = row_cell(row, table->places[COLUMN_ID]);
    const char *character = row_cell(row, table->places[COLUMN_CHARACTER]);
    const char *move = row_cell(row, table->places[COLUMN_MOVE]);
    if (*id)
        return json_string(id);
    return *character && *move ? json_sprintf("%s.%s", character, move) : json_string(move);
}

/* `lines` has the line of each id that has come in. */
static json_t *read_skill(const Source *source, const Table *table, const Row *row, const char *id,
                          const json_t *lines)
{
    const size_t cells = json_array_size(row->cells),
                 headers = json_array_size(table->header.cells);
    const json_t *earlier = json_object_get(lines, id);
    if (row->fault)
        source_warn(source, row->line, "this row is left out: %s", row->fault);
    else if (!*id)
        source_warn(source, row->line, "this row is left out: it names no move");
    else if (cells > headers)
        source_warn(source, row->line,
                    "\"%s\" is left out: it has %zu cells under %zu headers; quote any cell that "
                    "holds a separator",
                    id, cells, headers);
    else if (id_fault(id))
        source_warn(source, row->line, "\"%s\" is left out: %s", id, id_fault(id));
    else if (earlier)
        source_warn(source, row->line,
                    "\"%s\" is left out: line %d has the same id; rename one, or add an id column",
                    id, (int)json_integer_value(earlier));
    else
        return move_read(source, table, row, id);
    return NULL;
}

static void add_skill(const Source *source, const Table *table, const Row *row, const json_t *keys,
                      json_t *lines, json_t *skills)
{
    json_t *name = id_of(table, row);
    const char *id = json_string_value(name);
    json_t *skill = read_skill(source, table, row, id, lines);
    if (skill) {
        const int character = table->places[COLUMN_CHARACTER];
        if (character >= 0 && table->places[COLUMN_ID] < 0 && !*row_cell(row, character))
            source_warn(source, row->line, "\"%s\": it has no character, so its id has none", id);
        annotate(skill, table, row, keys);
        json_object_set_new(skills, id, skill);
        json_object_set_new(lines, id, json_integer(row->line));
    }
    source->result->left_out += !skill;
    json_decref(name);
}

static void read_rows(const Source *source, Table *table, json_t *skills)
{
    json_t *keys = meta_keys(table), *lines = json_object();
    report_unused(source, table, keys);
    Row row = {0};
    size_t rows = 0, cells = 0;
    while (source->result->status == IMPORT_DONE && sheet_next(&table->sheet, &row)) {
        const RowKind kind = table_row_kind(table, &row);
        cells += json_array_size(row.cells);
        if (++rows > ROWS_MAX || cells > CELLS_MAX)
            source_fail(source, IMPORT_BAD_CONTENT, row.line,
                        "a table has at most %d rows and %d cells; split it here", ROWS_MAX,
                        CELLS_MAX);
        else if (kind == ROW_OTHER_HEADER)
            source_fail(source, IMPORT_BAD_CONTENT, row.line,
                        "this header has other columns than that on line %d; make them the same, "
                        "or split the table here",
                        table->header.line);
        else if (kind == ROW_MOVE)
            add_skill(source, table, &row, keys, lines, skills);
    }
    row_free(&row);
    json_decref(lines);
    json_decref(keys);
}

void table_read(const Source *source, json_t *definitions)
{
    Source decoded = *source;
    char *text = text_decode(source, &decoded.size);
    decoded.bytes = text;
    Table table = {0};
    if (text && table_open(&table, &decoded))
        read_rows(&decoded, &table, definitions);
    row_free(&table.header);
    free(text);
}
