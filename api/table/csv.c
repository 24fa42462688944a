/* Tables as CSV. */
#include "api/document/members.h"
#include "api/table/formats.h"

#include <csv.h>
#include <string.h>

static void add_rate(json_t *cells, const char *header, const json_t *rate)
{
    static const char *const parts[][2] = {{"mean", ""}, {"low", "_low"}, {"high", "_high"}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        json_auto_t *name = json_sprintf("%s%s", header, parts[i][1]);
        json_object_set(cells, json_string_value(name), json_object_get(rate, parts[i][0]));
    }
}

void csv_add_cells(json_t *cells, const TableColumn *columns, const json_t *row)
{
    for (const TableColumn *column = columns; column->path; column++) {
        json_t *value = member_at(row, column->path);
        if (column->by_member)
            json_object_update(cells, value);
        else if (column->type == CELL_RATE || column->type == CELL_SHIFT)
            add_rate(cells, column->title, value);
        else if (column->type == CELL_SEQUENCE && json_is_array(value))
            json_object_set_new(cells, column->title, items_join(value, " > "));
        else if (column->type != CELL_REPLAYS)
            json_object_set(cells, column->title, value);
    }
}

/* A spreadsheet runs a text that starts with one of these, in quotes or not, and after blanks. */
static bool looks_like_formula(const char *text)
{
    const char *start = text + strspn(text, " \n");
    return *start && strchr("=+-@\t\r", *start);
}

static void write_cell(const json_t *value, FILE *out)
{
    if (!value || json_is_null(value))
        return;
    json_auto_t *text = value_text(value);
    if (json_is_number(value) || json_is_boolean(value)) {
        fputs(json_string_value(text), out);
        return;
    }
    json_auto_t *safe = json_sprintf("%s%s", looks_like_formula(json_string_value(text)) ? "'" : "",
                                     json_string_value(text));
    csv_fwrite(out, json_string_value(safe), json_string_length(safe));
}

static void write_row(const json_t *headers, const json_t *row, FILE *out)
{
    const char *separator = "";
    FOR_EACH_MEMBER (header, unused, headers) {
        fputs(separator, out);
        write_cell(json_object_get(row, header), out);
        separator = ",";
    }
    fputs("\r\n", out);
}

void csv_write_rows(const json_t *rows, FILE *out)
{
    json_auto_t *headers = json_object();
    FOR_EACH_ITEM (i, row, rows)
        FOR_EACH_MEMBER (header, unused, row)
            json_object_set_new(headers, header, json_string(header));
    write_row(headers, headers, out);
    FOR_EACH_ITEM (i, row, rows)
        write_row(headers, row, out);
}
