#include "api/import/columns.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { TITLE_ROWS_MAX = 50, ALIASES_MAX = 10 };

/* A field's name, then its other usual headers as key_of writes them, the likeliest first. */
static const char *const NAMES[COLUMN_COUNT][ALIASES_MAX] = {
    [COLUMN_ID] = {"id", "skillid", "moveid"},
    [COLUMN_CHARACTER] = {"character", "charactername", "char", "chara", "fighter", "hero"},
    [COLUMN_MOVE] = {"move", "movename", "skill", "skillname", "motionname", "name", "attack",
                     "ability", "command", "input"},
    [COLUMN_DESCRIPTION] = {"description", "notes", "note"},
    [COLUMN_STARTUP] = {"startup", "windup"},
    [COLUMN_ACTIVE] = {"active"},
    [COLUMN_RECOVERY] = {"recovery", "endlag"},
    [COLUMN_TOTAL] = {"total", "frames", "framenumber", "framecount"},
    [COLUMN_DAMAGE] = {"damage", "dmg", "hitdamage", "basedamage"},
    [COLUMN_CHIP] = {"chip", "chipdamage", "chipdmg", "guarddamage", "blockdamage"},
    [COLUMN_HITSTUN] = {"hitstun"},
    [COLUMN_BLOCKSTUN] = {"blockstun", "guardstun", "shieldstun"},
    [COLUMN_HITSTOP] = {"hitstop", "hitlag", "hitfreeze"},
    [COLUMN_ON_HIT] = {"on_hit", "hitadvantage", "hitadv", "hitframe", "advantageonhit", "advonhit",
                       "onhitadv", "onhitadvantage"},
    [COLUMN_ON_BLOCK] = {"on_block", "blockadvantage", "blockadv", "blockframe", "advantageonblock",
                         "advonblock", "onblockadv", "onblockadvantage", "onguard"},
};

/* The headers that the user named: null for none, and "" to leave the field out. */
typedef struct Choices {
    const char *headers[COLUMN_COUNT];
} Choices;

const char *column_name(Column column)
{
    return NAMES[column][0];
}

static Key key_of(const char *text, size_t length)
{
    Key key = {{0}};
    size_t used = 0;
    for (size_t i = 0; i < length && used + 1 < KEY_BYTES; i++) {
        const unsigned char character = (unsigned char)text[i];
        if (character >= 0x80 || isalnum(character))
            key.text[used++] = (char)tolower(character);
    }
    return key;
}

static bool same_name(const char *a, const char *b)
{
    return strcmp(key_of(a, strlen(a)).text, key_of(b, strlen(b)).text) == 0;
}

/* "Start-up", "Startup (f)", "startup frames" and "attack.StartUp" all say startup. */
static bool key_says(const char *key, const char *name)
{
    static const char *const UNITS[] = {"", "f", "frame", "frames"};
    for (; *name; name++)
        if (*name != '_' && *key++ != *name)
            return false;
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++)
        if (strcmp(key, UNITS[i]) == 0)
            return true;
    return false;
}

/* How likely a header is for each field: lower is likelier, and -1 is not at all. */
typedef struct Ranks {
    int of[COLUMN_COUNT];
} Ranks;

static int usual_rank(const char *key, Column column)
{
    for (int rank = 0; rank < ALIASES_MAX && NAMES[column][rank]; rank++)
        if (key_says(key, NAMES[column][rank]))
            return rank;
    return -1;
}

static Ranks ranks_of(const char *header, const Choices *choices)
{
    static const char GROUP[] = "attack.";
    const bool grouped = strncmp(header, GROUP, strlen(GROUP)) == 0;
    const char *name = grouped ? header + strlen(GROUP) : header;
    const Key key = key_of(name, strlen(name));
    Ranks ranks;
    bool taken = false;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *chosen = choices->headers[column];
        const bool named = chosen && *chosen && *header && same_name(header, chosen);
        ranks.of[column] = named ? strcmp(header, chosen) != 0 : -1;
        taken |= named;
    }
    for (Column column = 0; !taken && column < COLUMN_COUNT; column++)
        if (!choices->headers[column])
            ranks.of[column] = usual_rank(key.text, column);
    return ranks;
}

static int count_fields(const Row *row, const Choices *choices)
{
    bool found[COLUMN_COUNT] = {false};
    int count = 0;
    for (int place = 0; place < (int)json_array_size(row->cells); place++) {
        const Ranks ranks = ranks_of(row_cell(row, place), choices);
        for (Column column = 0; column < COLUMN_COUNT; column++) {
            count += ranks.of[column] >= 0 && !found[column];
            found[column] |= ranks.of[column] >= 0;
        }
    }
    return count;
}

/* The header is the early row that names the most fields, under the separator that makes it so. */
static bool find_header(Table *table, const Source *source, const Choices *choices)
{
    int most = 0;
    bool titled = false;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        Sheet sheet = sheet_open(source->bytes, source->size, *separator);
        Row row = {0};
        for (int above = 0; above <= TITLE_ROWS_MAX && sheet_next(&sheet, &row); above++) {
            const int count = row.fault ? 0 : count_fields(&row, choices);
            if (count <= most)
                continue;
            most = count;
            titled = above > 0;
            row_free(&table->header);
            table->header = row;
            table->sheet = sheet;
            row = (Row){0};
        }
        row_free(&row);
    }
    if (most == 0)
        source_fail(source, IMPORT_BAD_CONTENT, 0,
                    "no row looks like a header, such as move,startup,active,recovery,damage; name "
                    "other headers with the option column FIELD=HEADER");
    else if (titled)
        source_warn(source, table->header.line, "this is the header; the lines above are not read");
    return most > 0;
}

static int count_filled(const Table *table, int place)
{
    Sheet sheet = table->sheet;
    Row row = {0};
    int count = 0;
    while (sheet_next(&sheet, &row))
        count += *row_cell(&row, place) != '\0';
    row_free(&row);
    return count;
}

/* A table may well have a Name and a Command: the one that more rows fill names the moves. Two
 * columns for one number are ambiguous. */
static void place_column(Table *table, Column column, const Source *source, const Choices *choices)
{
    const Row *header = &table->header;
    const char *chosen = choices->headers[column];
    const bool may_choose = chosen || column <= COLUMN_DESCRIPTION;
    int *best = &table->places[column], best_rank = 0;
    bool weighed[ALIASES_MAX] = {false};
    *best = -1;
    for (int place = 0; place < (int)json_array_size(header->cells); place++) {
        const int rank = ranks_of(row_cell(header, place), choices).of[column];
        if (rank < 0 || (weighed[rank] && rank != best_rank))
            continue;
        weighed[rank] = true;
        if (*best >= 0 && (!may_choose || rank == best_rank)) {
            source_fail(source, IMPORT_BAD_CONTENT, header->line,
                        "columns %d (\"%s\") and %d (\"%s\") could both be %s; rename one, or "
                        "choose with the option column %s=HEADER",
                        *best + 1, row_cell(header, *best), place + 1, row_cell(header, place),
                        column_name(column), column_name(column));
            return;
        }
        const int fuller =
            *best < 0 || chosen ? 0 : count_filled(table, place) - count_filled(table, *best);
        if (*best < 0 || fuller > 0 || (fuller == 0 && rank < best_rank))
            *best = place, best_rank = rank;
    }
    if (*best < 0 && chosen && *chosen)
        source_fail(source, IMPORT_BAD_CONTENT, header->line,
                    "no column is headed \"%s\", which was named for %s", chosen,
                    column_name(column));
}

static void refuse_choice(const Source *source, const char *choice)
{
    char fields[256] = "";
    for (Column column = 0; column < COLUMN_COUNT; column++)
        snprintf(fields + strlen(fields), sizeof fields - strlen(fields), "%s%s",
                 column ? ", " : "", column_name(column));
    source_fail(source, IMPORT_BAD_OPTION, 0,
                "column is FIELD=HEADER, not \"%s\", and FIELD is one of %s", choice, fields);
}

static Choices read_choices(const Source *source)
{
    Choices choices = {{0}};
    for (int i = 0; i < source->options->column_count; i++) {
        const char *choice = source->options->columns[i], *equals = strchr(choice, '=');
        const Key field = key_of(choice, equals ? (size_t)(equals - choice) : 0);
        Column column = 0;
        while (column < COLUMN_COUNT && !same_name(field.text, column_name(column)))
            column++;
        if (!equals || column == COLUMN_COUNT)
            refuse_choice(source, choice);
        else if (choices.headers[column])
            source_fail(source, IMPORT_BAD_OPTION, 0, "the column for %s is named twice",
                        column_name(column));
        else
            choices.headers[column] = equals + 1;
    }
    return choices;
}

static void require_either(const Table *table, Column a, Column b, const Source *source)
{
    if (table->places[a] < 0 && table->places[b] < 0)
        source_fail(source, IMPORT_BAD_CONTENT, table->header.line,
                    "the header has no column for %s or %s; name one with the option column "
                    "%s=HEADER",
                    column_name(a), column_name(b), column_name(a));
}

bool table_open(Table *table, const Source *source)
{
    const Choices choices = read_choices(source);
    if (source->result->status != IMPORT_DONE)
        return false;
    if (!find_header(table, source, &choices))
        return false;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        place_column(table, column, source, &choices);
        const char *name = row_cell(&table->header, table->places[column]);
        table->names[column] = key_of(name, strlen(name));
    }
    require_either(table, COLUMN_MOVE, COLUMN_ID, source);
    require_either(table, COLUMN_RECOVERY, COLUMN_TOTAL, source);
    require_either(table, COLUMN_STARTUP, COLUMN_TOTAL, source);
    return source->result->status == IMPORT_DONE;
}

static bool has_name(const Row *row, const Key *name)
{
    for (int place = 0; place < (int)json_array_size(row->cells); place++) {
        const char *cell = row_cell(row, place);
        if (strcmp(key_of(cell, strlen(cell)).text, name->text) == 0)
            return true;
    }
    return false;
}

RowKind table_row_kind(const Table *table, const Row *row)
{
    if (json_equal(row->cells, table->header.cells))
        return ROW_SAME_HEADER;
    for (Column column = COLUMN_RECOVERY; column <= COLUMN_TOTAL; column++)
        if (strpbrk(row_cell(row, table->places[column]), "0123456789"))
            return ROW_MOVE;
    int repeated = 0;
    bool same = true;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = row_cell(row, table->places[column]);
        const Key *name = &table->names[column];
        const bool there = *name->text && has_name(row, name);
        repeated += there;
        same &= *cell ? strcmp(key_of(cell, strlen(cell)).text, name->text) == 0 : !there;
    }
    return repeated < 2 ? ROW_MOVE : same ? ROW_SAME_HEADER : ROW_OTHER_HEADER;
}
