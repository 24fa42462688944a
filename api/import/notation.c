#include "api/import/notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The `take` functions move past what they name, and the spaces before it, only if it is there. */
typedef const char *Cursor;

static void skip_spaces(Cursor *at)
{
    while (**at == ' ')
        (*at)++;
}

static bool at_end(Cursor at)
{
    skip_spaces(&at);
    return !*at;
}

/* `word` is in lower case; the text may be in any. */
static bool take(Cursor *at, const char *word)
{
    Cursor next = *at;
    for (skip_spaces(&next); *word; word++, next++)
        if (tolower((unsigned char)*next) != (unsigned char)*word)
            return false;
    *at = next;
    return true;
}

static bool take_dash(Cursor *at)
{
    return take(at, "-") || take(at, "\u2212") || take(at, "\u2013") || take(at, "\u2014");
}

static void take_unit(Cursor *at)
{
    (void)(take(at, "frames") || take(at, "frame") || take(at, "f"));
}

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

/* A spreadsheet's "E+03". */
static size_t exponent_length(const char *text)
{
    if (text[0] != 'E' && text[0] != 'e')
        return 0;
    const size_t start = 1 + (text[1] == '+' || text[1] == '-');
    return count_digits(text + start) ? start + count_digits(text + start) : 0;
}

static bool take_number(Cursor *at, double *value)
{
    Cursor next = *at;
    skip_spaces(&next);
    size_t length = count_digits(next);
    if (next[length] == '.' && count_digits(next + length + 1))
        length += 1 + count_digits(next + length + 1);
    length += length ? exponent_length(next + length) : 0;
    /* A copy, since strtod would go on to read the "0x3" of three hits as hexadecimal. */
    char digits[32] = "";
    if (length == 0 || length >= sizeof digits)
        return false;
    *value = strtod(memcpy(digits, next, length), NULL);
    *at = next + length;
    return *value <= NUMBER_MAX;
}

static bool take_count(Cursor *at, int32_t *count)
{
    double value;
    if (!take_number(at, &value) || value != floor(value) || value > SKILL_FRAMES_MAX)
        return false;
    *count = (int32_t)value;
    take_unit(at);
    return true;
}

Notation notation_of(const char *cell)
{
    Notation plain = {{0}};
    if (strlen(cell) >= sizeof plain.text)
        return (Notation){"?"};
    char *out = plain.text;
    for (const unsigned char *at = (const unsigned char *)cell; *at; out++) {
        /* U+FF01 to U+FF5E, in UTF-8. */
        const int code =
            at[0] == 0xEF && (at[1] & 0xFE) == 0xBC ? (at[1] & 1) << 6 | (at[2] & 63) : 0;
        const bool wide = code >= 1 && code <= 0x5E;
        *out = (char)(wide ? ' ' + code : *at);
        at += wide ? 3 : 1;
    }
    return plain;
}

bool notation_is_blank(const char *cell)
{
    if (!take(&cell, "n/a"))
        while (take_dash(&cell))
            continue;
    return at_end(cell);
}

/* What a hit does besides stun. */
static bool take_outcome(Cursor *at)
{
    static const char *const WORDS[] = {"kd",        "hkd",         "skd",       "knd",
                                        "knockdown", "knock down",  "down",      "launch",
                                        "crumple",   "guard break", "wall splat"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++)
        if (take(at, WORDS[i]))
            return true;
    return false;
}

bool notation_is_knockdown(const char *cell)
{
    return take_outcome(&cell) && at_end(cell);
}

bool notation_frames(const char *cell, int32_t *frames)
{
    take(&cell, "r");
    *frames = 0;
    do {
        int32_t part;
        if (!take_count(&cell, &part) || (*frames += part) > SKILL_FRAMES_MAX)
            return false;
    } while (take(&cell, "+"));
    return at_end(cell);
}

bool notation_startup(const char *cell, Startup *startup)
{
    startup->impact = take(&cell, "i");
    if (!take_count(&cell, &startup->first))
        return false;
    startup->last = startup->first;
    if (take(&cell, "~") || take_dash(&cell)) {
        take(&cell, "i");
        if (!take_count(&cell, &startup->last) || startup->last < startup->first)
            return false;
    }
    return at_end(cell);
}

bool notation_runs(const char *cell, Runs *runs)
{
    int32_t offset = 0;
    for (runs->count = 0; runs->count < HITS_MAX;) {
        int32_t length, gap = 0;
        if (!take_count(&cell, &length))
            return false;
        if (length == 0)
            return runs->count == 0 && at_end(cell);
        runs->offsets[runs->count] = offset;
        runs->lengths[runs->count++] = length;
        if (at_end(cell))
            return true;
        const bool goes_on = take(&cell, "(") ? take_count(&cell, &gap) && take(&cell, ")")
                                              : take(&cell, "*") || take(&cell, ", ");
        if (!goes_on)
            return false;
        offset += length + gap;
    }
    return false;
}

static bool take_list(Cursor *at, bool bare_commas, Figures *figures)
{
    figures->count = 0;
    do {
        double value;
        int32_t times = 1;
        if (!take_number(at, &value))
            return false;
        take_unit(at);
        if ((take(at, "x") || take(at, "\u00D7")) && (!take_count(at, &times) || times == 0))
            return false;
        if (figures->count + times > HITS_MAX)
            return false;
        while (times-- > 0)
            figures->values[figures->count++] = value;
    } while (take(at, "*") || take(at, "+") || take(at, bare_commas ? "," : ", "));
    return true;
}

/* "300,400" is as likely two hits as one number, so only figures below 100,000 count. */
static bool read_thousands(const char *cell, Figures *figures)
{
    const size_t lead = count_digits(cell);
    if (lead < 1 || lead > 2 || cell[0] == '0' || cell[lead] != ',' ||
        count_digits(cell + lead + 1) != 3)
        return false;
    double thousands, rest;
    if (!take_number(&cell, &thousands) || !take(&cell, ",") || !take_number(&cell, &rest))
        return false;
    figures->values[0] = thousands * 1000 + rest;
    figures->count = 1;
    return at_end(cell);
}

bool notation_may_be_thousands(const char *cell)
{
    const size_t lead = count_digits(cell);
    return lead >= 1 && lead <= 3 && cell[0] != '0' && cell[lead] == '.' &&
           count_digits(cell + lead + 1) == 3 && !exponent_length(cell + lead + 4);
}

bool notation_may_be_decimal(const char *cell)
{
    const size_t lead = count_digits(cell);
    const size_t places = lead && cell[lead] == ',' ? count_digits(cell + lead + 1) : 0;
    return places && at_end(cell + lead + 1 + places);
}

/* The bracket of "800 (400*400)", which must add up to the figure before it. */
static bool take_breakdown(Cursor *at, Figures *figures)
{
    const double total = figures->values[0];
    if (!take_list(at, true, figures) || !take(at, ")"))
        return false;
    double sum = 0;
    for (int i = 0; i < figures->count; i++)
        sum += figures->values[i];
    return amount_of(sum) == amount_of(total);
}

bool notation_figures(const char *cell, int hits, bool thousands, Figures *figures)
{
    figures->total = false;
    if (thousands && read_thousands(cell, figures))
        return true;
    Cursor at = cell;
    if (take_list(&at, true, figures) && figures->count == hits && at_end(at))
        return true;
    at = cell;
    if (!take_list(&at, false, figures))
        return false;
    if (figures->count == 1 && take(&at, "("))
        return take_breakdown(&at, figures) && at_end(at);
    figures->total = figures->count == 1 && take(&at, "total");
    return at_end(at);
}

bool notation_advantage(const char *cell, int32_t *frames)
{
    take(&cell, "'"); /* What keeps a spreadsheet from reading "+3" as a formula. */
    while (take_outcome(&cell))
        continue;
    const bool behind = take_dash(&cell);
    (void)(behind || take(&cell, "+") || take(&cell, "\u00B1"));
    if (!take_count(&cell, frames))
        return false;
    if (behind)
        *frames = -*frames;
    cell += strspn(cell, "abcdgstw"); /* Tekken's marks for the victim's state. */
    return at_end(cell) || take(&cell, "~") || take(&cell, "(");
}
