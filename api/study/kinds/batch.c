/* `batch`: one point, and beside it a quick one where a policy reacts as no person can. */
#include "api/study/kinds/batch.h"

#include "api/document/members.h"
#include "api/report/players.h"
#include "api/study/levels.h"
#include "api/study/planner.h"
#include "api/study/summary.h"

#include <inttypes.h>
#include <string.h>

enum { DETAILED_ACTORS_MAX = 12, QUICK_RUNS = 200 };

static const Field fields[] = {{INCLUDE(study_scenario_record)}, {INCLUDE(study_points_record)}};

static void add_average_point(Planner *planner)
{
    json_auto_t *values =
        level_values(planner->scenario, planner->instant, player_levels[LEVEL_AVERAGE].name);
    if (json_object_size(values) == 0 || !planner_accepts(planner, values))
        return;
    json_t *setup = planner_setup(planner, values, NULL);
    json_object_del(setup, "warnings");
    json_object_del(setup, "hidden");
    json_object_set(setup, "aside", json_true());
    planner_add_point(planner, setup, NULL);
}

static void plan(Planner *planner)
{
    if (!planner_has_room(planner, "", 1))
        return;
    planner_add_point(planner, planner_setup(planner, NULL, NULL), NULL);
    if (!planner->request->reaction_times)
        add_average_point(planner);
}

static void schedule(Study *study, StudyPart *part)
{
    const int64_t runs = request_runs(study->request);
    study_add_needed_runs(study, part->first_point, false);
    if (part->point_count > 1 && part->rounds == 0)
        study_add_job(study, (StudyJob){.point = part->first_point + 1,
                                        .runs = runs < QUICK_RUNS ? runs : QUICK_RUNS,
                                        .brief = true});
}

static json_t *result(const Study *study, const StudyPart *part)
{
    json_t *batch = summary_batch(study, part->first_point);
    if (part->point_count > 1)
        json_object_set_new(batch, "at_average_level", summary_batch(study, part->first_point + 1));
    return batch;
}

const TableColumn batch_csv[] = {
    {"scenario", "scenario", .type = CELL_TEXT},
    {"", "values", .by_member = true},
    {"reached", "reached", .type = CELL_TEXT},
    {"version", "version", .type = CELL_TEXT},
    {"team", "team", .type = CELL_TEXT},
    {"runs", "batch.runs", .type = CELL_NUMBER},
    {"win_rate", "win_rate", .type = CELL_RATE},
    {"draw_rate", "batch.draw_rate.mean", .type = CELL_NUMBER},
    {"ticks_mean", "batch.ticks.mean", .type = CELL_NUMBER},
    {"ticks_p50", "batch.ticks.p50", .type = CELL_NUMBER},
    {"timeout_rate", "batch.timeout_rate.mean", .type = CELL_NUMBER},
    {"warnings", "warnings", .type = CELL_TEXT},
    {"difference", "difference", .type = CELL_SHIFT},
    {0},
};

/* A new text, or null if the batch has no warnings. */
static json_t *warning_codes(const json_t *batch)
{
    json_auto_t *codes = json_array();
    FOR_EACH_ITEM (i, warning, json_object_get(batch, "warnings"))
        if (items_find(codes, json_object_get(warning, "code")) < 0)
            json_array_append(codes, json_object_get(warning, "code"));
    return json_array_size(codes) > 0 ? items_join(codes, " ") : NULL;
}

void batch_add_rows(json_t *rows, const json_t *batch, json_t *common)
{
    FOR_EACH_MEMBER (team, rate, json_object_get(batch, "win_rate"))
        json_array_append_new(
            rows,
            members_with(common, json_pack("{ss sO sO so*}", "team", team, "win_rate", rate,
                                           "batch", batch, "warnings", warning_codes(batch))));
    json_decref(common);
}

void batch_add_draw_row(json_t *rows, const json_t *batch, json_t *common)
{
    if (json_object_get(batch, "draw_rate"))
        json_array_append_new(
            rows,
            members_with(common, json_pack("{ss sO sb}", "team", "(draw)", "win_rate",
                                           json_object_get(batch, "draw_rate"), "aside", true)));
    json_decref(common);
}

void batch_add_pair_rows(json_t *rows, const json_t *pair, const char *const versions[2],
                         json_t *scenario)
{
    for (int side = 0; side < 2; side++) {
        json_auto_t *added = json_array();
        batch_add_rows(added, json_object_get(pair, versions[side]),
                       json_pack("{sO* ss}", "scenario", scenario, "version", versions[side]));
        FOR_EACH_ITEM (i, row, added) {
            json_t *shift =
                json_object_get(json_object_get(pair, "difference"), member_text(row, "team"));
            json_object_set(row, "shift", shift);
            json_object_set(row, "difference", side == 1 ? shift : NULL);
        }
        json_array_extend(rows, added);
    }
}

void batch_write_win_rates(TableWriter *writer, const json_t *batch, json_t *common)
{
    const json_t *average = json_object_get(batch, "at_average_level");
    const TableColumn columns[] = {
        {"team", "team", .type = CELL_TEXT},
        {"wins (95% interval)", "win_rate", .type = CELL_RATE},
        {"at the average level", json_is_object(average) ? "average" : NULL, .type = CELL_RATE},
        {0}};
    json_t *rows = json_array();
    batch_add_rows(rows, batch, common);
    FOR_EACH_ITEM (i, row, rows)
        json_object_set(
            row, "average",
            json_object_get(json_object_get(average, "win_rate"), member_text(row, "team")));
    batch_add_draw_row(rows, batch,
                       json_pack("{sO*}", "average", json_object_get(average, "draw_rate")));
    tables_add(writer, &(TableForm){"Who wins", .columns = columns, .csv = batch_csv}, rows);
    if (!json_is_object(average))
        return;
    json_auto_t *players = players_in_words(json_object_get(average, "players"));
    tables_say(
        writer,
        "A policy here reacts to others with no delay, which no person can. For the second figure, "
        "every such policy plays at the average level. It is of %" PRId64 " runs, with %s.",
        member_whole(average, "runs"), json_string_value(players));
}

static void write_actors(TableWriter *writer, const json_t *actors)
{
    static const TableColumn columns[] = {
        {"actor", "actor", .type = CELL_TEXT},
        {"survives", "survival_rate.mean", .type = CELL_SHARE},
        {"hp left", "hp_left.mean", .type = CELL_SHARE},
        {"dealt", "damage_dealt", .type = CELL_MEAN},
        {"overkill", "overkill", .type = CELL_MEAN, .optional = true},
        {"self-harm", "self_harm", .type = CELL_MEAN, .optional = true},
        {"taken", "damage_taken", .type = CELL_MEAN},
        {"of that by shields", "absorbed", .type = CELL_MEAN, .optional = true},
        {"healed", "healing", .type = CELL_MEAN},
        {"overheal", "overheal", .type = CELL_MEAN, .optional = true},
        {"stunned", "stunned", .type = CELL_SHARE},
        {0},
    };
    json_t *rows = members_as_items(actors, "actor");
    FOR_EACH_ITEM (i, row, rows) {
        const json_t *control = json_object_get(row, "control_uptime");
        json_object_set_new(
            row, "stunned",
            json_real(member_number(control, "hitstun") + member_number(control, "stun")));
    }
    tables_add(writer, &(TableForm){"Actors", .columns = columns}, rows);
}

static void write_sources(TableWriter *writer, const json_t *actors)
{
    static const TableColumn columns[] = {
        {"actor", "actor", .grouped = true},
        {"source", "source", .type = CELL_TEXT},
        {"damage", "damage", .type = CELL_MEAN},
        {"overkill", "overkill", .type = CELL_MEAN, .optional = true},
        {"self-harm", "self_harm", .type = CELL_MEAN, .optional = true},
        {"healing", "healing", .type = CELL_MEAN, .optional = true},
        {"overheal", "overheal", .type = CELL_MEAN, .optional = true},
        {"casts", "casts", .type = CELL_MEAN},
        {"hits", "hits", .type = CELL_MEAN},
        {"whiffs", "whiffs", .type = CELL_MEAN},
        {"evaded", "evades", .type = CELL_MEAN, .optional = true},
        {"blocked", "blocks", .type = CELL_MEAN, .optional = true},
        {"missed", "miss_rate", .type = CELL_SHARE, .optional = true},
        {"of its kills", "kill_share", .type = CELL_SHARE, .optional = true},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_MEMBER (id, actor, actors)
        FOR_EACH_ITEM (i, source, json_object_get(actor, "sources")) {
            const char *own = member_text(source, "id");
            json_t *name =
                json_sprintf("%s%s", own ? own : "(triggers)",
                             strcmp(member_text(source, "kind"), "buff") == 0 ? " (buff)" : "");
            json_array_append_new(
                rows, members_with(source, json_pack("{ss so}", "actor", id, "source", name)));
        }
    tables_add(writer, &(TableForm){"Damage by source", .columns = columns}, rows);
}

static void write_notable_runs(TableWriter *writer, const json_t *batch)
{
    static const TableColumn columns[] = {
        {"run", "name", .type = CELL_TEXT},      {"length", "ticks", .type = CELL_SECONDS},
        {"winner", "winner", .type = CELL_TEXT}, {"spar run --seed", "seed", .type = CELL_NUMBER},
        {"", "replays", .type = CELL_REPLAYS},   {0},
    };
    json_t *rows = json_array();
    FOR_EACH_MEMBER (name, run, json_object_get(batch, "notable"))
        if (json_is_object(run))
            json_array_append_new(
                rows, members_with(run, json_pack("{ss s[{so sO sO}]}", "name", name, "replays",
                                                  "title", json_sprintf("the %s run", name),
                                                  "point", json_object_get(batch, "point"), "run",
                                                  json_object_get(run, "run"))));
    tables_add(writer, &(TableForm){"Runs to watch", .columns = columns}, rows);
}

static void tables(const json_t *batch, TableWriter *writer)
{
    batch_write_win_rates(writer, batch, NULL);
    const json_t *actors = json_object_get(batch, "actors"),
                 *ticks = json_object_get(batch, "ticks");
    if (json_object_size(actors) <= DETAILED_ACTORS_MAX) {
        write_actors(writer, actors);
        write_sources(writer, actors);
    }
    write_notable_runs(writer, batch);
    const int64_t runs = member_whole(batch, "runs");
    const double second = writer->tick_rate;
    tables_say(writer,
               "%" PRId64
               " run%s of %.2f s on average; nine in ten last %.2f to %.2f s. Digest %s.",
               runs, runs == 1 ? "" : "s", member_number(ticks, "mean") / second,
               member_number(ticks, "p5") / second, member_number(ticks, "p95") / second,
               member_text(batch, "digest"));
}

const StudyKind study_batch = {
    .name = "batch",
    .request = {.help = "Who wins, and why?", FIELDS(fields), .size = sizeof(StudyRequest)},
    .plan = plan,
    .schedule = schedule,
    .result = result,
    .tables = tables,
};
