/* A result becomes rows, each an object by column name, and the rows become CSV. */
#include "api/document/members.h"
#include "api/study/study.h"

#include <csv.h>
#include <string.h>

/* Takes over `more`. */
static json_t *row_with(const json_t *row, json_t *more)
{
    json_t *longer = json_copy((json_t *)row);
    json_object_update_new(longer, more);
    return longer;
}

static void set_rate(json_t *row, const char *name, const json_t *rate)
{
    static const char *const parts[][2] = {{"mean", ""}, {"low", "_low"}, {"high", "_high"}};
    for (size_t i = 0; rate && i < 3; i++) {
        char column[64];
        snprintf(column, sizeof column, "%s%s", name, parts[i][1]);
        json_object_set(row, column, json_object_get(rate, parts[i][0]));
    }
}

/* A new text, or null where there are none. */
static json_t *warning_codes(const json_t *batch)
{
    json_t *codes = json_array();
    size_t i;
    json_t *warning;
    json_array_foreach (json_object_get(batch, "warnings"), i, warning)
        if (items_find(codes, json_object_get(warning, "code")) < 0)
            json_array_append(codes, json_object_get(warning, "code"));
    json_t *text = json_array_size(codes) > 0 ? items_join(codes, " ") : NULL;
    json_decref(codes);
    return text;
}

/* A row for each team. Takes over `start`. */
static void add_batch(json_t *rows, json_t *start, const json_t *batch, const json_t *difference)
{
    const json_t *ticks = json_object_get(batch, "ticks");
    const char *team;
    json_t *rate;
    json_object_foreach (json_object_get(batch, "win_rate"), team, rate) {
        json_t *row = row_with(start, json_pack("{ss}", "team", team));
        member_copy(row, batch, "runs");
        set_rate(row, "win_rate", rate);
        json_object_set(row, "draw_rate",
                        json_object_get(json_object_get(batch, "draw_rate"), "mean"));
        json_object_set(row, "ticks_mean", json_object_get(ticks, "mean"));
        json_object_set(row, "ticks_p50", json_object_get(ticks, "p50"));
        json_object_set(row, "timeout_rate",
                        json_object_get(json_object_get(batch, "timeout_rate"), "mean"));
        json_object_set_new(row, "warnings", warning_codes(batch));
        set_rate(row, "difference", json_object_get(difference, team));
        json_array_append_new(rows, row);
    }
    json_decref(start);
}

static void add_pair(json_t *rows, const json_t *start, const json_t *pair, const char *first,
                     const char *second)
{
    add_batch(rows, row_with(start, json_pack("{ss}", "version", first)),
              json_object_get(pair, first), NULL);
    add_batch(rows, row_with(start, json_pack("{ss}", "version", second)),
              json_object_get(pair, second), json_object_get(pair, "difference"));
}

static void add_point(json_t *rows, const json_t *start, const json_t *point)
{
    json_t *row = row_with(start, json_copy(json_object_get(point, "values")));
    member_copy(row, point, "reached");
    add_batch(rows, row, json_object_get(point, "result"), NULL);
}

static void add_matchups(json_t *rows, const json_t *start, const json_t *result)
{
    const json_t *characters = json_object_get(result, "characters");
    size_t one;
    json_t *cells;
    json_array_foreach (json_object_get(result, "grid"), one, cells)
        for (size_t other = 0; other < json_array_size(cells); other++) {
            if (json_is_null(json_array_get(cells, other)))
                continue;
            json_t *row =
                row_with(start, json_pack("{sO sO}", "character", json_array_get(characters, one),
                                          "opponent", json_array_get(characters, other)));
            set_rate(row, "win_rate", json_array_get(cells, other));
            json_array_append_new(rows, row);
        }
}

static void add_combos(json_t *rows, const json_t *result)
{
    size_t i;
    json_t *found;
    json_array_foreach (json_object_get(result, "combos"), i, found)
        json_array_append_new(rows, json_pack("{ss so sO sO}", "finding", "combo", "skills",
                                              items_join(json_object_get(found, "skills"), " > "),
                                              "hits", json_object_get(found, "hits"), "damage",
                                              json_object_get(found, "damage")));
    json_array_foreach (json_object_get(result, "infinites"), i, found)
        json_array_append_new(rows,
                              json_pack("{ss so so}", "finding", "infinite", "skills",
                                        items_join(json_object_get(found, "skills"), " > "), "loop",
                                        items_join(json_object_get(found, "loop"), " > ")));
    json_array_foreach (json_object_get(result, "on_block"), i, found) {
        json_t *start = json_pack("{ss sO sO}", "finding", "on_block", "skills",
                                  json_object_get(found, "skill"), "advantage",
                                  json_object_get(found, "advantage"));
        const json_t *punishes = json_object_get(found, "punishes");
        for (size_t k = 0; k == 0 || k < json_array_size(punishes); k++) {
            const json_t *punish = json_array_get(punishes, k);
            json_array_append_new(
                rows, row_with(start, json_pack("{sO* sO*}", "punished_by",
                                                json_object_get(punish, "skill"), "damage",
                                                json_object_get(punish, "damage"))));
        }
        json_decref(start);
    }
}

static void add_rows(json_t *rows, json_t *start, const char *kind, const json_t *result)
{
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(result, "reaction_times"), i, item)
        add_rows(rows, json_pack("{sO}", "reaction_time", json_object_get(item, "reaction_time")),
                 kind, json_object_get(item, "result"));
    json_array_foreach (json_object_get(result, "points"), i, item)
        add_point(rows, start, item);
    json_array_foreach (json_object_get(result, "scenarios"), i, item) {
        json_object_set(start, "scenario", json_object_get(item, "id"));
        add_pair(rows, start, item, "old", "new");
    }
    if (strcmp(kind, "batch") == 0)
        add_batch(rows, json_incref(start), result, NULL);
    else if (strcmp(kind, "compare") == 0)
        add_pair(rows, start, result, "base", "variant");
    else if (strcmp(kind, "tune") == 0)
        add_point(rows, start, result);
    else if (strcmp(kind, "matrix") == 0)
        add_matchups(rows, start, result);
    else if (strcmp(kind, "combos") == 0)
        add_combos(rows, result);
    json_decref(start);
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
    json_t *text = value_text(value);
    if (json_is_number(value) || json_is_boolean(value)) {
        fputs(json_string_value(text), out);
    } else {
        json_t *safe = json_sprintf("%s%s", looks_like_formula(json_string_value(text)) ? "'" : "",
                                    json_string_value(text));
        csv_fwrite(out, json_string_value(safe), json_string_length(safe));
        json_decref(safe);
    }
    json_decref(text);
}

static void write_row(json_t *columns, const json_t *row, FILE *out)
{
    const char *separator = "";
    const char *column;
    json_t *unused;
    json_object_foreach (columns, column, unused) {
        fputs(separator, out);
        write_cell(json_object_get(row, column), out);
        separator = ",";
    }
    fputs("\r\n", out);
}

void study_write_csv(const json_t *result, FILE *out)
{
    json_t *rows = json_array();
    const char *kind = member_text(result, "kind");
    add_rows(rows, json_object(), kind ? kind : "", result);

    json_t *header = json_object();
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        const char *column;
        json_t *unused;
        json_object_foreach (row, column, unused)
            json_object_set_new(header, column, json_string(column));
    }
    write_row(header, header, out);
    json_array_foreach (rows, i, row)
        write_row(header, row, out);
    json_decref(header);
    json_decref(rows);
}
