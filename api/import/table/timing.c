/* Reads a row's startup, active frames and recovery, and the frames of its hits. */
#include "api/import/table/draft.h"

#include "api/import/table/provenance.h"
#include "api/pack/records/retime.h"

#include <string.h>

/* Returns the length that the user gave a phase of the stored skill, or 0. */
static int32_t own_frames(const MoveDraft *draft, MoveColumn phase)
{
    const PhaseLengths lengths = retime_lengths(draft->stored, NULL);
    const bool own = lengths.count == PLAIN_PHASES && !provenance_of(draft->stored).fields[phase];
    return own ? lengths.frames[phase - COLUMN_STARTUP] : 0;
}

/* The two columns that say when a move ends, of which one is enough. Each is NONE if not given. */
typedef struct MoveEnd {
    int32_t recovery, total;
} MoveEnd;

static bool has_both(MoveEnd ending)
{
    return ending.recovery != NONE && ending.total != NONE;
}

static bool read_ending(MoveDraft *draft, MoveEnd *ending)
{
    static const char FAULT[] = "is not a whole number of frames";
    *ending = (MoveEnd){NONE, NONE};
    MoveColumn faulty = COLUMN_COUNT;
    for (MoveColumn column = COLUMN_RECOVERY; column <= COLUMN_TOTAL; column++) {
        const CellText cell = table_frames_cell(draft->table, draft->row, column);
        int32_t frames;
        bool total;
        if (notation_is_blank(cell.text))
            continue;
        if (!draft_accept(draft, column, notation_frames(cell.text, &frames, &total))) {
            draft_skip_cell(draft, column, FAULT);
            faulty = column;
        } else if (total || column == COLUMN_TOTAL) {
            ending->total = frames;
        } else {
            ending->recovery = frames;
        }
    }
    if (ending->recovery != NONE || ending->total != NONE)
        return true;
    return faulty == COLUMN_COUNT ? draft_refuse(draft, "it has no recovery and no total")
                                  : draft_refuse_cell(draft, faulty, FAULT);
}

/* The string "1,2,1" may give only its first and last hits, since the row "1,2" has those between.
 * `length` is how much of the draft's id names the string. */
// NOLINTNEXTLINE(misc-no-recursion): each call takes a shorter part of an id.
static bool complete_string(const MoveDraft *draft, size_t length, StartupCell *string)
{
    if (!string->abridged)
        return true;
    while (length > 0 && draft->id[--length] != ',')
        continue;
    const SheetRow *row = length ? table_find(draft->table, draft->id, length) : NULL;
    if (!row)
        return false;
    const CellText cell = table_frames_cell(draft->table, row, COLUMN_STARTUP);
    StartupCell whole;
    if (!notation_startup(cell.text, &whole) || whole.first != string->first ||
        whole.runs.count < 2 || !complete_string(draft, length, &whole))
        return false;
    const FrameRuns *own = &string->runs;
    for (int i = 1; i < own->count; i++)
        if (!runs_append(&whole.runs, own->offsets[i] - own->offsets[i - 1] - own->lengths[i - 1],
                         own->lengths[i]))
            return false;
    string->runs = whole.runs;
    return true;
}

static bool read_startup(MoveDraft *draft, StartupCell *startup)
{
    const CellText cell = table_frames_cell(draft->table, draft->row, COLUMN_STARTUP);
    if (!draft_accept(draft, COLUMN_STARTUP, notation_startup(cell.text, startup)))
        return draft_refuse_cell(draft, COLUMN_STARTUP, "is not one startup, such as 5 or i15~16");
    return complete_string(draft, strlen(draft->id), startup) ||
           draft_refuse_cell(draft, COLUMN_STARTUP,
                             "omits hits, and no row for the string so far times them");
}

/* Returns false for a cell of no known form. The numbers of the active frames must start where the
 * startup says, or "2-28" could as well be a length that varies. */
static bool read_active_cell(MoveDraft *draft, const StartupCell *startup, bool *counts_active)
{
    const CellText cell = table_frames_cell(draft->table, draft->row, COLUMN_ACTIVE);
    if (draft_accept(draft, COLUMN_ACTIVE, notation_runs(cell.text, &draft->hits)))
        return true;
    int32_t first;
    const char *rest = notation_spans(cell.text, &first, &draft->hits);
    if (rest && (first == startup->first || first == startup->first + 1)) {
        *counts_active = first == startup->first;
        return draft_accept(draft, COLUMN_ACTIVE, rest);
    }
    draft->hits.count = 0;
    return false;
}

/* Leaves `hits` with the runs of active frames, if the row gives them in any way. */
static bool read_active(MoveDraft *draft, const StartupCell *startup, MoveEnd ending,
                        bool *counts_active)
{
    static const char FAULT[] = "is not frames such as 3, 3(2)3 or 2*8";
    const bool ranged = runs_span(&startup->runs) > 1, written = draft_has(draft, COLUMN_ACTIVE);
    const bool derivable = has_both(ending);
    draft->gives[COLUMN_ACTIVE] = true;
    if (written && read_active_cell(draft, startup, counts_active))
        return !ranged || startup->impact ||
               draft_refuse_cell(draft, COLUMN_STARTUP, "is a range, and a skill has one startup");
    if (written && !derivable)
        return draft_refuse_cell(draft, COLUMN_ACTIVE, FAULT);
    if (written)
        draft_skip_cell(draft, COLUMN_ACTIVE, FAULT);
    if (startup->impact || (ranged && *counts_active)) {
        draft->hits = startup->runs;
        return true;
    }
    if (ranged)
        return draft_refuse_cell(
            draft, COLUMN_STARTUP,
            "is a range; if these are the active frames, startup is first-active");
    const int32_t rest = ending.total - ending.recovery - startup->first + *counts_active;
    if (derivable && rest < 0)
        return draft_refuse(draft, "startup and recovery are longer than the total of %d",
                            ending.total);
    draft->gives[COLUMN_ACTIVE] = derivable && runs_append(&draft->hits, 0, rest);
    return true;
}

/* A row that is blank in all of the table's columns about hits is a parry, a dash or a stance. So
 * is a row with no active frames and only zeros in those columns. */
static bool is_attack(const MoveDraft *draft, MoveEnd ending)
{
    const bool active = draft->gives[COLUMN_ACTIVE];
    bool has_columns = false;
    for (MoveColumn column = COLUMN_DAMAGE; column < COLUMN_COUNT; column++) {
        const bool zero = column < COLUMN_ON_HIT && strcmp(draft_cell(draft, column), "0") == 0;
        if (draft_has(draft, column) && (active || !zero))
            return true;
        has_columns |= draft->table->places[column] >= 0;
    }
    return !has_columns && (active || !has_both(ending));
}

/* A projectile has no active frames of its own. All that the row says is on which frame the hit
 * comes, so the skill gets no frame that the startup and the recovery do not count. */
static void place_instant_hit(MoveDraft *draft, const StartupCell *startup, MoveEnd ending,
                              bool counts_active)
{
    const int32_t by_hand = own_frames(draft, COLUMN_ACTIVE);
    if (by_hand > 1 && !has_both(ending)) {
        draft->active = by_hand;
        runs_append(&draft->hits, 0, by_hand);
        return;
    }
    draft->active = counts_active;
    runs_append(&draft->hits, 0, 1);
    draft_remark(draft, "it has no active frames, so it hits on frame %d alone",
                 startup->first + !counts_active);
}

/* Settles recovery and the total, either of which gives the other. */
static bool settle_ending(MoveDraft *draft, MoveEnd ending, bool counts_active)
{
    const int32_t spent = draft->startup + draft->active;
    if (ending.recovery == NONE && ending.total < spent)
        return draft_refuse(draft,
                            "%d startup and %d active frames are longer than the total of %d",
                            draft->startup, draft->active, ending.total);
    draft->recovery = ending.recovery == NONE ? ending.total - spent : ending.recovery;
    const int32_t sum = spent + draft->recovery;
    if (ending.total != NONE && ending.total != sum) {
        const bool other_count = sum - ending.total == (counts_active ? -1 : 1);
        draft_remark(draft, "its frames add up to %d, not to the total of %d%s", sum, ending.total,
                     other_count ? "; check the startup option" : "");
    }
    if (sum < 1 || sum > SKILL_FRAMES_MAX)
        return draft_refuse(draft, "it lasts %d frames, and a skill has 1 to %d", sum,
                            SKILL_FRAMES_MAX);
    return draft->startup + runs_span(&draft->hits) <= sum ||
           draft_refuse(draft, "it has no frame after its startup for the hit");
}

/* A row with only a total says nothing of the phases, which may have been set by hand. */
static bool read_total_alone(MoveDraft *draft)
{
    MoveEnd ending;
    if (draft_has(draft, COLUMN_ACTIVE) || !read_ending(draft, &ending) || ending.total == NONE)
        return draft_refuse(draft, "it has no startup");
    if (ending.recovery == NONE) {
        draft->startup = own_frames(draft, COLUMN_STARTUP);
        draft->active = own_frames(draft, COLUMN_ACTIVE);
    }
    return settle_ending(draft, ending, false);
}

bool draft_read_timing(MoveDraft *draft)
{
    if (!draft_has(draft, COLUMN_STARTUP))
        return read_total_alone(draft);
    StartupCell startup;
    MoveEnd ending;
    if (!read_startup(draft, &startup) || !read_ending(draft, &ending))
        return false;
    bool counts_active = startup.impact || draft->conventions->first_active;
    if (!read_active(draft, &startup, ending, &counts_active))
        return false;
    draft->active = runs_span(&draft->hits);
    if (!is_attack(draft, ending))
        draft->hits.count = 0;
    else if (!draft->gives[COLUMN_ACTIVE])
        place_instant_hit(draft, &startup, ending, counts_active);

    draft->gives[COLUMN_STARTUP] = true;
    draft->startup = startup.first - (counts_active && draft->active > 0);
    if (draft->startup < 0)
        return draft_refuse_cell(draft, COLUMN_STARTUP,
                                 "cannot be the first active frame: that is 1");
    return settle_ending(draft, ending, counts_active);
}
