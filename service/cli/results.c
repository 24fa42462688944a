#include "service/cli/results.h"

#include "api/document/members.h"
#include "service/cli/table.h"

#include <inttypes.h>
#include <string.h>

enum { DETAILED_ACTORS_MAX = 12 };

static void print_win_rates(const json_t *batch)
{
    Table table = table_begin("lr");
    table_row(&table, "team\twins (95%% interval)");
    const char *team;
    json_t *rate;
    json_object_foreach (json_object_get(batch, "win_rate"), team, rate) {
        table_row(&table, "%s", team);
        table_rate(&table, rate, false);
    }
    table_row(&table, "(draw)");
    table_rate(&table, json_object_get(batch, "draw_rate"), false);
    table_print(&table, false);
}

typedef struct Column {
    const char *heading, *member;
    bool always; /* Otherwise only where some row has more than 0. */
} Column;

static void add_headings(Table *table, const Column *columns)
{
    for (; columns->heading; columns++)
        table_cell(table, "%s", columns->heading);
}

static void add_means(Table *table, const Column *columns, const json_t *object)
{
    for (; columns->heading; columns++)
        table_cell(table, "%.1f", member_number(object, columns->member));
}

static void print_means(Table *table, const Column *columns)
{
    for (; columns->heading; columns++)
        if (!columns->always)
            table_drop_column_of(table, columns->heading, "0.0");
    table_print(table, false);
}

static void print_actors(json_t *actors)
{
    static const Column columns[] = {
        {"dealt", "damage_dealt", true},           {"overkill", "overkill", false},
        {"self-harm", "self_harm", false},         {"taken", "damage_taken", true},
        {"of that by shields", "absorbed", false}, {"healed", "healing", true},
        {"overheal", "overheal", false},           {0},
    };
    Table table = table_begin("lr");
    table_row(&table, "actor\tsurvives\thp left");
    add_headings(&table, columns);
    table_cell(&table, "stunned");
    const char *id;
    json_t *actor;
    json_object_foreach (actors, id, actor) {
        const json_t *control = json_object_get(actor, "control_uptime");
        table_row(&table, "%s", id);
        table_share(&table, json_object_get(actor, "survival_rate"));
        table_share(&table, json_object_get(actor, "hp_left"));
        add_means(&table, columns, actor);
        table_cell(&table, "%.1f%%",
                   percent_of(member_number(control, "hitstun") + member_number(control, "stun")));
    }
    print_means(&table, columns);
}

static void print_sources(json_t *actors)
{
    static const Column columns[] = {
        {"damage", "damage", true},
        {"overkill", "overkill", false},
        {"self-harm", "self_harm", false},
        {"healing", "healing", false},
        {"overheal", "overheal", false},
        {"casts", "casts", true},
        {"hits", "hits", true},
        {"whiffs", "whiffs", true},
        {"evaded", "evades", false},
        {"blocked", "blocks", false},
        {0},
    };
    Table table = table_begin("llr");
    table_row(&table, "actor\tsource");
    add_headings(&table, columns);
    const char *id;
    json_t *actor;
    json_object_foreach (actors, id, actor) {
        size_t i;
        json_t *source;
        json_array_foreach (json_object_get(actor, "sources"), i, source) {
            const char *name = member_text(source, "id");
            table_row(&table, "%s\t%s%s", i == 0 ? id : "", name ? name : "(triggers)",
                      strcmp(member_text(source, "kind"), "buff") == 0 ? " (buff)" : "");
            add_means(&table, columns, source);
        }
    }
    print_means(&table, columns);
}

static void print_notable(json_t *notable, double tick_rate)
{
    Table table = table_begin("lrlr");
    table_row(&table, "run\tlength\twinner\tspar run --seed");
    const char *name;
    json_t *run;
    json_object_foreach (notable, name, run) {
        if (json_is_null(run))
            continue;
        table_row(&table, "%s\t%.2f s", name, member_number(run, "ticks") / tick_rate);
        table_value(&table, json_object_get(run, "winner"));
        table_value(&table, json_object_get(run, "seed"));
    }
    table_print(&table, false);
}

static void print_batch(const json_t *batch, double tick_rate)
{
    print_win_rates(batch);
    json_t *actors = json_object_get(batch, "actors");
    if (json_object_size(actors) <= DETAILED_ACTORS_MAX) {
        print_actors(actors);
        print_sources(actors);
    }
    print_notable(json_object_get(batch, "notable"), tick_rate);
    const json_t *ticks = json_object_get(batch, "ticks");
    printf("%" PRId64 " run%s of %.2f s on average; nine in ten last %.2f to %.2f s. Digest %s.\n",
           member_whole(batch, "runs"), member_whole(batch, "runs") == 1 ? "" : "s",
           member_number(ticks, "mean") / tick_rate, member_number(ticks, "p5") / tick_rate,
           member_number(ticks, "p95") / tick_rate, member_text(batch, "digest"));
}

static const json_t *win_rate(const json_t *batch, const char *team)
{
    return json_object_get(json_object_get(batch, "win_rate"), team);
}

static void print_compare(const json_t *result, double tick_rate)
{
    const json_t *base = json_object_get(result, "base");
    const json_t *variant = json_object_get(result, "variant");
    Table table = table_begin("lr");
    table_row(&table, "team\tbase\tvariant\tdifference");
    const char *team;
    json_t *difference;
    json_object_foreach (json_object_get(result, "difference"), team, difference) {
        table_row(&table, "%s", team);
        table_rate(&table, win_rate(base, team), false);
        table_rate(&table, win_rate(variant, team), false);
        table_rate(&table, difference, true);
    }
    if (member_number(json_object_get(base, "draw_rate"), "mean") > 0 ||
        member_number(json_object_get(variant, "draw_rate"), "mean") > 0) {
        table_row(&table, "(draw)");
        table_rate(&table, json_object_get(base, "draw_rate"), false);
        table_rate(&table, json_object_get(variant, "draw_rate"), false);
    }
    table_print(&table, false);
    printf("%" PRId64 " of %" PRId64
           " runs go differently. The mean length goes from %.2f to %.2f s.\n",
           member_whole(result, "changed_runs"), member_whole(base, "runs"),
           member_number(json_object_get(base, "ticks"), "mean") / tick_rate,
           member_number(json_object_get(variant, "ticks"), "mean") / tick_rate);
}

/* Starts a row with an object's keys, or with its values. */
static void begin_row(Table *table, json_t *object, bool keys)
{
    table_row(table, "%s", "");
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (keys)
            table_cell(table, "%s", key);
        else
            table_value(table, value);
    }
}

static void print_sweep(const json_t *result, double tick_rate)
{
    const json_t *points = json_object_get(result, "points");
    json_t *teams = json_object();
    size_t i;
    json_t *point;
    json_array_foreach (points, i, point)
        json_object_update(teams, json_object_get(json_object_get(point, "result"), "win_rate"));
    Table table = table_begin("r");
    begin_row(&table, json_object_get(result, "vary"), true);
    const char *team;
    json_t *unused;
    json_object_foreach (teams, team, unused)
        table_cell(&table, "%s wins", team);
    table_cell(&table, "draws");
    table_cell(&table, "length");
    json_array_foreach (points, i, point) {
        const json_t *batch = json_object_get(point, "result");
        begin_row(&table, json_object_get(point, "values"), false);
        json_object_foreach (teams, team, unused)
            table_rate(&table, win_rate(batch, team), false);
        table_share(&table, json_object_get(batch, "draw_rate"));
        table_cell(&table, "%.2f s",
                   member_number(json_object_get(batch, "ticks"), "mean") / tick_rate);
    }
    table_drop_column_of(&table, "draws", "0.0%");
    table_print(&table, false);
    json_decref(teams);
}

static void print_tune(const json_t *result)
{
    const char *team = member_text(json_object_get(result, "goal"), "team");
    json_t *values = json_object_get(result, "values");
    Table table = table_begin("r");
    begin_row(&table, values, true);
    table_cell(&table, "runs");
    table_cell(&table, "%s wins", team);
    table_cell(&table, "draws");
    size_t i;
    json_t *probe;
    json_array_foreach (json_object_get(result, "probes"), i, probe) {
        begin_row(&table, json_object_get(probe, "values"), false);
        table_value(&table, json_object_get(probe, "runs"));
        table_rate(&table, json_object_get(probe, "win_rate"), false);
        table_share(&table, json_object_get(probe, "draw_rate"));
    }
    table_drop_column_of(&table, "draws", "0.0%");
    table_print(&table, false);

    const char *pointer;
    json_t *value;
    json_object_foreach (values, pointer, value) {
        const json_t *old = json_object_get(json_object_get(result, "replaced"), pointer);
        json_t *now = value_text(value),
               *was = json_is_null(old) ? json_string("not set") : value_text(old);
        printf("%s = %s (it was %s)\n", pointer, json_string_value(now), json_string_value(was));
        json_decref(now);
        json_decref(was);
    }
    puts("\nWith that, on fresh seeds:\n");
    print_win_rates(json_object_get(result, "result"));
    puts(member_text(result, "message") ? member_text(result, "message") : "The goal is reached.");
}

static void print_matrix(const json_t *result)
{
    const json_t *characters = json_object_get(result, "characters");
    Table table = table_begin("lr");
    table_row(&table, "wins against");
    size_t one;
    json_t *id;
    json_array_foreach (characters, one, id)
        table_value(&table, id);
    table_cell(&table, "overall");
    json_array_foreach (characters, one, id) {
        table_row(&table, "%s", json_string_value(id));
        size_t other;
        json_t *rate;
        json_array_foreach (json_array_get(json_object_get(result, "grid"), one), other, rate)
            table_rate(&table, rate, false);
        table_rate(&table,
                   json_object_get(json_object_get(result, "overall"), json_string_value(id)),
                   false);
    }
    table_print(&table, false);
}

static void print_part(const char *kind, const json_t *result, double tick_rate)
{
    if (strcmp(kind, "batch") == 0)
        print_batch(result, tick_rate);
    else if (strcmp(kind, "compare") == 0)
        print_compare(result, tick_rate);
    else if (strcmp(kind, "sweep") == 0)
        print_sweep(result, tick_rate);
    else if (strcmp(kind, "tune") == 0)
        print_tune(result);
    else if (strcmp(kind, "matrix") == 0)
        print_matrix(result);
    else if (strcmp(kind, "diff") == 0)
        results_print_diff(result, false);
    else
        results_print_combos(result);
}

void results_print(const json_t *result)
{
    const char *kind = member_text(result, "kind");
    const double tick_rate = member_number(result, "tick_rate");
    const json_t *parts = json_object_get(result, "reaction_times");
    if (!parts)
        print_part(kind, result, tick_rate);
    size_t i;
    json_t *part;
    json_array_foreach (parts, i, part) {
        json_t *time = value_text(json_object_get(part, "reaction_time"));
        printf("%sWith a reaction time of %s\n\n", i ? "\n" : "", json_string_value(time));
        json_decref(time);
        print_part(kind, json_object_get(part, "result"), tick_rate);
    }
}
