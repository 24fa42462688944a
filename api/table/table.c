/* The writer, and the layout of a table's rows as lines for people. */
#include "api/table/table.h"

#include "api/document/members.h"
#include "api/table/formats.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>

static const char *const cell_type_names[] = {
    [CELL_TEXT] = "text",       [CELL_SEQUENCE] = "sequence", [CELL_REPLAYS] = "replays",
    [CELL_NUMBER] = "number",   [CELL_SIGNED] = "signed",     [CELL_MEAN] = "mean",
    [CELL_SECONDS] = "seconds", [CELL_SHARE] = "share",       [CELL_RATE] = "rate",
    [CELL_SHIFT] = "shift",     [CELL_BAR] = "bar",
};

static void keep(TableWriter *writer, json_t *item)
{
    writer->items = writer->items ? writer->items : json_array();
    json_array_append_new(writer->items, item);
}

static bool is_blank(const json_t *value)
{
    return !value || json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0);
}

/* A new object of lines, each a list of the rows that agree in their key columns. */
static json_t *group_rows(const TableColumn *columns, const json_t *rows)
{
    json_t *groups = json_object();
    FOR_EACH_ITEM (i, row, rows) {
        json_auto_t *keys = json_array();
        for (const TableColumn *column = columns; column->path; column++)
            if (column->key)
                json_array_append(keys, member_at(row, column->path));
        json_auto_t *key = json_array_size(keys) > 0 ? value_text(keys) : json_sprintf("%zu", i);
        if (json_array_append(json_object_get(groups, json_string_value(key)), row) != 0)
            json_object_set_new(groups, json_string_value(key), json_pack("[O]", row));
    }
    return groups;
}

/* A new object of a line's values in a column, by the names of the columns that it spreads into.
 * A column that does not spread has the name "". */
static json_t *spread(const TableColumn *column, const json_t *group)
{
    json_t *values = json_object();
    FOR_EACH_ITEM (i, row, group) {
        const char *name = column->across ? json_string_value(member_at(row, column->across)) : "";
        if (column->by_member)
            json_object_update(values, member_at(row, column->path));
        else
            json_object_set(values, name, member_at(row, column->path));
    }
    return values;
}

static json_t *cell_of(const TableWriter *writer, const TableColumn *column, json_t *value)
{
    if (is_blank(value) && column->blank)
        return json_string(column->blank);
    if (column->type == CELL_MEAN && json_is_null(value))
        return json_string("too large");
    if (column->type == CELL_SECONDS && json_is_number(value))
        return json_real(json_number_value(value) / writer->tick_rate);
    return value ? json_incref(value) : json_null();
}

static json_t *heading_of(const TableWriter *writer, const TableColumn *column, const char *name)
{
    const char *title = column->title;
    if (writer->format != TABLES_JSON)
        return json_pack("{so si sb}", "title", json_sprintf("%s%s", name, title), "type",
                         column->type, "grouped", column->grouped);
    return json_pack("{so ss}", "title",
                     *name || !*title ? json_sprintf("%s%s", name, title)
                                      : json_sprintf("%c%s", toupper(*title), title + 1),
                     "type", cell_type_names[column->type]);
}

/* Adds the headings of one declared column, and its cells on every line. */
static void lay_out(const TableWriter *writer, const TableColumn *column, const json_t *groups,
                    json_t *headings, json_t *lines)
{
    const bool always = !column->optional && !column->by_member && !column->across;
    json_auto_t *names = always ? json_pack("{sn}", "") : json_object(), *by_line = json_array();
    FOR_EACH_MEMBER (key, group, groups) {
        json_t *values = spread(column, group);
        json_array_append_new(by_line, values);
        FOR_EACH_MEMBER (name, value, values)
            if (!column->optional || !json_is_number(value) || json_number_value(value) != 0)
                json_object_set(names, name, json_null());
    }
    FOR_EACH_MEMBER (name, unused, names) {
        json_array_append_new(headings, heading_of(writer, column, name));
        FOR_EACH_ITEM (i, values, by_line)
            json_array_append_new(json_array_get(lines, i),
                                  cell_of(writer, column, json_object_get(values, name)));
    }
}

static void add_csv_rows(TableWriter *writer, const TableColumn *columns, const json_t *rows)
{
    FOR_EACH_ITEM (i, row, rows) {
        if (json_is_true(json_object_get(row, "aside")))
            continue;
        json_t *cells = members_with(writer->csv_start, NULL);
        csv_add_cells(cells, columns, row);
        keep(writer, cells);
    }
}

static void add_for_people(TableWriter *writer, const TableForm *form, const json_t *rows)
{
    json_auto_t *lines = json_array(), *headings = json_array();
    json_auto_t *groups = group_rows(form->columns, rows);
    while (json_array_size(lines) < json_object_size(groups))
        json_array_append_new(lines, json_array());
    for (const TableColumn *column = form->columns; column->path; column++)
        if (*column->title || column->by_member || column->across || writer->format == TABLES_JSON)
            lay_out(writer, column, groups, headings, lines);
    if (writer->format == TABLES_JSON) {
        keep(writer, json_pack("{ss sO sO ss*}", "title", form->title, "columns", headings, "rows",
                               lines, "empty", form->empty));
        return;
    }
    if (form->headed)
        tables_heading(writer, "%s", form->title);
    text_print_table(headings, lines, writer->format == TABLES_MARKDOWN, writer->out);
    writer->after_sentence = false;
}

void tables_add(TableWriter *writer, const TableForm *form, json_t *rows)
{
    assert(form->title && form->columns);
    if (writer->format == TABLES_CSV && form->csv)
        add_csv_rows(writer, form->csv, rows);
    else if (writer->format != TABLES_CSV &&
             (json_array_size(rows) > 0 || (writer->format == TABLES_JSON && form->empty)))
        add_for_people(writer, form, rows);
    json_decref(rows);
}

static void add_words(TableWriter *writer, bool heading, const char *format, va_list arguments)
{
    json_auto_t *text = json_vsprintf(format, arguments);
    const bool markdown = writer->format == TABLES_MARKDOWN;
    if (writer->format == TABLES_JSON) {
        keep(writer, json_pack("{sO}", heading ? "heading" : "text", text));
    } else if (writer->format != TABLES_CSV && text) {
        if (heading)
            fprintf(writer->out, "%s%s", writer->after_sentence ? "\n" : "",
                    markdown ? "### " : "");
        text_print_line(json_string_value(text), markdown, writer->out);
        if (heading)
            fputc('\n', writer->out);
    }
    writer->after_sentence = !heading;
}

void tables_heading(TableWriter *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_words(writer, true, format, arguments);
    va_end(arguments);
}

void tables_say(TableWriter *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!writer->partial)
        add_words(writer, false, format, arguments);
    va_end(arguments);
}

json_t *tables_end(TableWriter *writer)
{
    json_auto_t *items = writer->items ? writer->items : json_array();
    writer->items = NULL;
    if (writer->format == TABLES_CSV)
        csv_write_rows(items, writer->out);
    return writer->format == TABLES_JSON ? json_incref(items) : NULL;
}
