/* A frame-data table as skills, one for each row that can be trusted. */
#include "api/import/move.h"
#include "api/import/reimport.h"
#include "api/import/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    const Source *source;
    Table table;
    Conventions conventions;
    json_t *meta_keys;
    json_t *taken; /* For each id that has come in, the place of its row, as a message gives it. */
} Reader;

static json_t *place_of(const Row *row)
{
    return row->column ? json_sprintf("column %d", row->column)
                       : json_sprintf("line %d", row->line);
}

/* Whether the row's cells are where the header says. */
static bool check_shape(Draft *draft)
{
    const Row *row = draft->row;
    const Grid *grid = &draft->table->grid;
    const int headers = row_length(&grid->header);
    if (row_length(row) > headers)
        return draft_refuse(draft,
                            "it has %d cells under %d headers; quote any cell that holds a "
                            "separator",
                            row_length(row), headers);
    const bool ragged = draft->conventions->ragged;
    if (row->width >= headers || (ragged && !row->unended))
        return true;
    if (row->unended && !ragged && grid->count > 1)
        return draft_refuse(draft,
                            "the file ends after %d of its %d cells, as if cut off; if the row is "
                            "whole, end its line",
                            row->width, headers);
    draft_remark(draft, "it has only %d cells under %d headers", row->width, headers);
    return true;
}

/* A sheet may end in a row or two of formulas over the rows above. */
static bool check_not_summary(Draft *draft)
{
    static const char *const NAMES[] = {"total", "totals", "sum",  "average", "合计",
                                        "合計",  "总计",   "總計", "平均"};
    const Grid *grid = &draft->table->grid;
    const Key name = header_key(draft->id);
    const bool at_foot = draft->row > grid->rows && grid->rows + grid->count - draft->row <= 2;
    for (size_t i = 0; at_foot && i < sizeof NAMES / sizeof *NAMES; i++)
        if (strcmp(name.text, NAMES[i]) == 0)
            return draft_refuse(draft,
                                "it seems to sum up the rows above; if it is a move, rename it");
    return true;
}

static bool check_id(Draft *draft, const json_t *taken)
{
    const char *earlier = json_string_value(json_object_get(taken, draft->id));
    if (id_fault(draft->id))
        return draft_refuse(draft, "%s", id_fault(draft->id));
    if (earlier)
        return draft_refuse(draft, "%s has the same id; rename one, or add an id column", earlier);
    const bool named = !*draft_cell(draft, COLUMN_ID);
    if (named && draft->table->places[COLUMN_CHARACTER] >= 0 &&
        !*draft_cell(draft, COLUMN_CHARACTER))
        draft_remark(draft, "it has no character, so its id has none");
    if (strchr(draft_cell(draft, named ? COLUMN_MOVE : COLUMN_ID), '/'))
        draft_remark(draft, "its id has \"_\" in place of \"/\", which an id cannot hold");
    return true;
}

static json_t *skill_of(Draft *draft, const Reader *reader)
{
    if (!check_shape(draft) || !check_not_summary(draft) || !check_id(draft, reader->taken) ||
        !draft_read_timing(draft) || !draft_read_hits(draft))
        return NULL;
    json_t *fresh = move_skill(draft, reader->meta_keys);
    if (!draft->stored)
        return fresh;
    json_t *updated = reimport(draft, fresh, reader->meta_keys);
    json_decref(fresh);
    return updated;
}

static json_t *read_row(const Reader *reader, const Row *row, const char *id)
{
    const Source *source = reader->source;
    if (row->fault || !*id) {
        json_t *place = row->column ? place_of(row) : json_string("this row");
        source_warn(source, row->line, "%s is left out: %s", json_string_value(place),
                    row->fault ? row->fault : "it names no move");
        json_decref(place);
        return NULL;
    }
    json_t *stored = source_find_skill(source, id);
    Draft draft = {.source = source,
                   .table = &reader->table,
                   .conventions = &reader->conventions,
                   .row = row,
                   .id = id,
                   .stored = stored,
                   .remarks = json_array()};
    json_t *skill = skill_of(&draft, reader);
    if (!skill)
        source_warn(source, row->line, "\"%s\" is left out: %s", id,
                    json_string_value(draft.cause));
    for (size_t i = 0; skill && i < json_array_size(draft.remarks); i++)
        source_warn(source, row->line, "\"%s\": %s", id,
                    json_string_value(json_array_get(draft.remarks, i)));
    json_decref(draft.cause);
    json_decref(draft.remarks);
    json_decref(stored);
    return skill;
}

static void read_rows(Reader *reader, json_t *skills)
{
    const Table *table = &reader->table;
    reader->conventions = conventions_of(table, reader->source);
    reader->meta_keys = move_meta_keys(table, reader->source);
    reader->taken = json_object();
    for (int i = 0; i < table->grid.count; i++) {
        const Row *row = &table->grid.rows[i];
        const char *id = table_id(table, i);
        json_t *skill = read_row(reader, row, id);
        if (skill) {
            json_object_set_new(skills, id, skill);
            json_object_set_new(reader->taken, id, place_of(row));
        }
        reader->source->result->left_out += !skill;
    }
    json_decref(reader->taken);
    json_decref(reader->meta_keys);
}

void table_read(const Source *source, json_t *definitions)
{
    Source decoded = *source;
    char *text = text_decode(source, &decoded.size);
    decoded.bytes = text;
    Reader reader = {.source = &decoded};
    if (text && table_open(&reader.table, &decoded))
        read_rows(&reader, definitions);
    table_free(&reader.table);
    free(text);
}
