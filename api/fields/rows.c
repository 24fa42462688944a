#include "api/fields/rows.h"

#include <assert.h>
#include <string.h>

int record_types(const Record *record)
{
    return record->variety == VARIES_IN_TYPE ? record->fields[0].choice_count : 1;
}

static bool has_row(const Rows *rows, const char *name)
{
    for (int i = 0; i < rows->count; i++)
        if (strcmp(rows->items[i].field->name, name) == 0)
            return true;
    return false;
}

static void add_rows(Rows *rows, const Record *record, int type, const char *group)
{
    const bool in_fields = record->variety == VARIES_IN_FIELDS;
    for (const Field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        group = field->group ? field->group : group;
        if (!in_fields && !field_applies(field, type))
            continue;
        if (!field->name) {
            add_rows(rows, field->record, type, group);
        } else if (!has_row(rows, field->name)) {
            const bool depends = in_fields && (field->only || (field->needed && ~field->needed));
            assert(rows->count < ROWS_MAX);
            rows->items[rows->count++] =
                (Row){field, record, group, depends ? record->fields : NULL,
                      !depends && field_required(field, type)};
        }
    }
}

Rows rows_of(const Record *record, int type)
{
    Rows rows = {0};
    add_rows(&rows, record, type, "");
    return rows;
}

static void add_record(Records *records, const Record *record)
{
    for (int i = 0; i < records->count; i++)
        if (records->items[i] == record)
            return;
    assert(records->count < RECORDS_MAX);
    records->items[records->count++] = record;
    for (int type = 0; type < record_types(record); type++) {
        const Rows rows = rows_of(record, type);
        for (int i = 0; i < rows.count; i++)
            if (rows.items[i].field->type == FIELD_RECORD)
                add_record(records, rows.items[i].field->record);
    }
}

Records records_all(void)
{
    Records records = {0};
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        add_record(&records, pack_kinds[kind].record);
    return records;
}

unsigned row_allowed(const Row *row)
{
    const unsigned all = VARIANT(row->chooser->choice_count) - 1;
    return row->field->only ? row->field->only & all : all;
}

unsigned row_needed(const Row *row)
{
    return row_allowed(row) & row->field->needed;
}

static bool is_timed(const Field *field)
{
    return field->type == FIELD_TICKS || field->type == FIELD_DURATION;
}

bool field_has_low(const Field *field)
{
    return field->high != 0 || is_timed(field);
}

bool field_has_high(const Field *field)
{
    return field->high != 0 && field->high < COORDINATE_MAX && !is_timed(field);
}
