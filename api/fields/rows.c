#include "api/fields/rows.h"

#include <assert.h>
#include <string.h>

int record_types(const Record *record)
{
    return record->variety == VARIES_IN_TYPE ? record->fields[0].choice_count : 1;
}

static bool has_row(const FieldRows *rows, const char *name)
{
    for (int i = 0; i < rows->count; i++)
        if (strcmp(rows->items[i].field->name, name) == 0)
            return true;
    return false;
}

static void add_rows(FieldRows *rows, const Record *record, int type, const char *group)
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
                (FieldRow){field, record, group, depends ? record->fields : NULL,
                           !depends && field_required(field, type)};
        }
    }
}

FieldRows rows_of(const Record *record, int type)
{
    FieldRows rows = {0};
    add_rows(&rows, record, type, "");
    return rows;
}

void records_add(Records *records, const Record *record)
{
    for (int i = 0; i < records->count; i++)
        if (records->items[i] == record)
            return;
    assert(records->count < RECORDS_MAX);
    if (record->name)
        records->items[records->count++] = record;
    for (int type = 0; type < record_types(record); type++) {
        const FieldRows rows = rows_of(record, type);
        for (int i = 0; i < rows.count; i++)
            if (rows.items[i].field->type == &FIELD_RECORD)
                records_add(records, rows.items[i].field->record);
    }
}

unsigned row_allowed(const FieldRow *row)
{
    const unsigned all = VARIANT(row->chooser->choice_count) - 1;
    return row->field->only ? row->field->only & all : all;
}

unsigned row_needed(const FieldRow *row)
{
    return row_allowed(row) & row->field->needed;
}

bool field_has_high(const Field *field)
{
    const double unlimited = field->type == &FIELD_WHOLE ? NUMBER_MAX : COORDINATE_MAX;
    return field->high != 0 && field->high < unlimited && !field->type->is_duration;
}
