#include "service/cli/table.h"

#include "api/document/members.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

Table table_begin(const char *alignment)
{
    return (Table){json_array(), alignment};
}

static json_t *last_row(const Table *table)
{
    return json_array_get(table->rows, json_array_size(table->rows) - 1);
}

void table_row(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *text = json_vsprintf(format, arguments);
    va_end(arguments);
    json_array_append_new(table->rows, json_array());
    for (const char *rest = json_string_value(text); rest && *rest;) {
        const size_t length = strcspn(rest, "\t");
        json_array_append_new(last_row(table), json_stringn(rest, length));
        rest += length + (rest[length] == '\t');
    }
    json_decref(text);
}

void table_cell(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(last_row(table), json_vsprintf(format, arguments));
    va_end(arguments);
}

void table_value(Table *table, const json_t *value)
{
    json_array_append_new(last_row(table),
                          !value || json_is_null(value) ? json_string("-") : value_text(value));
}

void table_share(Table *table, const json_t *rate)
{
    if (json_is_object(rate))
        table_cell(table, "%.1f%%", percent_of(member_number(rate, "mean")));
    else
        table_value(table, NULL);
}

void table_rate(Table *table, const json_t *rate, bool with_sign)
{
    const double mean = percent_of(member_number(rate, "mean"));
    if (!json_is_object(rate))
        table_value(table, NULL);
    else if (json_is_null(json_object_get(rate, "low")))
        table_cell(table, with_sign ? "%+.1f%% (one fight)" : "%.1f%% (one fight)", mean);
    else
        table_cell(table, with_sign ? "%+.1f%% (%+.1f to %+.1f)" : "%.1f%% (%.1f to %.1f)", mean,
                   percent_of(member_number(rate, "low")), percent_of(member_number(rate, "high")));
}

void table_drop_column_of(Table *table, const char *heading, const char *idle)
{
    json_t *title = json_string(heading);
    const int column = items_find(json_array_get(table->rows, 0), title);
    json_decref(title);
    for (size_t i = 1; column >= 0 && i < json_array_size(table->rows); i++) {
        const json_t *cell = json_array_get(json_array_get(table->rows, i), (size_t)column);
        if (cell && strcmp(json_string_value(cell), idle) != 0)
            return;
    }
    for (size_t i = 0; column >= 0 && i < json_array_size(table->rows); i++)
        json_array_remove(json_array_get(table->rows, i), (size_t)column);
}

/* In a terminal's columns, of which a Chinese character takes two. */
static int width_of(const char *text)
{
    int width = 0;
    mbstate_t state = {0};
    for (size_t left = strlen(text); left > 0;) {
        wchar_t character = 0;
        const size_t used = mbrtowc(&character, text, left, &state);
        if (used > left)
            return width + (int)left;
        width += wcwidth(character) < 0 ? 1 : wcwidth(character);
        text += used;
        left -= used;
    }
    return width;
}

static bool is_left(const Table *table, size_t column)
{
    const size_t last = strlen(table->alignment) - 1;
    return table->alignment[column < last ? column : last] == 'l';
}

static void print_aligned(const Table *table, int *widths, size_t columns)
{
    size_t i;
    json_t *row;
    json_array_foreach (table->rows, i, row)
        for (size_t k = 0; k < columns && k < json_array_size(row); k++) {
            const int width = width_of(json_string_value(json_array_get(row, k)));
            widths[k] = width > widths[k] ? width : widths[k];
        }
    json_array_foreach (table->rows, i, row) {
        int pending = 0;
        for (size_t k = 0; k < columns && k < json_array_size(row); k++) {
            const char *text = json_string_value(json_array_get(row, k));
            const int spare = widths[k] - width_of(text);
            if (*text)
                printf("%*s%s", pending + (is_left(table, k) ? 0 : spare), "", text);
            pending = 2 + (*text ? 0 : pending) + (is_left(table, k) || !*text ? spare : 0);
        }
        putchar('\n');
    }
}

static void print_markdown_row(const json_t *row, size_t columns)
{
    for (size_t k = 0; k < columns; k++) {
        fputs("| ", stdout);
        for (const char *text = json_string_value(json_array_get(row, k)); text && *text; text++) {
            if (strchr("\\|`*_[]<>&~@#$", *text))
                putchar('\\');
            putchar(*text == '\n' || *text == '\r' ? ' ' : *text);
        }
        putchar(' ');
    }
    puts("|");
}

static void print_markdown(const Table *table, size_t columns)
{
    print_markdown_row(json_array_get(table->rows, 0), columns);
    for (size_t k = 0; k < columns; k++)
        fputs(is_left(table, k) ? "|---" : "|--:", stdout);
    puts("|");
    for (size_t i = 1; i < json_array_size(table->rows); i++)
        print_markdown_row(json_array_get(table->rows, i), columns);
}

void table_print(Table *table, bool markdown)
{
    const size_t columns = json_array_size(json_array_get(table->rows, 0));
    int *widths = calloc(columns + 1, sizeof *widths);
    if (widths && json_array_size(table->rows) > 1) {
        setlocale(LC_CTYPE, "C.UTF-8");
        if (markdown)
            print_markdown(table, columns);
        else
            print_aligned(table, widths, columns);
        putchar('\n');
    }
    free(widths);
    json_decref(table->rows);
}
