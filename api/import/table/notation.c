#include "api/import/table/notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Each `take` function advances past spaces and one element, but only if that element is there. */
typedef const char *CellCursor;

static void skip_spaces(CellCursor *at)
{
    while (**at == ' ')
        (*at)++;
}

static bool at_end(CellCursor at)
{
    skip_spaces(&at);
    return !*at;
}

/* `word` is in lower case, and matches text in any case. */
static bool take(CellCursor *at, const char *word)
{
    CellCursor next = *at;
    for (skip_spaces(&next); *word; word++, next++)
        if (tolower((unsigned char)*next) != (unsigned char)*word)
            return false;
    *at = next;
    return true;
}

static bool take_any(CellCursor *at, const char *const *words)
{
    while (*words && !take(at, *words))
        words++;
    return *words != NULL;
}

static bool take_dash(CellCursor *at)
{
    static const char *const DASHES[] = {"-",      "\u2212", "\u2013", "\u2014",
                                         "\u2015", "\u30FC", NULL};
    return take_any(at, DASHES);
}

static bool take_range_mark(CellCursor *at)
{
    return take(at, "~") || take(at, "\u301C") || take_dash(at);
}

static void take_unit(CellCursor *at)
{
    static const char *const UNITS[] = {"frames", "frame", "f", "帧", "幀", "フレーム", NULL};
    take_any(at, UNITS);
}

size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

/* Spreadsheets write large numbers with an exponent, such as "E+03". */
static size_t exponent_length(const char *text)
{
    if (text[0] != 'E' && text[0] != 'e')
        return 0;
    const size_t start = 1 + (text[1] == '+' || text[1] == '-');
    return count_digits(text + start) ? start + count_digits(text + start) : 0;
}

static bool take_number(CellCursor *at, double *value)
{
    CellCursor next = *at;
    skip_spaces(&next);
    size_t length = count_digits(next);
    if (next[length] == '.' && count_digits(next + length + 1))
        length += 1 + count_digits(next + length + 1);
    length += length ? exponent_length(next + length) : 0;
    /* strtod gets a copy, or it would read "0x3", which is three hits of 0, as hexadecimal. */
    char digits[32] = "";
    if (length == 0 || length >= sizeof digits)
        return false;
    *value = strtod(memcpy(digits, next, length), NULL);
    if (*value > NUMBER_MAX)
        return false;
    *at = next + length;
    return true;
}

static bool take_count(CellCursor *at, int32_t *count)
{
    double value;
    CellCursor next = *at;
    if (!take_number(&next, &value) || value != floor(value) || value > SKILL_FRAMES_MAX)
        return false;
    *count = (int32_t)value;
    take_unit(&next);
    *at = next;
    return true;
}

static bool take_sum(CellCursor *at, int32_t *sum)
{
    if (!take_count(at, sum))
        return false;
    int32_t part;
    for (CellCursor next = *at; take(&next, "+") && take_count(&next, &part); *at = next)
        if ((*sum += part) > SKILL_FRAMES_MAX)
            return false;
    return true;
}

/* Returns 4 for the "x4" of "30x4", and 1 if there is no multiplier. */
static int32_t take_times(CellCursor *at)
{
    CellCursor next = *at;
    int32_t times;
    if (!(take(&next, "x") || take(&next, "\u00D7")) || !take_count(&next, &times) || times == 0)
        return 1;
    *at = next;
    return times;
}

static bool take_bracket(CellCursor *at)
{
    CellCursor next = *at;
    if (!take(&next, "(") && !take(&next, "[") && !(take(&next, ",") && take(&next, "[")))
        return false;
    for (int depth = 1; depth > 0; next++) {
        if (!*next)
            return false;
        depth += (*next == '(' || *next == '[') - (*next == ')' || *next == ']');
    }
    *at = next;
    return true;
}

/* Returns the rest of a cell if it is empty or an aside, and otherwise null. */
static const char *aside_from(CellCursor at)
{
    static const char *const MARKS[] = {"*", "?", "+", "%", "\u203B", NULL};
    skip_spaces(&at);
    CellCursor rest = at;
    while (take_bracket(&rest) || take_any(&rest, MARKS))
        continue;
    return at_end(rest) || take(&rest, "or ") || take(&rest, "/") ? at : NULL;
}

CellText cell_text(const char *cell)
{
    CellText plain; /* Zeroing it for every cell of a table would be slow. */
    if (strlen(cell) >= sizeof plain.text)
        return (CellText){"?"};
    char *out = plain.text;
    for (const unsigned char *at = (const unsigned char *)cell; *at; out++) {
        /* The full-width characters are U+FF01 to U+FF5E. */
        const int code =
            at[0] == 0xEF && (at[1] & 0xFE) == 0xBC ? (at[1] & 1) << 6 | (at[2] & 63) : 0;
        const bool wide = code >= 1 && code <= 0x5E;
        *out = (char)(wide ? ' ' + code : *at < ' ' ? ' ' : *at);
        at += wide ? 3 : 1;
    }
    *out = '\0';
    return plain;
}

int32_t runs_span(const FrameRuns *runs)
{
    return runs->count ? runs->offsets[runs->count - 1] + runs->lengths[runs->count - 1] : 0;
}

bool runs_append(FrameRuns *runs, int32_t gap, int32_t length)
{
    if (runs->count == HITS_MAX || gap < 0 || length < 1)
        return false;
    runs->offsets[runs->count] = runs->count ? runs_span(runs) + gap : 0;
    runs->lengths[runs->count++] = length;
    return true;
}

double figures_sum(const HitValues *figures)
{
    double sum = 0;
    for (int i = 0; i < figures->count; i++)
        sum += figures->values[i];
    return sum;
}

bool notation_is_blank(const char *cell)
{
    static const char *const WORDS[] = {"n/a", "/", "无", "無", "なし", NULL};
    if (!take_any(&cell, WORDS))
        while (take_dash(&cell))
            continue;
    return at_end(cell);
}

/* An outcome is what a hit does besides stun, such as a knockdown. */
static bool take_outcome(CellCursor *at)
{
    static const char *const KINDS[] = {"soft", "hard", "sliding", NULL};
    static const char *const WORDS[] = {
        "kd",     "hkd",     "skd",         "knd",        "knockdown",   "knock down",    "down",
        "launch", "crumple", "guard break", "wall splat", "wall bounce", "ground bounce", "ダウン",
        "倒地",   "击倒",    "擊倒",        "浮空",       NULL};
    CellCursor next = *at;
    take_any(&next, KINDS);
    if (!take_any(&next, WORDS))
        return false;
    *at = next;
    return true;
}

bool notation_is_knockdown(const char *cell)
{
    return take_outcome(&cell) && aside_from(cell);
}

const char *notation_frames(const char *cell, int32_t *frames, bool *total)
{
    take(&cell, "r");
    if (!take_sum(&cell, frames))
        return NULL;
    *total = take(&cell, "total");
    return aside_from(cell);
}

/* A range is "15" or "15~16", and its second number may repeat Tekken's "i". */
static bool take_range(CellCursor *at, int32_t *first, int32_t *length)
{
    if (!take_sum(at, first))
        return false;
    int32_t last = *first;
    if (take_range_mark(at)) {
        take(at, "i");
        if (!take_count(at, &last))
            return false;
    }
    *length = last - *first + 1;
    return true;
}

const char *notation_startup(const char *cell, StartupCell *startup)
{
    *startup = (StartupCell){.impact = take(&cell, "i")};
    int32_t delay, length;
    if (!take_range(&cell, &startup->first, &length) || !runs_append(&startup->runs, 0, length))
        return NULL;
    for (CellCursor next = cell; startup->impact; cell = next) {
        take(&next, ",");
        const bool skips = startup->runs.count == 1 && take(&next, ",");
        if (!take(&next, "i"))
            break;
        startup->abridged |= skips;
        if (!take_range(&next, &delay, &length) || !runs_append(&startup->runs, delay - 1, length))
            return NULL;
    }
    return aside_from(cell);
}

/* Runs are separated by a gap in brackets, a star or a comma. */
static bool take_break(CellCursor *at, int32_t *gap)
{
    *gap = 0;
    const bool parted = take(at, "*") || take(at, ",");
    if (!take(at, "("))
        return parted;
    if (!take_count(at, gap) || !take(at, ")"))
        return false;
    take(at, ",");
    return true;
}

const char *notation_runs(const char *cell, FrameRuns *runs)
{
    runs->count = 0;
    int32_t length, gap = 0;
    CellCursor next = cell;
    if (!take_count(&next, &length))
        return NULL;
    if (length == 0)
        return aside_from(next);
    do {
        for (int32_t times = take_times(&next); times > 0; times--, gap = 0)
            if (!runs_append(runs, gap, length))
                return NULL;
        cell = next;
    } while (take_break(&next, &gap) && take_count(&next, &length));
    return aside_from(cell);
}

const char *notation_spans(const char *cell, int32_t *first, FrameRuns *runs)
{
    runs->count = 0;
    int32_t from, length;
    if (!take_range(&cell, first, &length) || length < 2 || !runs_append(runs, 0, length))
        return NULL;
    for (CellCursor next = cell; take(&next, ",") || take(&next, "/"); cell = next)
        if (!take_range(&next, &from, &length) ||
            !runs_append(runs, from - *first - runs_span(runs), length))
            return NULL;
    return aside_from(cell);
}

static bool take_list(CellCursor *at, HitValues *figures)
{
    figures->count = 0;
    figures->total = false;
    double value;
    for (CellCursor next = *at; take_number(&next, &value);) {
        take_unit(&next);
        for (int32_t times = take_times(&next); times > 0; times--) {
            if (figures->count == HITS_MAX)
                return false;
            figures->values[figures->count++] = value;
        }
        *at = next;
        if (!take(&next, "*") && !take(&next, "+") && !take(&next, ","))
            break;
    }
    return figures->count > 0;
}

static bool take_bracketed_list(CellCursor *at, HitValues *figures)
{
    return take(at, "(") && take_list(at, figures) && take(at, ")");
}

const char *notation_figures(const char *cell, HitValues *figures)
{
    if (!take_list(&cell, figures))
        return NULL;
    /* The bracket of "800 (400*400)" gives the hits, since it adds up to the figure before it. */
    HitValues parts;
    CellCursor next = cell;
    if (figures->count == 1 && take_bracketed_list(&next, &parts) &&
        fabs(figures_sum(&parts) - figures->values[0]) < amount_value(1) / 2) {
        *figures = parts;
        return aside_from(next);
    }
    figures->total = figures->count == 1 && take(&cell, "total");
    return aside_from(cell);
}

bool notation_bracketed_figures(const char *aside, HitValues *figures)
{
    return take_bracketed_list(&aside, figures) && at_end(aside);
}

const char *notation_advantage(const char *cell, int32_t *frames)
{
    take(&cell, "'"); /* This mark keeps a spreadsheet from reading "+3" as a formula. */
    while (take_outcome(&cell))
        continue;
    const bool behind = take_dash(&cell);
    (void)(behind || take(&cell, "+") || take(&cell, "\u00B1"));
    if (!take_count(&cell, frames))
        return NULL;
    if (behind)
        *frames = -*frames;
    cell += strspn(cell, "abcdgstw"); /* Tekken's marks for the victim's state. */
    skip_spaces(&cell);
    CellCursor rest = cell;
    /* The second figure is for a late hit, or for a victim who rolls. */
    if (take(&rest, "~") || take(&rest, "\u301C") || take(&rest, "to ") || take(&rest, "("))
        return "";
    return *cell == '+' ? cell : aside_from(cell);
}
