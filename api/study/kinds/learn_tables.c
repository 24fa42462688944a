#include "api/document/members.h"
#include "api/study/kinds/batch.h"
#include "api/study/kinds/learn.h"

#include <string.h>

static json_t *milliseconds(const json_t *learner, const char *key, const TableWriter *writer)
{
    return json_sprintf("%.0f ms", 1000 * member_number(learner, key) / writer->tick_rate);
}

static void write_learners(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"bot", "bot", .type = CELL_TEXT},
        {"plays", "plays", .type = CELL_TEXT},
        {"level", "level", .type = CELL_TEXT, .optional = true},
        {"reacts after", "reacts", .type = CELL_NUMBER},
        {"thinks every", "thinks", .type = CELL_NUMBER},
        {"may also", "may", .type = CELL_TEXT},
        {"goes on from", "continues", .type = CELL_TEXT, .optional = true},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, learner, json_object_get(result, "learners")) {
        const json_t *actors = json_object_get(learner, "actors");
        json_array_append_new(
            rows,
            members_with(learner,
                         json_pack("{so so so so}", "plays",
                                   json_array_size(actors) > 3
                                       ? json_sprintf("%zu actors", json_array_size(actors))
                                       : items_join(actors, ", "),
                                   "reacts", milliseconds(learner, "reaction_time", writer),
                                   "thinks", milliseconds(learner, "think_every", writer), "may",
                                   items_join(json_object_get(learner, "controls"), ", "))));
    }
    tables_add(writer, &(TableForm){"Who learns", .columns = columns}, rows);
}

/* A row for each stage and yardstick, with the mean of the sets. */
static void write_curve(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"stage", "stage", .type = CELL_NUMBER, .key = true},
        {"", "win_rate", .type = CELL_SHARE, .across = "yardstick"},
        {0},
    };
    json_auto_t *sums = json_object();
    FOR_EACH_ITEM (i, entry, member_at(result, "training.curve")) {
        json_auto_t *yardstick = json_sprintf(
            "%s against %s", member_text(entry, "team"),
            strcmp(member_text(entry, "against"), "pack") == 0 ? "the pack's players" : "stage 1");
        json_auto_t *key =
            json_sprintf("%d %s", (int)member_whole(entry, "stage"), json_string_value(yardstick));
        json_t *row = member_object(sums, json_string_value(key));
        const double sets = member_number(row, "sets") + 1, mean = member_number(row, "win_rate");
        json_object_update_new(row,
                               json_pack("{sO sO sf sf}", "stage", json_object_get(entry, "stage"),
                                         "yardstick", yardstick, "sets", sets, "win_rate",
                                         mean + (member_number(entry, "win_rate") - mean) / sets));
    }
    tables_add(writer, &(TableForm){"Training", .columns = columns}, members_as_items(sums, "key"));
}

static void write_skills(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"team", "team", .grouped = true},
        {"skill", "skill", .type = CELL_TEXT},
        {"casts", "casts", .type = CELL_MEAN},
        {"of the damage", "damage_share", .type = CELL_SHARE},
        {"worth in wins", "worth", .type = CELL_SHIFT},
        {"in hp", "worth_in_hp", .type = CELL_SHIFT},
        {0},
    };
    tables_add(writer, &(TableForm){"What each skill is worth", .columns = columns},
               json_deep_copy(json_object_get(result, "skills")));
}

static void write_handicaps(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"team", "team", .type = CELL_TEXT},
        {"the fight is even with its hp", "factor", .type = CELL_NUMBER},
        {"its counter wins", "counter", .type = CELL_RATE},
        {0},
    };
    json_t *rows = json_array();
    FOR_EACH_MEMBER (team, handicap, json_object_get(result, "handicap"))
        json_array_append_new(
            rows,
            json_pack("{ss so sO?}", "team", team, "factor",
                      json_sprintf("× %.2f (%.2f to %.2f)", member_number(handicap, "mean"),
                                   member_number(handicap, "low"), member_number(handicap, "high")),
                      "counter",
                      json_object_get(json_object_get(json_object_get(result, "counters"), team),
                                      "win_rate")));
    tables_add(writer, &(TableForm){"Handicaps and counters", .columns = columns}, rows);
}

static void write_findings(const json_t *result, TableWriter *writer)
{
    static const TableColumn columns[] = {
        {"finding", "text", .type = CELL_TEXT}, {"", "replays", .type = CELL_REPLAYS}, {0}};
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, finding, json_object_get(result, "findings")) {
        json_t *replay = members_with(json_object_get(finding, "watch"),
                                      json_pack("{sO}", "title", json_object_get(finding, "text")));
        json_array_append_new(rows, json_pack("{sO s[o]}", "text", json_object_get(finding, "text"),
                                              "replays", replay));
        if (writer->format != TABLES_JSON)
            tables_say(writer, "- %s (Run %.0f:%.0f, with the seed %.0f.)",
                       member_text(finding, "text"), member_number(replay, "point"),
                       member_number(replay, "run"), member_number(replay, "seed"));
    }
    if (writer->format == TABLES_JSON)
        tables_add(writer, &(TableForm){"Findings", .columns = columns}, rows);
    else
        json_decref(rows);
}

static void write_trend(const json_t *result, TableWriter *writer)
{
    const json_t *trend = json_object_get(result, "trend");
    void *first = json_object_iter(json_object_get(trend, "halfway"));
    if (!first)
        return;
    const char *team = json_object_iter_key(first);
    tables_say(
        writer,
        "%s: %s won %.0f%% halfway through training, and %.0f%% at its end. The finished "
        "bots win %.0f points more than those of halfway would in their place.",
        json_is_true(json_object_get(trend, "moving")) ? "The answer is still moving"
                                                       : "The answer has held",
        team, 100 * member_number(json_object_iter_value(first), "mean"),
        100 * member_number(json_object_get(json_object_get(result, "win_rate"), team), "mean"),
        round(100 * member_number(trend, "gain")) + 0.0);
    FOR_EACH_ITEM (i, learner, json_object_get(result, "learners"))
        if (member_text(learner, "continues")) {
            tables_say(writer, "All sets went on from the same earlier bots, so they differ less "
                               "than new ones would.");
            return;
        }
}

void learn_tables(const json_t *result, TableWriter *writer)
{
    write_learners(result, writer);
    write_curve(result, writer);
    if (!json_object_get(result, "win_rate"))
        return;
    write_skills(result, writer);
    batch_write_win_rates(writer, result, NULL);
    write_handicaps(result, writer);
    if (json_is_object(json_object_get(result, "verdict")))
        tables_say(writer, "%s", member_text(json_object_get(result, "verdict"), "text"));
    write_trend(result, writer);
    write_findings(result, writer);
}
