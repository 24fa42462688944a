/* Tables as aligned text or as Markdown. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): this is how to ask for wcwidth. */
#define _XOPEN_SOURCE 700

#include "api/document/members.h"
#include "api/table/formats.h"
#include "api/table/visible.h"

#include <ctype.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

static json_t *rate_text(const json_t *rate, bool with_sign)
{
    const double mean = percent_of(member_number(rate, "mean"));
    if (json_is_null(json_object_get(rate, "low")))
        return json_sprintf(with_sign ? "%+.1f%% (one fight)" : "%.1f%% (one fight)", mean);
    return json_sprintf(with_sign ? "%+.1f%% (%+.1f to %+.1f)" : "%.1f%% (%.1f to %.1f)", mean,
                        percent_of(member_number(rate, "low")),
                        percent_of(member_number(rate, "high")));
}

static json_t *labels_text(const json_t *replays)
{
    json_auto_t *labels = json_array();
    FOR_EACH_ITEM (i, replay, replays)
        json_array_append(labels, json_object_get(replay, "label"));
    return items_join(labels, ", ");
}

static json_t *cell_text(CellType type, const json_t *value)
{
    if (json_is_null(value))
        return json_string("-");
    const double number = json_number_value(value);
    switch (json_is_string(value) ? CELL_TEXT : type) {
    case CELL_SEQUENCE:
        return items_join(value, " > ");
    case CELL_REPLAYS:
        return labels_text(value);
    case CELL_SIGNED:
        return number > 0 ? json_sprintf("+%g", number) : value_text(value);
    case CELL_MEAN:
        return json_sprintf("%.1f", number);
    case CELL_SECONDS:
        return json_sprintf("%.2f s", number);
    case CELL_SHARE:
        return json_sprintf("%.1f%%", percent_of(number));
    case CELL_RATE:
    case CELL_SHIFT:
        return rate_text(value, type == CELL_SHIFT);
    default:
        return value_text(value);
    }
}

/* A new list of one column's texts, from its title down. */
static json_t *column_texts(const json_t *column, const json_t *lines, size_t place)
{
    json_t *texts = json_pack("[o]", visible_line(member_text(column, "title")));
    FOR_EACH_ITEM (i, line, lines) {
        const json_t *value = json_array_get(line, place);
        const bool repeats = json_is_true(json_object_get(column, "grouped")) &&
                             json_equal(value, json_array_get(json_array_get(lines, i - 1), place));
        json_auto_t *text = repeats ? NULL : cell_text(member_whole(column, "type"), value);
        json_array_append_new(texts, visible_line(text ? json_string_value(text) : ""));
    }
    return texts;
}

/* The width of a text in a terminal, where a Chinese character takes two columns. */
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

static bool is_left(const json_t *column)
{
    return member_whole(column, "type") < CELL_NUMBER;
}

static const char *text_at(const json_t *column, size_t line)
{
    return json_string_value(json_array_get(json_object_get(column, "texts"), line));
}

static void print_aligned(const json_t *columns, size_t line, FILE *out)
{
    int pending = 0; /* Spaces wait for the next text, so that no line ends with any. */
    FOR_EACH_ITEM (i, column, columns) {
        const char *text = text_at(column, line);
        const int spare = (int)member_whole(column, "width") - width_of(text);
        if (*text)
            fprintf(out, "%*s%s", pending + (is_left(column) ? 0 : spare), "", text);
        pending = 2 + (*text ? 0 : pending) + (is_left(column) || !*text ? spare : 0);
    }
    fputc('\n', out);
}

/* Besides markup, GitHub makes a link of a bare address. */
static bool is_markup(const char *text, const char *at)
{
    return strchr("\\|`*_[]<>&~@#$", *at) || strncmp(at, "://", 3) == 0 ||
           (*at == '.' && at - text >= 3 && strncmp(at - 3, "www", 3) == 0);
}

static void print_inline_markdown(const char *text, FILE *out)
{
    for (const char *at = text; *at; at++) {
        if (is_markup(text, at))
            fputc('\\', out);
        fputc(*at, out);
    }
}

void text_print_line(const char *text, bool markdown, FILE *out)
{
    json_auto_t *visible = visible_line(text);
    const char *line = visible ? json_string_value(visible) : "";
    if (!markdown) {
        fprintf(out, "%s\n", line);
        return;
    }
    /* At a line's start, spaces make code, and other marks make a list or a heading. */
    line += strspn(line, " ");
    const int digits = (int)strspn(line, "0123456789");
    const char *mark = line + digits;
    if (*mark && strchr(digits ? ".)" : "-+=", *mark) && !isdigit((unsigned char)mark[1])) {
        fprintf(out, "%.*s\\", digits, line);
        line = mark;
    }
    print_inline_markdown(line, out);
    fputc('\n', out);
}

static void print_markdown(const json_t *columns, size_t line, FILE *out)
{
    FOR_EACH_ITEM (i, column, columns) {
        fputs("| ", out);
        print_inline_markdown(text_at(column, line), out);
        fputc(' ', out);
    }
    fputs("|\n", out);
    if (line > 0)
        return;
    FOR_EACH_ITEM (i, column, columns)
        fputs(is_left(column) ? "|---" : "|--:", out);
    fputs("|\n", out);
}

void text_print_table(json_t *columns, const json_t *lines, bool markdown, FILE *out)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    FOR_EACH_ITEM (place, column, columns) {
        json_t *texts = column_texts(column, lines, place);
        double width = 0;
        FOR_EACH_ITEM (i, text, texts)
            width = fmax(width, width_of(json_string_value(text)));
        json_object_update_new(column, json_pack("{so sf}", "texts", texts, "width", width));
    }
    for (size_t line = 0; line <= json_array_size(lines); line++)
        (markdown ? print_markdown : print_aligned)(columns, line, out);
    fputc('\n', out);
}
