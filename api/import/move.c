#include "api/import/move.h"

#include "api/import/notation.h"

#include <stdarg.h>

enum { DEFAULT_FPS = 60 };

/* A row on its way to a skill. */
typedef struct Draft {
    const Source *source;
    const Table *table;
    const Row *row;
    Notation notations[COLUMN_COUNT];
    int32_t startup, active, recovery, total;
    Runs hits;
    Figures figures[COLUMN_COUNT]; /* From damage to hitstop; a blank cell has none. */
    json_t *cause;                 /* Why it is left out. */
    json_t *remarks;               /* What the user should know if it is not. */
} Draft;

static const char *cell(const Draft *draft, Column column)
{
    return row_cell(draft->row, draft->table->places[column]);
}

static const char *plain(const Draft *draft, Column column)
{
    return draft->notations[column].text;
}

static bool given(const Draft *draft, Column column)
{
    return !notation_is_blank(plain(draft, column));
}

__attribute__((format(printf, 2, 3))) static bool refuse(Draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draft->cause = json_vsprintf(format, arguments);
    va_end(arguments);
    return false;
}

static bool refuse_cell(Draft *draft, Column column, const char *why)
{
    return refuse(draft, "%s \"%s\" %s", column_name(column), cell(draft, column), why);
}

__attribute__((format(printf, 2, 3))) static void remark(Draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(draft->remarks, json_vsprintf(format, arguments));
    va_end(arguments);
}

/* NONE for a blank cell. */
static bool read_frames(Draft *draft, Column column, int32_t *frames)
{
    *frames = NONE;
    return !given(draft, column) || notation_frames(plain(draft, column), frames) ||
           refuse_cell(draft, column, "is not a whole number of frames");
}

static void set_active(Draft *draft, int32_t frames)
{
    draft->active = frames;
    draft->hits = (Runs){.lengths = {frames}, .count = frames > 0};
}

static bool read_active(Draft *draft, const Startup *startup)
{
    const bool ranged = startup->last > startup->first;
    Runs *hits = &draft->hits;
    if (given(draft, COLUMN_ACTIVE)) {
        if (!notation_runs(plain(draft, COLUMN_ACTIVE), hits))
            return refuse_cell(draft, COLUMN_ACTIVE, "is not frames such as 3, 3(2)3 or 2*8");
        const int last = hits->count - 1;
        draft->active = last < 0 ? 0 : hits->offsets[last] + hits->lengths[last];
        return !ranged || startup->impact ||
               refuse_cell(draft, COLUMN_STARTUP, "is a range, and a skill has one startup");
    }
    if (startup->impact || (ranged && draft->source->first_active)) {
        set_active(draft, startup->last - startup->first + 1);
        return true;
    }
    if (ranged)
        return refuse_cell(draft, COLUMN_STARTUP,
                           "is a range; if these are the active frames, startup is first-active");
    if (draft->total == NONE || draft->recovery == NONE)
        return refuse(draft, "it has a startup but no active frames");
    const int32_t rest =
        draft->total - draft->recovery - startup->first + draft->source->first_active;
    if (rest < 0)
        return refuse(draft, "startup and recovery are longer than the total of %d", draft->total);
    set_active(draft, rest);
    return true;
}

/* Settles recovery and the total, either of which gives the other. */
static bool read_ending(Draft *draft)
{
    const int32_t spent = draft->startup + draft->active;
    if (draft->recovery == NONE && draft->total == NONE)
        return refuse(draft, "it has no recovery and no total");
    if (draft->recovery == NONE && draft->total < spent)
        return refuse(draft, "%d startup and %d active frames are longer than the total of %d",
                      draft->startup, draft->active, draft->total);
    if (draft->recovery == NONE)
        draft->recovery = draft->total - spent;
    const int32_t sum = spent + draft->recovery;
    if (draft->total != NONE && draft->total != sum) {
        const bool other_count = sum - draft->total == (draft->source->first_active ? -1 : 1);
        remark(draft, "its frames add up to %d, not to the total of %d%s", sum, draft->total,
               other_count ? "; check the startup option" : "");
    }
    draft->total = sum;
    return (sum >= 1 && sum <= SKILL_FRAMES_MAX) ||
           refuse(draft, "it lasts %d frames, and a skill has 1 to %d", sum, SKILL_FRAMES_MAX);
}

static bool read_timing(Draft *draft)
{
    if (!read_frames(draft, COLUMN_RECOVERY, &draft->recovery) ||
        !read_frames(draft, COLUMN_TOTAL, &draft->total))
        return false;
    if (!given(draft, COLUMN_STARTUP)) {
        if (draft->total == NONE || given(draft, COLUMN_ACTIVE))
            return refuse(draft, "it has no startup");
        return read_ending(draft);
    }
    Startup startup;
    if (!notation_startup(plain(draft, COLUMN_STARTUP), &startup))
        return refuse_cell(draft, COLUMN_STARTUP, "is not one startup, such as 5 or i15~16");
    if (!read_active(draft, &startup))
        return false;
    const bool counts_active = (startup.impact || draft->source->first_active) && draft->active > 0;
    draft->startup = startup.first - counts_active;
    if (draft->startup < 0)
        return refuse_cell(draft, COLUMN_STARTUP, "cannot be the first active frame: that is 1");
    return read_ending(draft);
}

static bool read_figures(Draft *draft, Column column)
{
    Figures *figures = &draft->figures[column];
    if (!given(draft, column))
        return true;
    /* Where cells are parted by semicolons, a comma is often the decimal mark. */
    const bool thousands = draft->table->sheet.separator == ',';
    if (!thousands && notation_may_be_thousands(plain(draft, column)))
        return refuse_cell(draft, column,
                           "has a point that may mark thousands or decimals; write it without "
                           "thousands marks, or add a 0 to the decimals");
    const bool doubtful = notation_may_be_decimal(plain(draft, column));
    if (!notation_figures(plain(draft, column), draft->hits.count, thousands, figures))
        return refuse_cell(draft, column,
                           doubtful ? "has a comma that may mark decimals, thousands or two hits; "
                                      "write 12.5, 1200 or 12*5"
                                    : "is not a number such as 12.5, or hits such as 40*40");
    if (doubtful && figures->count == 2)
        remark(draft, "%s \"%s\" is taken as two hits; a decimal takes a point",
               column_name(column), cell(draft, column));
    for (int i = 0; column >= COLUMN_HITSTUN && i < figures->count; i++)
        if (figures->values[i] != floor(figures->values[i]) ||
            figures->values[i] > SKILL_FRAMES_MAX)
            return refuse_cell(draft, column, "is not a whole number of frames");
    return true;
}

/* Several figures over one run of active frames share it. */
static bool spread_hits(Draft *draft, Column column)
{
    const int count = draft->figures[column].count;
    if (count > draft->active)
        return refuse_cell(draft, column, "has more hits than there are active frames");
    draft->hits.count = count;
    for (int i = 0; i < count; i++) {
        draft->hits.offsets[i] = i * draft->active / count;
        draft->hits.lengths[i] = (i + 1) * draft->active / count - draft->hits.offsets[i];
    }
    remark(draft, "the table does not time its %d hits, so they share the %d active frames evenly",
           count, draft->active);
    return true;
}

/* Leaves each column that is given with a figure for every hit. */
static bool fit_figures(Draft *draft, Column column)
{
    Figures *figures = &draft->figures[column];
    const int hits = draft->hits.count;
    if (figures->count == 0 || figures->count == hits)
        return true;
    if (figures->count > 1)
        return refuse(draft, "%s \"%s\" has %d hits where the move has %d", column_name(column),
                      cell(draft, column), figures->count, hits);
    const double one = figures->values[0];
    const bool shared = column == COLUMN_DAMAGE || (figures->total && column == COLUMN_CHIP);
    if (shared && !figures->total)
        remark(draft, "its damage is taken as the total of its %d hits, in equal parts", hits);
    figures->count = hits;
    for (int i = 0; i < hits; i++) {
        if (shared)
            figures->values[i] =
                amount_value(amount_of(one * (i + 1) / hits) - amount_of(one * i / hits));
        else if (figures->total && column != COLUMN_HITSTOP)
            figures->values[i] = one - draft->hits.offsets[i];
        else if (figures->total)
            return refuse_cell(draft, column, "does not say how much each hit has");
        else
            figures->values[i] = one;
        if (figures->values[i] < 0)
            return refuse_cell(draft, column, "is over before the last hit");
    }
    return true;
}

/* The frames that the attacker has left, counting that of the hit. */
static int32_t frames_after(const Draft *draft, int hit)
{
    return draft->active + draft->recovery - draft->hits.offsets[hit];
}

/* Derives stun from advantage, or checks one against the other. */
static bool read_advantage(Draft *draft, Column column, Column stun_column)
{
    Figures *stun = &draft->figures[stun_column];
    const char *text = cell(draft, column), *stun_name = column_name(stun_column);
    const int last = draft->hits.count - 1;
    int32_t advantage;
    const bool readable = notation_advantage(plain(draft, column), &advantage);
    if (stun->count > 0) {
        const int32_t result = (int32_t)stun->values[last] - frames_after(draft, last);
        if (readable && result != advantage)
            remark(draft, "its %s gives %+d, where %s says %+d; the %s is used", stun_name, result,
                   column_name(column), advantage, stun_name);
        return true;
    }
    if (!given(draft, column))
        return true;
    if (notation_is_knockdown(plain(draft, column))) {
        remark(draft, "%s \"%s\" gives no frames, so it has no %s", column_name(column), text,
               stun_name);
        return true;
    }
    if (!readable)
        return refuse_cell(draft, column, "is not an advantage such as +3 or -2");
    if (advantage + frames_after(draft, last) < 0)
        return refuse_cell(draft, column, "is further behind than the move has frames left");
    /* Every hit's stun ends on the same frame, so the victim is held between them. */
    stun->count = draft->hits.count;
    for (int i = 0; i <= last; i++)
        stun->values[i] = advantage + frames_after(draft, i);
    return true;
}

/* A row that is blank in all of the table's columns about hits is a parry, a dash or a stance. */
static bool is_attack(const Draft *draft)
{
    bool has_columns = false;
    for (Column column = COLUMN_DAMAGE; column < COLUMN_COUNT; column++) {
        if (given(draft, column))
            return true;
        has_columns |= draft->table->places[column] >= 0;
    }
    return !has_columns;
}

static bool read_hits(Draft *draft)
{
    if (!is_attack(draft))
        draft->hits.count = 0;
    for (Column column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++) {
        if (!read_figures(draft, column))
            return false;
        const Figures *figures = &draft->figures[column];
        if (draft->hits.count == 0 && (figures->count > 1 || figures->values[0] > 0))
            return refuse(draft, "it has %s but no active frames", column_name(column));
        if (draft->hits.count == 1 && figures->count > 1 && !spread_hits(draft, column))
            return false;
    }
    if (draft->hits.count == 0)
        return true;
    for (Column column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        if (!fit_figures(draft, column))
            return false;
    return read_advantage(draft, COLUMN_ON_HIT, COLUMN_HITSTUN) &&
           read_advantage(draft, COLUMN_ON_BLOCK, COLUMN_BLOCKSTUN);
}

static json_t *skill_of(const Draft *draft)
{
    const double fps = draft->source->fps > 0 ? draft->source->fps : DEFAULT_FPS;
    json_t *skill = json_pack("{sosisisi}", "fps", import_number(fps), "startup", draft->startup,
                              "active", draft->active, "recovery", draft->recovery);
    json_t *timeline = json_array();
    for (int i = 0; i < draft->hits.count; i++) {
        const int32_t from = draft->startup + 1 + draft->hits.offsets[i];
        json_t *hit = json_pack("{sssisi}", "type", "hit", "from", from, "to",
                                from + draft->hits.lengths[i] - 1);
        for (Column column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
            if (draft->figures[column].count > 0)
                json_object_set_new(hit, column_name(column),
                                    import_number(draft->figures[column].values[i]));
        json_array_append_new(timeline, hit);
    }
    json_object_set_new(skill, "timeline", timeline);
    return skill;
}

json_t *move_read(const Source *source, const Table *table, const Row *row, const char *id)
{
    Draft draft = {.source = source, .table = table, .row = row, .remarks = json_array()};
    for (Column column = COLUMN_STARTUP; column < COLUMN_COUNT; column++)
        draft.notations[column] = notation_of(cell(&draft, column));
    json_t *skill = read_timing(&draft) && read_hits(&draft) ? skill_of(&draft) : NULL;
    if (!skill)
        source_warn(source, row->line, "\"%s\" is left out: %s", id,
                    json_string_value(draft.cause));
    for (size_t i = 0; skill && i < json_array_size(draft.remarks); i++)
        source_warn(source, row->line, "\"%s\": %s", id,
                    json_string_value(json_array_get(draft.remarks, i)));
    json_decref(draft.cause);
    json_decref(draft.remarks);
    return skill;
}
