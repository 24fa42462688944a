#include "api/import/conventions.h"

#include "api/import/receipt.h"

#include <string.h>

/* Fewer rows that are one frame out are more likely mistakes than a way of counting. */
enum { STUN_VOTES_MIN = 3 };

/* The rows that could show a convention, and those that show each of the two. */
typedef struct Votes {
    int cast, shown[2];
    int lines[2]; /* The first that shows each. */
} Votes;

typedef struct Survey {
    const Table *table;
    Votes first_active, uncounted_stun[COLUMN_COUNT];
    int plain_startups; /* Rows whose meaning hangs on the startup convention. */
    int short_rows;
    int string_line;
    const Row *decimal_row;
    Numerals numerals;
} Survey;

/* A `choice` other than 0 and 1 is a row that fits neither convention. */
static void vote(Votes *votes, int32_t choice, const Row *row)
{
    votes->cast++;
    if ((choice == 0 || choice == 1) && votes->shown[choice]++ == 0)
        votes->lines[choice] = row->line;
}

static int winner(const Votes *votes)
{
    return 2 * votes->shown[0] > votes->cast ? 0 : 2 * votes->shown[1] > votes->cast ? 1 : NONE;
}

static bool is_whole(const char *rest)
{
    return rest && !*rest;
}

static int32_t plain_frames(const Survey *survey, const Row *row, Column column)
{
    const Notation cell = table_frames_cell(survey->table, row, column);
    int32_t frames;
    bool total;
    return is_whole(notation_frames(cell.text, &frames, &total)) && !total ? frames : NONE;
}

/* Gives the row's runs of active frames, which are none where they are not plain. */
static Runs survey_startup(Survey *survey, const Row *row)
{
    const Notation startup_cell = table_frames_cell(survey->table, row, COLUMN_STARTUP);
    const Notation active_cell = table_frames_cell(survey->table, row, COLUMN_ACTIVE);
    Startup startup;
    Runs runs;
    int32_t first;
    if (!notation_startup(startup_cell.text, &startup))
        return (Runs){0};
    const bool counted = is_whole(notation_runs(active_cell.text, &runs));
    if (startup.impact) {
        vote(&survey->first_active, 1, row);
        if (startup.runs.count > 1 && !survey->string_line)
            survey->string_line = row->line;
        return counted ? runs : startup.runs;
    }
    if (!counted && is_whole(notation_spans(active_cell.text, &first, &runs))) {
        vote(&survey->first_active, startup.first + 1 - first, row);
        return runs;
    }
    if (!counted)
        runs.count = 0;
    survey->plain_startups += !counted || runs.count > 0;
    const int32_t recovery = plain_frames(survey, row, COLUMN_RECOVERY);
    const int32_t total = plain_frames(survey, row, COLUMN_TOTAL);
    if (runs.count > 0 && recovery != NONE && total != NONE)
        vote(&survey->first_active, startup.first + runs_span(&runs) + recovery - total, row);
    return runs;
}

static void survey_stun(Survey *survey, const Row *row, int32_t active, Column stun_column,
                        Column advantage_column)
{
    const int32_t stun = plain_frames(survey, row, stun_column);
    const int32_t recovery = plain_frames(survey, row, COLUMN_RECOVERY);
    const Notation cell = table_frames_cell(survey->table, row, advantage_column);
    int32_t advantage;
    if (stun != NONE && recovery != NONE && notation_advantage(cell.text, &advantage))
        vote(&survey->uncounted_stun[stun_column], advantage + active + recovery - stun, row);
}

static void survey_row(Survey *survey, const Row *row)
{
    const Runs runs = survey_startup(survey, row);
    if (runs.count == 1) {
        survey_stun(survey, row, runs_span(&runs), COLUMN_HITSTUN, COLUMN_ON_HIT);
        survey_stun(survey, row, runs_span(&runs), COLUMN_BLOCKSTUN, COLUMN_ON_BLOCK);
    }
    for (Column column = COLUMN_DAMAGE; column <= COLUMN_CHIP; column++) {
        const Notation cell = notation_of(table_field(survey->table, row, column));
        numerals_observe(&survey->numerals, &cell, runs.count);
    }
    if (survey->numerals.decimal_comma && !survey->decimal_row)
        survey->decimal_row = row;
    survey->short_rows += !row->unended && row->width < row_length(&survey->table->grid.header);
}

/* The convention under which the library's skills last came from this table, or NONE. */
static int earlier_convention(const Table *table, const Source *source)
{
    int found = NONE;
    for (int i = 0; found == NONE && i < table->grid.count; i++) {
        json_t *stored = source_find_skill(source, table_id(table, i));
        const Receipt receipt = receipt_of(stored);
        found = receipt.exists ? receipt.first_active : NONE;
        json_decref(stored);
    }
    return found;
}

static bool settle_startup(const Survey *survey, const Source *source)
{
    if (source->options->startup)
        return strcmp(source->options->startup, startup_rule_name(true)) == 0;
    const Table *table = survey->table;
    const Votes *votes = &survey->first_active;
    const int shown = winner(votes);
    if (shown != NONE && 2 * votes->shown[shown] >= survey->plain_startups)
        return shown;
    const int earlier = shown == NONE ? earlier_convention(table, source) : NONE;
    const bool first_active =
        shown != NONE ? shown
        : earlier != NONE
            ? earlier
            : header_names_impact(table_field(table, &table->grid.header, COLUMN_STARTUP));
    json_t *ground = shown != NONE     ? json_sprintf(", as on line %d", votes->lines[shown])
                     : earlier != NONE ? json_string(", as in the last import")
                                       : json_string("");
    if (survey->plain_startups > 0)
        source_warn(source, table->grid.header.line,
                    "startup is assumed to %s the first active frame%s, so a startup of 4 hits on "
                    "frame %d; if it hits on frame %d%s, set the option startup to %s",
                    first_active ? "count" : "end before", json_string_value(ground),
                    5 - first_active, 4 + first_active,
                    first_active ? "" : ", as in most published tables",
                    startup_rule_name(!first_active));
    json_decref(ground);
    return first_active;
}

static int32_t settle_stun(const Survey *survey, Column column, const Source *source)
{
    const Votes *votes = &survey->uncounted_stun[column];
    if (winner(votes) != 1 || votes->shown[1] < STUN_VOTES_MIN)
        return 0;
    source_warn(
        source, survey->table->grid.header.line,
        "in %d of %d rows, the advantage shows that %s does not count the frame of the hit; "
        "Spar does, so each %s is one frame more than in the table",
        votes->shown[1], votes->cast, column_name(column), column_name(column));
    return 1;
}

Conventions conventions_of(const Table *table, const Source *source)
{
    const Grid *grid = &table->grid;
    Survey survey = {.table = table, .numerals.comma_separated = grid->separator == ','};
    for (int i = 0; i < grid->count; i++)
        if (!grid->rows[i].fault)
            survey_row(&survey, &grid->rows[i]);

    Conventions conventions = {.first_active = settle_startup(&survey, source),
                               .numerals = survey.numerals,
                               .ragged = survey.short_rows > 1};
    for (Column column = COLUMN_HITSTUN; column <= COLUMN_BLOCKSTUN; column++)
        conventions.uncounted_stun[column] = settle_stun(&survey, column, source);
    if (survey.decimal_row && numerals_use_decimal_comma(&survey.numerals))
        source_warn(source, survey.decimal_row->line,
                    "from here on, a comma in damage or chip is taken as the decimal mark; write "
                    "two hits as 12*5");
    if (survey.string_line)
        source_warn(
            source, survey.string_line,
            "from here on, a string such as \"i10, i16\" is one skill, in which each hit is "
            "assumed to count from the last active frame of the one before");
    return conventions;
}
