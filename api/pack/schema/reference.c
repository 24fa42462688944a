/* Writes the reference page from the field tables. */
#include "api/pack/schema/schema.h"

#include "api/pack/records/common.h"
#include "api/pack/records/kinds.h"

static const char introduction[] =
    "# Pack reference\n\n"
    "<!-- `make reference` writes this page from the field tables in api/pack/records. -->\n\n"
    "Every field of a pack. [Packs](packs.md) explains files, ids, durations and errors, and\n"
    "[Expressions](expressions.md) what a text may compute. A field that is not listed for its\n"
    "place is an error. A field in **bold** is required. Every definition, timeline item, effect,\n"
    "trigger, policy entry, actor, solid and body of water may also have the [notes](#notes).\n";

static void write_title(FILE *out, const char *name, bool as_anchor)
{
    for (; *name; name++)
        fputc(*name != '_' ? *name : as_anchor ? '-' : ' ', out);
}

static void write_link(FILE *out, const char *name)
{
    fputc('[', out);
    write_title(out, name, false);
    fputs("](#", out);
    write_title(out, name, true);
    fputc(')', out);
}

static void write_choices(FILE *out, const Field *chooser, unsigned which)
{
    which &= VARIANT(chooser->choice_count) - 1;
    for (int i = 0; which; i++) {
        if (!(which & VARIANT(i)))
            continue;
        which &= ~VARIANT(i);
        fprintf(out, "`%s`%s", chooser->choices[i].name,
                !which                ? ""
                : which & (which - 1) ? ", "
                                      : " or ");
    }
}

static void write_range(FILE *out, const Field *field)
{
    if (field->high == 0)
        return;
    if (field_has_high(field))
        fprintf(out, field->above ? ", above %.15g up to %.15g" : ", %.15g to %.15g", field->low,
                field->high);
    else
        fprintf(out, field->above ? ", above %.15g" : ", from %.15g", field->low);
}

static void write_type(FILE *out, const Field *field)
{
    if (field->form == AS_LIST)
        fputs("list of ", out);
    if (field->form == AS_MAP)
        fputs(field_is_by_state(field) ? "[state](events.md#a-tick) → " : "name → ", out);
    if (field->of_lists)
        fputs("list of ", out);
    if (field->type == &FIELD_REFERENCE) {
        write_link(out, pack_kinds[field->kind].noun);
        fputs(pack_kinds[field->kind].may_be_inline ? " or its id" : " id", out);
    } else if (field->type == &FIELD_RECORD) {
        write_link(out, field->record->name);
    } else {
        fputs(field->type->words, out);
    }
    write_range(out, field);
    if (field->unit)
        fprintf(out, " (%s)", field->unit);
}

static void write_dependence(FILE *out, const FieldRow *row, const char *words, unsigned which)
{
    fprintf(out, " %s where `%s` is ", words, row->chooser->name);
    write_choices(out, row->chooser, which);
    fputc('.', out);
}

static void write_row(FILE *out, const FieldRow *row)
{
    const Field *field = row->field;
    fprintf(out, row->required ? "| **`%s`** | " : "| `%s` | ", field->name);
    write_type(out, field);
    fprintf(out, field->fallback ? " | `%s` | %s" : " | %s| %s",
            field->fallback ? field->fallback : "", field->help);
    for (int i = 0; i < field->choice_count; i++)
        fprintf(out, "<br>`%s`: %s", field->choices[i].name, field->choices[i].help);
    if (row->chooser && field->only && row_needed(row) != row_allowed(row))
        write_dependence(out, row, "Only", row_allowed(row));
    if (row->chooser && row_needed(row))
        write_dependence(out, row,
                         row_needed(row) == row_allowed(row) ? "Only, and required," : "Required",
                         row_needed(row));
    if (field->needs)
        fprintf(out, " Needs `%s`.", field->needs);
    fputs(" |\n", out);
}

static void write_picks(FILE *out, const FieldRows *rows)
{
    const Record *owner = NULL;
    for (const FieldRow *row = rows->items; row < rows->items + rows->count; row++) {
        if (row->field->pick == PICK_FREELY)
            continue;
        if (row->owner == owner)
            fputs(", ", out);
        else
            fprintf(out, "%s\nGive %s of ", owner ? ".\n" : "",
                    row->field->pick == PICK_EXACTLY_ONE ? "exactly one" : "at least one");
        owner = row->owner;
        fprintf(out, "`%s`", row->field->name);
    }
    if (owner)
        fputs(".\n", out);
}

static void write_table(FILE *out, const FieldRows *rows)
{
    if (rows->count > 0)
        fputs("\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n", out);
    for (int i = 0; i < rows->count; i++)
        write_row(out, &rows->items[i]);
    write_picks(out, rows);
}

static bool has_field(const FieldRows *rows, const Field *field)
{
    for (int i = 0; i < rows->count; i++)
        if (rows->items[i].field == field)
            return true;
    return false;
}

static void drop_rows(FieldRows *rows, const FieldRows *others, bool those_in_others)
{
    int kept = 0;
    for (int i = 0; i < rows->count; i++)
        if (has_field(others, rows->items[i].field) != those_in_others)
            rows->items[kept++] = rows->items[i];
    rows->count = kept;
}

/* The rows to list: all but the type, the notes, and those that have a section of their own. */
static FieldRows shown_rows(FILE *out, const Record *record, int type)
{
    static const Record *const told_apart[] = {&hit_record, &modifier_record, &trigger_record,
                                               &selector_record};
    FieldRows rows = rows_of(record, type), others = rows_of(&notes_record, 0);
    if (record != &notes_record)
        drop_rows(&rows, &others, true);
    for (int i = 0; i < COUNT_OF(told_apart); i++) {
        others = rows_of(told_apart[i], 0);
        if (record == told_apart[i] || !has_field(&rows, others.items[0].field))
            continue;
        drop_rows(&rows, &others, true);
        if (!out)
            continue;
        fputs("\nIt has the fields of a ", out);
        write_link(out, told_apart[i]->name);
        fputs(rows.count > 0 ? ", and these.\n" : ".\n", out);
    }
    others = (FieldRows){{{.field = record->fields}}, record->variety == VARIES_IN_TYPE};
    drop_rows(&rows, &others, true);
    return rows;
}

static void write_types(FILE *out, const Record *record)
{
    const Field *chooser = &record->fields[0];
    const bool is_item = record == &item_record;
    FieldRows common = shown_rows(NULL, record, 0);
    for (int type = 1; type < chooser->choice_count; type++) {
        const FieldRows rows = shown_rows(NULL, record, type);
        drop_rows(&common, &rows, false);
    }
    fprintf(out, "\nIts `%s` is one of those below.", chooser->name);
    fputs(is_item ? " It may also be that of any [effect](#effect), which then takes a `frame`.\n"
          : common.count ? " All have these fields.\n"
                         : "\n",
          out);
    write_table(out, &common);
    for (int type = 0; type < chooser->choice_count; type++) {
        const bool is_effect = type < record_types(&effect_record);
        if (is_item && is_effect && type != EFFECT_HIT)
            continue;
        fprintf(out, "\n### `%s` %s\n\n%s\n", chooser->choices[type].name, record->name,
                chooser->choices[type].help);
        FieldRows rows = shown_rows(out, record, type);
        drop_rows(&rows, &common, true);
        write_table(out, &rows);
    }
}

static void write_record(FILE *out, const Record *record)
{
    fprintf(out, "\n## %c", record->name[0] - 'a' + 'A');
    write_title(out, record->name + 1, false);
    fprintf(out, "\n\n%s\n", record->help);
    if (record->variety == VARIES_IN_TYPE) {
        write_types(out, record);
    } else {
        const FieldRows rows = shown_rows(out, record, 0);
        write_table(out, &rows);
    }
}

void schema_write_reference(FILE *out)
{
    fputs(introduction, out);
    fputs("\n| A pack's key | Maps ids to |\n|---|---|\n", out);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        fprintf(out, "| `%s` | ", pack_kinds[kind].key);
        write_link(out, pack_kinds[kind].noun);
        fputs(" |\n", out);
    }
    const Records records = pack_records();
    for (int i = 0; i < records.count; i++)
        write_record(out, records.items[i]);
    write_record(out, &notes_record);
    fputs("\n## Built-in attributes\n\nEvery actor has these, and modifiers can change them.\n\n"
          "| Attribute | Default | Meaning |\n|---|---|---|\n",
          out);
    fprintf(out, "| **`hp`** | | %s |\n", built_in_attributes[ATTRIBUTE_HP].help);
    for (int i = ATTRIBUTE_HP + 1; i < ATTRIBUTE_BUILT_IN_COUNT; i++)
        fprintf(out, "| `%s` | `%.15g` | %s |\n", built_in_attributes[i].name,
                built_in_attributes[i].value, built_in_attributes[i].help);
}
