#include "api/import/table/sheet.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

typedef struct CsvRow {
    SheetRow *row;
    bool ended;
} CsvRow;

static bool starts_with(const char *at, const char *end, const char *prefix)
{
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

static const char *after_line(const char *at, const char *end)
{
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return at + (starts_with(at, end, "\r\n") ? 2 : at < end);
}

Sheet sheet_open(const char *bytes, size_t size, char separator)
{
    return (Sheet){bytes + import_mark_size(bytes, size), bytes + size, .line = 1, separator};
}

/* Text pasted from a web page brings no-break, thin and ideographic spaces, and files that were
 * joined have a byte order mark within. Returns the size of such a character at `at`, or 0. */
static size_t odd_space(const char *at, const char *end)
{
    static const char *const SPACES[] = {"\u00A0", "\u2009", "\u202F", "\u3000", "\uFEFF"};
    for (size_t i = 0; (*at & 0x80) && i < sizeof SPACES / sizeof *SPACES; i++)
        if (starts_with(at, end, SPACES[i]))
            return strlen(SPACES[i]);
    return 0;
}

static json_t *trimmed_with_plain_spaces(char *text, size_t length)
{
    char *end = text;
    for (const char *at = text; at < text + length; end++) {
        const size_t wide = odd_space(at, text + length);
        *end = wide ? ' ' : *at;
        at += wide ? wide : 1;
    }
    while (text < end && isspace((unsigned char)*text))
        text++;
    while (text < end && isspace((unsigned char)end[-1]))
        end--;
    return json_stringn(text, (size_t)(end - text));
}

static void on_cell(void *text, size_t length, void *context)
{
    json_auto_t *cell = length ? trimmed_with_plain_spaces(text, length) : NULL;
    row_append(((CsvRow *)context)->row, cell);
}

static void on_row_end(int terminator, void *context)
{
    (void)terminator;
    ((CsvRow *)context)->ended = true;
}

/* libcsv would drop a tab at the start of a cell as a space, even where tabs separate cells. */
static int is_space(unsigned char character)
{
    return character == ' ';
}

/* Read strictly, a row goes on for as long as a quote is open. Otherwise a row is one line, and a
 * stray quote is text. The sheet advances only if the row is whole. */
static bool read_row(Sheet *sheet, SheetRow *row, bool strictly)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | (strictly ? CSV_STRICT : 0));
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    csv_set_space_func(&parser, is_space);
    csv_set_blk_size(&parser, 4096);
    json_array_clear(row->cells);
    row->width = 0;
    CsvRow reading = {.row = row};
    Sheet next = *sheet;
    do {
        const char *line = next.at;
        next.at = after_line(line, next.end);
        next.line++;
        size_t length = (size_t)(next.at - line);
        while (length > 0 && (line[length - 1] == '\n' || line[length - 1] == '\r'))
            length--;
        if (csv_parse(&parser, line, length, on_cell, on_row_end, &reading) != length)
            break;
        csv_parse(&parser, "\n", 1, on_cell, on_row_end, &reading);
    } while (strictly && !reading.ended && next.at < next.end);
    csv_free(&parser);
    if (reading.ended)
        *sheet = next;
    return reading.ended;
}

bool sheet_next(Sheet *sheet, SheetRow *row)
{
    if (!row->cells)
        row->cells = json_array();
    while (sheet->at < sheet->end) {
        row->line = sheet->line;
        row->fault = NULL;
        if (!read_row(sheet, row, true) && !read_row(sheet, row, false)) {
            row->fault = "a quote opens and does not close";
            sheet->at = after_line(sheet->at, sheet->end);
            sheet->line++;
        }
        row->unended = sheet->at[-1] != '\n' && sheet->at[-1] != '\r';
        if (row->fault || row_length(row) > 0)
            return true;
    }
    return false;
}

void row_append(SheetRow *row, json_t *cell)
{
    row->width++;
    if (json_string_length(cell) == 0)
        return;
    if (row->width > SHEET_COLUMNS_MAX) {
        row->fault = "it has more than 1000 columns";
        return;
    }
    while (row_length(row) + 1 < row->width)
        json_array_append_new(row->cells, json_null());
    json_array_append(row->cells, cell);
}

int row_length(const SheetRow *row)
{
    return (int)json_array_size(row->cells);
}

const char *row_cell(const SheetRow *row, int column)
{
    const json_t *cell = column < 0 ? NULL : json_array_get(row->cells, (size_t)column);
    return json_is_string(cell) ? json_string_value(cell) : "";
}

void row_free(SheetRow *row)
{
    json_decref(row->cells);
    *row = (SheetRow){0};
}
