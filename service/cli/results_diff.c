#include "api/document/members.h"
#include "service/cli/results.h"
#include "service/cli/table.h"

#include <inttypes.h>
#include <string.h>

enum { VALUE_BYTES_SHOWN = 60, DIFFERENCES_SHOWN = 2 };

static void print_section(const char *title, Table *table, bool markdown)
{
    if (json_array_size(table->rows) > 1)
        printf(markdown ? "### %s\n\n" : "%s\n\n", title);
    table_print(table, markdown);
}

static void add_shortened(Table *table, const json_t *value)
{
    json_t *whole = value ? value_text(value) : json_string("-");
    const char *text = json_string_value(whole);
    int length = (int)strnlen(text, VALUE_BYTES_SHOWN);
    while (((unsigned char)text[length] & 0xC0) == 0x80) /* Within a character. */
        length--;
    table_cell(table, "%.*s%s", length, text, text[length] ? "..." : "");
    json_decref(whole);
}

static void print_definitions(const json_t *definitions, bool markdown)
{
    Table table = table_begin("l");
    table_row(&table, "place\told\tnew");
    size_t i;
    json_t *definition;
    json_array_foreach (definitions, i, definition) {
        const json_t *fields = json_object_get(definition, "fields");
        if (json_array_size(fields) == 0)
            table_row(&table, "/%s/%s\t\t(%s)", member_text(definition, "kind"),
                      member_text(definition, "id"), member_text(definition, "change"));
        size_t k;
        json_t *field;
        json_array_foreach (fields, k, field) {
            table_row(&table, "%s", member_text(field, "pointer"));
            add_shortened(&table, json_object_get(field, "old"));
            add_shortened(&table, json_object_get(field, "new"));
        }
    }
    print_section("Definitions", &table, markdown);
}

static void print_frame_data(const json_t *skills, bool markdown)
{
    Table table = table_begin("llr");
    table_row(&table, "skill\tfigure\told\tnew");
    size_t i;
    json_t *skill;
    json_array_foreach (skills, i, skill) {
        const char *figure;
        json_t *change;
        json_object_foreach (json_object_get(skill, "changes"), figure, change) {
            table_row(&table, "%s\t%s", member_text(skill, "skill"), figure);
            table_value(&table, json_object_get(change, "old"));
            table_value(&table, json_object_get(change, "new"));
        }
    }
    print_section("Frame data", &table, markdown);
}

static void print_win_rates(const json_t *scenarios, bool markdown)
{
    Table table = table_begin("llr");
    table_row(&table, "scenario\tteam\told\tnew\tshift (95%% interval)");
    size_t i;
    json_t *scenario;
    json_array_foreach (scenarios, i, scenario) {
        const char *team;
        json_t *shift;
        json_object_foreach (json_object_get(scenario, "difference"), team, shift) {
            table_row(&table, "%s\t%s", member_text(scenario, "id"), team);
            for (int side = 0; side < 2; side++) {
                const json_t *rates =
                    json_object_get(json_object_get(scenario, side ? "new" : "old"), "win_rate");
                table_share(&table, json_object_get(rates, team));
            }
            table_rate(&table, shift, true);
        }
    }
    print_section("Win rates", &table, markdown);
}

/* Adds "field value" for what sets an event apart from the other version's of the same type. */
static void add_differences(json_t *parts, json_t *rest, const json_t *other)
{
    const char *field;
    json_t *value;
    json_object_foreach (rest, field, value) {
        if (json_equal(value, json_object_get(other, field)) ||
            json_array_size(parts) > DIFFERENCES_SHOWN)
            continue;
        json_t *text = value_text(value);
        json_array_append_new(parts, json_sprintf("%s %s", field, json_string_value(text)));
        json_decref(text);
    }
}

static void add_event(Table *table, json_t *event, const json_t *other)
{
    static const char *const names[] = {"actor", "type", "skill", "name", "buff"};
    if (!json_is_object(event)) {
        table_value(table, NULL);
        return;
    }
    json_t *rest = json_copy(event);
    json_t *words = json_array();
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (member_text(event, names[i]))
            json_array_append(words, json_object_get(event, names[i]));
        json_object_del(rest, names[i]);
    }
    json_t *parts = json_pack("[o]", items_join(words, " "));
    if (json_equal(json_object_get(event, "type"), json_object_get(other, "type")))
        add_differences(parts, rest, other);
    json_t *text = items_join(parts, ", ");
    table_value(table, text);
    json_decref(text);
    json_decref(parts);
    json_decref(words);
    json_decref(rest);
}

static void print_first_differences(const json_t *scenarios, bool markdown)
{
    Table table = table_begin("lrrrl");
    table_row(&table, "scenario\truns that differ\tseed\ttick\told\tnew");
    size_t i;
    json_t *scenario;
    json_array_foreach (scenarios, i, scenario) {
        const json_t *first = json_object_get(scenario, "first_difference");
        if (member_text(scenario, "error"))
            table_row(&table, "%s\t-\t-\t-\tcannot run: %s", member_text(scenario, "id"),
                      member_text(scenario, "error"));
        if (!json_is_object(first))
            continue;
        table_row(&table, "%s\t%" PRId64 " of %" PRId64 "\t%" PRId64 "\t%" PRId64,
                  member_text(scenario, "id"), member_whole(scenario, "changed_runs"),
                  member_whole(json_object_get(scenario, "new"), "runs"),
                  member_whole(first, "seed"), member_whole(first, "tick"));
        if (json_is_null(json_object_get(first, "old")) &&
            json_is_null(json_object_get(first, "new"))) {
            table_value(&table, NULL);
            table_cell(&table, "another hp or place");
            continue;
        }
        add_event(&table, json_object_get(first, "old"), json_object_get(first, "new"));
        add_event(&table, json_object_get(first, "new"), json_object_get(first, "old"));
    }
    print_section("Where fights first differ", &table, markdown);
}

void results_print_diff(const json_t *result, bool markdown)
{
    const json_t *definitions = json_object_get(result, "definitions");
    const json_t *scenarios = json_object_get(result, "scenarios");
    print_definitions(definitions, markdown);
    print_frame_data(json_object_get(result, "frame_data"), markdown);
    print_win_rates(scenarios, markdown);
    print_first_differences(scenarios, markdown);
    size_t changed = 0;
    for (size_t i = 0; i < json_array_size(scenarios); i++)
        changed += member_whole(json_array_get(scenarios, i), "changed_runs") > 0;
    printf("Definitions that differ: %zu. Scenarios that go differently: %zu of %zu.\n",
           json_array_size(definitions), changed, json_array_size(scenarios));
}
