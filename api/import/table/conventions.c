#include "api/import/table/conventions.h"

#include "api/import/table/provenance.h"

#include <string.h>

/* If fewer rows than this are one frame out, they are more likely mistakes than a convention. */
enum { STUN_VOTES_MIN = 3 };

/* Counts the rows that could show a convention, and the rows that show each of two choices. */
typedef struct Votes {
    int cast, shown[2];
    int lines[2]; /* The first line that shows each choice. */
} Votes;

typedef struct Evidence {
    const MoveTable *table;
    Votes first_active, uncounted_stun[COLUMN_COUNT];
    int plain_startups; /* Rows whose meaning depends on the startup convention. */
    int short_rows;
    int string_line;
    const SheetRow *decimal_row;
    NumberStyle numerals;
} Evidence;

/* A `choice` other than 0 or 1 means that the row fits neither convention. */
static void vote(Votes *votes, int32_t choice, const SheetRow *row)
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

static int32_t plain_frames(const Evidence *evidence, const SheetRow *row, MoveColumn column)
{
    const CellText cell = table_frames_cell(evidence->table, row, column);
    int32_t frames;
    bool total;
    return is_whole(notation_frames(cell.text, &frames, &total)) && !total ? frames : NONE;
}

/* Returns the row's runs of active frames, or none if they cannot be read with certainty. */
static FrameRuns observe_startup(Evidence *evidence, const SheetRow *row)
{
    const CellText startup_cell = table_frames_cell(evidence->table, row, COLUMN_STARTUP);
    const CellText active_cell = table_frames_cell(evidence->table, row, COLUMN_ACTIVE);
    StartupCell startup;
    FrameRuns runs;
    int32_t first;
    if (!notation_startup(startup_cell.text, &startup))
        return (FrameRuns){0};
    const bool counted = is_whole(notation_runs(active_cell.text, &runs));
    if (startup.impact) {
        vote(&evidence->first_active, 1, row);
        if (startup.runs.count > 1 && !evidence->string_line)
            evidence->string_line = row->line;
        return counted ? runs : startup.runs;
    }
    if (!counted && is_whole(notation_spans(active_cell.text, &first, &runs))) {
        vote(&evidence->first_active, startup.first + 1 - first, row);
        return runs;
    }
    if (!counted)
        runs.count = 0;
    evidence->plain_startups += !counted || runs.count > 0;
    const int32_t recovery = plain_frames(evidence, row, COLUMN_RECOVERY);
    const int32_t total = plain_frames(evidence, row, COLUMN_TOTAL);
    if (runs.count > 0 && recovery != NONE && total != NONE)
        vote(&evidence->first_active, startup.first + runs_span(&runs) + recovery - total, row);
    return runs;
}

static void observe_stun(Evidence *evidence, const SheetRow *row, int32_t active,
                         MoveColumn stun_column, MoveColumn advantage_column)
{
    const int32_t stun = plain_frames(evidence, row, stun_column);
    const int32_t recovery = plain_frames(evidence, row, COLUMN_RECOVERY);
    const CellText cell = table_frames_cell(evidence->table, row, advantage_column);
    int32_t advantage;
    if (stun != NONE && recovery != NONE && notation_advantage(cell.text, &advantage))
        vote(&evidence->uncounted_stun[stun_column], advantage + active + recovery - stun, row);
}

static void observe_row(Evidence *evidence, const SheetRow *row)
{
    const FrameRuns runs = observe_startup(evidence, row);
    if (runs.count == 1) {
        observe_stun(evidence, row, runs_span(&runs), COLUMN_HITSTUN, COLUMN_ON_HIT);
        observe_stun(evidence, row, runs_span(&runs), COLUMN_BLOCKSTUN, COLUMN_ON_BLOCK);
    }
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_CHIP; column++) {
        const CellText cell = cell_text(table_field(evidence->table, row, column));
        numerals_observe(&evidence->numerals, &cell, runs.count);
    }
    if (evidence->numerals.decimal_comma && !evidence->decimal_row)
        evidence->decimal_row = row;
    evidence->short_rows += !row->unended && row->width < row_length(&evidence->table->grid.header);
}

/* Returns the convention under which the library's skills last came from this table, or NONE. */
static int earlier_convention(const MoveTable *table)
{
    int found = NONE;
    for (int i = 0; found == NONE && i < table->grid.count; i++) {
        json_auto_t *stored = table_stored_skill(table, table_id(table, i));
        const Provenance provenance = provenance_of(stored);
        found = provenance.exists ? provenance.first_active : NONE;
    }
    return found;
}

static bool settle_startup(const Evidence *evidence)
{
    const MoveTable *table = evidence->table;
    const ImportSource *source = table->source;
    if (source->options->startup)
        return strcmp(source->options->startup, startup_rule_name(true)) == 0;
    const Votes *votes = &evidence->first_active;
    const int shown = winner(votes);
    if (shown != NONE && 2 * votes->shown[shown] >= evidence->plain_startups)
        return shown;
    const int earlier = shown == NONE ? earlier_convention(table) : NONE;
    const bool first_active =
        shown != NONE ? shown
        : earlier != NONE
            ? earlier
            : header_names_impact(table_field(table, &table->grid.header, COLUMN_STARTUP));
    json_auto_t *reason = shown != NONE     ? json_sprintf(", as on line %d", votes->lines[shown])
                          : earlier != NONE ? json_string(", as in the last import")
                                            : json_string("");
    if (evidence->plain_startups > 0)
        import_warn(source, table->grid.header.line,
                    "startup is assumed to %s the first active frame%s, so a startup of 4 hits on "
                    "frame %d; if it hits on frame %d%s, set the option startup to %s",
                    first_active ? "count" : "end before", json_string_value(reason),
                    5 - first_active, 4 + first_active,
                    first_active ? "" : ", as in most published tables",
                    startup_rule_name(!first_active));
    return first_active;
}

static int32_t settle_stun(const Evidence *evidence, MoveColumn column)
{
    const Votes *votes = &evidence->uncounted_stun[column];
    if (winner(votes) != 1 || votes->shown[1] < STUN_VOTES_MIN)
        return 0;
    import_warn(
        evidence->table->source, evidence->table->grid.header.line,
        "in %d of %d rows, the advantage shows that %s does not count the frame of the hit; "
        "Spar does, so each %s is one frame more than in the table",
        votes->shown[1], votes->cast, column_name(column), column_name(column));
    return 1;
}

Conventions conventions_of(const MoveTable *table)
{
    const TableGrid *grid = &table->grid;
    Evidence evidence = {.table = table, .numerals.comma_separated = grid->separator == ','};
    for (int i = 0; i < grid->count; i++)
        if (!grid->rows[i].fault)
            observe_row(&evidence, &grid->rows[i]);

    Conventions conventions = {.first_active = settle_startup(&evidence),
                               .numerals = evidence.numerals,
                               .ragged = evidence.short_rows > 1};
    for (MoveColumn column = COLUMN_HITSTUN; column <= COLUMN_BLOCKSTUN; column++)
        conventions.uncounted_stun[column] = settle_stun(&evidence, column);
    if (evidence.decimal_row && numerals_use_decimal_comma(&evidence.numerals))
        import_warn(table->source, evidence.decimal_row->line,
                    "from here on, a comma in damage or chip is taken as the decimal mark; write "
                    "two hits as 12*5");
    if (evidence.string_line)
        import_warn(
            table->source, evidence.string_line,
            "from here on, a string such as \"i10, i16\" is one skill, in which each hit is "
            "assumed to count from the last active frame of the one before");
    return conventions;
}
