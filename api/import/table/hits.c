/* Reads a row's damage, chip, stun and hitstop, as a figure for each hit. */
#include "api/import/table/draft.h"

static bool is_amount(MoveColumn column)
{
    return column == COLUMN_DAMAGE || column == COLUMN_CHIP;
}

/* Returns false if the cell's marks can be read in several ways. */
static bool settle_numerals(MoveDraft *draft, MoveColumn column, CellText *cell)
{
    if (!is_amount(column)) {
        numerals_settle_frames(cell, draft->hits.count);
        return true;
    }
    const Ambiguity ambiguity =
        numerals_settle_amounts(cell, &draft->conventions->numerals, draft->hits.count);
    if (ambiguity == AMBIGUITY_TAKEN_AS_HITS)
        draft_remark(draft, "%s \"%s\" is taken as two hits; write one number as 12.5 or 1200",
                     column_name(column), draft_cell(draft, column));
    else if (ambiguity == AMBIGUITY_TAKEN_AS_THOUSANDS)
        draft_remark(draft, "%s \"%s\" is taken as %s; write two hits as 80*120",
                     column_name(column), draft_cell(draft, column), cell->text);
    return ambiguity != AMBIGUITY_UNSETTLED ||
           draft_skip_cell(draft, column,
                           "has a mark that may stand for decimals, thousands or two hits (write "
                           "12.5, 1200 or 12*5)");
}

/* A table without a column for chip may give it in brackets: "550 (100)". A larger figure there is
 * the damage of some other case. */
static bool read_bracketed_chip(MoveDraft *draft, const char *aside)
{
    const MoveTable *table = draft->table;
    HitValues chip;
    if (table->places[COLUMN_CHIP] >= 0 || table->choices.headers[COLUMN_CHIP] ||
        !notation_bracketed_figures(aside, &chip) ||
        figures_sum(&chip) >= figures_sum(&draft->figures[COLUMN_DAMAGE]))
        return false;
    chip.total = chip.count == 1;
    draft->figures[COLUMN_CHIP] = chip;
    draft_remark(draft, "the bracket in damage \"%s\" is taken as chip",
                 draft_cell(draft, COLUMN_DAMAGE));
    return true;
}

static void read_figures(MoveDraft *draft, MoveColumn column)
{
    HitValues *figures = &draft->figures[column];
    CellText cell = cell_text(draft_cell(draft, column));
    if (notation_is_blank(cell.text) || !settle_numerals(draft, column, &cell))
        return;
    const char *rest = notation_figures(cell.text, figures);
    for (int i = 0; rest && !is_amount(column) && i < figures->count; i++) {
        figures->values[i] += draft->conventions->uncounted_stun[column];
        if (figures->values[i] != floor(figures->values[i]) ||
            figures->values[i] > SKILL_FRAMES_MAX)
            rest = NULL;
    }
    if (!rest)
        draft_skip_cell(draft, column,
                        is_amount(column) ? "is not a number such as 12.5 or hits such as 40*40"
                                          : "is not a whole number of frames");
    else if (column != COLUMN_DAMAGE || !read_bracketed_chip(draft, rest))
        draft_accept(draft, column, rest);
}

/* Gives `count` hits equal shares of `frames`, even if they must share a frame. */
static void spread_hits(FrameRuns *hits, int count, int32_t frames)
{
    for (int i = 0; i < count; i++) {
        hits->offsets[i] = i * frames / count;
        const int32_t length = (i + 1) * frames / count - hits->offsets[i];
        hits->lengths[i] = length > 0 ? length : 1;
    }
}

/* A row with both a stun and an advantage implies its last hit's offset. Otherwise returns NONE. */
static int32_t implied_last_offset(const MoveDraft *draft, MoveColumn column,
                                   MoveColumn stun_column)
{
    const HitValues *stun = &draft->figures[stun_column];
    const CellText cell = table_frames_cell(draft->table, draft->row, column);
    int32_t advantage;
    if (stun->count == 0 || stun->total || !notation_advantage(cell.text, &advantage))
        return NONE;
    const int32_t offset =
        advantage + draft->active + draft->recovery - (int32_t)stun->values[stun->count - 1];
    return offset >= 0 && offset < draft->hits.lengths[0] ? offset : NONE;
}

/* Several figures over one run of active frames are hits that the table does not time. */
static void split_run(MoveDraft *draft, int count)
{
    FrameRuns *hits = &draft->hits;
    const int32_t frames = hits->lengths[0];
    int32_t last = implied_last_offset(draft, COLUMN_ON_BLOCK, COLUMN_BLOCKSTUN);
    if (last == NONE)
        last = implied_last_offset(draft, COLUMN_ON_HIT, COLUMN_HITSTUN);
    hits->count = count;
    spread_hits(hits, count - (last != NONE), last != NONE ? last : frames);
    if (last != NONE) {
        hits->offsets[count - 1] = last;
        hits->lengths[count - 1] = frames - last;
    }
    draft_remark(draft, "the table does not time its %d hits, so they %s", count,
                 frames == 1 ? "land together"
                 : last == NONE
                     ? "share the active frames evenly"
                     : "are spread up to the frame on which the last gives its advantage");
}

static void share_evenly(HitValues *figures, double total, int hits)
{
    figures->count = hits;
    for (int i = 0; i < hits; i++)
        figures->values[i] =
            amount_value(amount_of(total * (i + 1) / hits) - amount_of(total * i / hits));
}

/* Leaves a column with a figure for every hit, or with none. */
static bool fit_figures(MoveDraft *draft, MoveColumn column)
{
    HitValues *figures = &draft->figures[column];
    const int hits = draft->hits.count, given = figures->count;
    const double sum = figures_sum(figures);
    if (given == 0 || given == hits)
        return true;
    if (column == COLUMN_DAMAGE || (column == COLUMN_CHIP && (figures->total || given > 1))) {
        if (sum > NUMBER_MAX)
            return draft_skip_cell(draft, column, "is too large");
        if (given > 1)
            draft_remark(draft, "its %s has %d figures for %d hits, which share their sum equally",
                         column_name(column), given, hits);
        else if (!figures->total)
            draft_remark(draft, "its damage is taken as the total of its %d hits, in equal parts",
                         hits);
        share_evenly(figures, sum, hits);
        return true;
    }
    if (given > 1 || (figures->total && column == COLUMN_HITSTOP))
        return draft_skip_cell(draft, column, "does not say how much each of the move's hits has");
    if (figures->total && sum < draft->hits.offsets[hits - 1])
        return draft_skip_cell(draft, column, "is over before the last hit");
    figures->count = hits;
    for (int i = 0; i < hits; i++)
        figures->values[i] = sum - (figures->total ? draft->hits.offsets[i] : 0);
    return true;
}

/* Counts the frames that the attacker has left, including the hit's own frame. */
static int32_t frames_after(const MoveDraft *draft, int hit)
{
    return draft->active + draft->recovery - draft->hits.offsets[hit];
}

/* A new stun replaces the old one, and the longest counts among hits on the same frame. */
static int32_t advantage_of(const MoveDraft *draft, const HitValues *stun)
{
    const int last = draft->hits.count - 1;
    double longest = 0;
    for (int i = last; i >= 0 && draft->hits.offsets[i] == draft->hits.offsets[last]; i--)
        longest = fmax(longest, stun->values[i]);
    return (int32_t)longest - frames_after(draft, last);
}

/* Derives stun from advantage, or checks one against the other. */
static void read_advantage(MoveDraft *draft, MoveColumn column, MoveColumn stun_column)
{
    HitValues *stun = &draft->figures[stun_column];
    const char *stun_name = column_name(stun_column);
    const CellText cell = table_frames_cell(draft->table, draft->row, column);
    int32_t advantage;
    const char *rest = notation_advantage(cell.text, &advantage);
    if (stun->count > 0) {
        if (rest && advantage_of(draft, stun) != advantage)
            draft_remark(draft, "its %s gives %+d, where %s says %+d; the %s is used", stun_name,
                         advantage_of(draft, stun), column_name(column), advantage, stun_name);
        return;
    }
    if (notation_is_blank(cell.text))
        return;
    if (notation_is_knockdown(cell.text)) {
        draft_remark(draft, "%s \"%s\" gives no frames, so it gives no %s", column_name(column),
                     draft_cell(draft, column), stun_name);
        return;
    }
    const char *fault = !rest ? "is not an advantage such as +3 or -2"
                        : advantage + frames_after(draft, draft->hits.count - 1) < 0
                            ? "is further behind than the move has frames left"
                            : NULL;
    if (fault) {
        draft_skip_cell(draft, column, fault);
        draft->unread[stun_column] = true;
        return;
    }
    draft_accept(draft, column, rest);
    /* Every hit's stun ends on the same frame, so the victim is held between them. */
    stun->count = draft->hits.count;
    for (int i = 0; i < stun->count; i++)
        stun->values[i] = advantage + frames_after(draft, i);
}

/* A move without hits may have zeros in the columns about hits, as games' own tables do. */
static bool check_no_hits(MoveDraft *draft)
{
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++) {
        const double sum = figures_sum(&draft->figures[column]);
        if (is_amount(column) && sum > 0)
            return draft_refuse(draft, "it has %s but no active frames", column_name(column));
        if (sum > draft->conventions->uncounted_stun[column])
            draft_skip_cell(draft, column, "has no hit to go with");
    }
    return true;
}

bool draft_read_hits(MoveDraft *draft)
{
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        read_figures(draft, column);
    if (draft->hits.count == 0)
        return check_no_hits(draft);
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        if (draft->hits.count == 1 && draft->figures[column].count > 1)
            split_run(draft, draft->figures[column].count);
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        fit_figures(draft, column);
    read_advantage(draft, COLUMN_ON_HIT, COLUMN_HITSTUN);
    read_advantage(draft, COLUMN_ON_BLOCK, COLUMN_BLOCKSTUN);
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        draft->gives[column] = draft->figures[column].count > 0;
    return true;
}
