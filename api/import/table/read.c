#include "api/import/table/read.h"

#include "api/import/table/draft.h"

#include <string.h>

static json_t *place_of(const SheetRow *row)
{
    return row->column ? json_sprintf("column %d", row->column)
                       : json_sprintf("line %d", row->line);
}

/* Whether the row's cells are where the header says. */
static bool check_shape(MoveDraft *draft)
{
    const SheetRow *row = draft->row;
    const TableGrid *grid = &draft->table->grid;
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
static bool check_not_summary(MoveDraft *draft)
{
    static const char *const NAMES[] = {"total", "totals", "sum",  "average", "合计",
                                        "合計",  "总计",   "總計", "平均"};
    const TableGrid *grid = &draft->table->grid;
    const HeaderKey name = header_key(draft->id);
    const bool at_foot = draft->row > grid->rows && grid->rows + grid->count - draft->row <= 2;
    for (size_t i = 0; at_foot && i < sizeof NAMES / sizeof *NAMES; i++)
        if (strcmp(name.text, NAMES[i]) == 0)
            return draft_refuse(draft,
                                "it seems to sum up the rows above; if it is a move, rename it");
    return true;
}

static bool check_id(MoveDraft *draft, const json_t *taken)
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

static json_t *skill_of(MoveDraft *draft, const json_t *taken)
{
    if (!check_shape(draft) || !check_not_summary(draft) || !check_id(draft, taken) ||
        !draft_read_timing(draft) || !draft_read_hits(draft))
        return NULL;
    json_auto_t *fresh = draft_skill(draft);
    return draft->stored ? draft_reimport(draft, fresh) : json_incref(fresh);
}

/* Returns the row's skill, or null after a warning that says why the row is left out. */
static json_t *read_row(MoveDraft *draft, const json_t *taken)
{
    const ImportSource *source = draft->table->source;
    const SheetRow *row = draft->row;
    if (row->fault || !*draft->id) {
        json_auto_t *place = row->column ? place_of(row) : json_string("this row");
        import_warn(source, row->line, "%s is left out: %s", json_string_value(place),
                    row->fault ? row->fault : "it names no move");
        return NULL;
    }
    draft->stored = table_stored_skill(draft->table, draft->id);
    draft->remarks = json_array();
    json_t *skill = skill_of(draft, taken);
    if (!skill)
        import_warn(source, row->line, "\"%s\" is left out: %s", draft->id,
                    json_string_value(draft->cause));
    for (size_t i = 0; skill && i < json_array_size(draft->remarks); i++)
        import_warn(source, row->line, "\"%s\": %s", draft->id,
                    json_string_value(json_array_get(draft->remarks, i)));
    json_decref(draft->cause);
    json_decref(draft->remarks);
    json_decref(draft->stored);
    return skill;
}

static void read_rows(const MoveTable *table, json_t *skills)
{
    const Conventions conventions = conventions_of(table);
    json_auto_t *meta_keys = table_meta_keys(table);
    json_auto_t *taken = json_object(); /* For each id that is imported, the place of its row. */
    for (int i = 0; i < table->grid.count; i++) {
        MoveDraft draft = {table, &conventions, meta_keys, &table->grid.rows[i],
                           .id = table_id(table, i)};
        if (json_object_set_new(skills, draft.id, read_row(&draft, taken)) == 0)
            json_object_set_new(taken, draft.id, place_of(draft.row));
        else
            table->source->result->left_out++;
    }
}

void table_read(const ImportSource *source, json_t *skills)
{
    MoveTable table;
    if (table_open(&table, source))
        read_rows(&table, skills);
    table_free(&table);
}
