#include "api/import/table/numerals.h"

#include <ctype.h>
#include <string.h>

/* Groups of digits with one mark between each two, such as "1,200.5". */
typedef struct Numeral {
    char *start, *end;
    int groups;
    size_t lead;          /* The digits of the first group. */
    char mark, last_mark; /* They differ only where the last is a decimal mark after thousands. */
    bool grouped;         /* Its groups are those of thousands. */
    bool listable;      /* Each group could be a number of its own, unlike the "050" of "1,050". */
    bool zero_decimals; /* As in "7,00". */
    bool bracketed;
    bool alone; /* Its cell lists no other hit. */
} Numeral;

typedef enum MarkMeaning { AS_WRITTEN, AS_DECIMAL, AS_THOUSANDS, AS_HITS } MarkMeaning;

static Numeral numeral_at(char *start)
{
    const size_t lead = count_digits(start);
    Numeral numeral = {.start = start,
                       .end = start + lead,
                       .groups = 1,
                       .lead = lead,
                       .grouped = lead <= 3 && *start != '0',
                       .listable = true};
    while (*numeral.end && strchr(".,' ", *numeral.end) && count_digits(numeral.end + 1)) {
        const char mark = *numeral.end, *group = numeral.end + 1;
        const size_t digits = count_digits(group);
        const bool decimals = numeral.groups > 1 && mark != numeral.mark;
        if (decimals && !(numeral.grouped && strchr(".,", mark)))
            break;
        numeral.mark = decimals ? numeral.mark : mark;
        numeral.last_mark = mark;
        numeral.groups++;
        numeral.grouped &= decimals || digits == 3;
        numeral.listable &= digits == 1 || *group != '0';
        numeral.zero_decimals = strspn(group, "0") == digits;
        numeral.end += 1 + digits;
        if (decimals)
            break;
    }
    if (tolower((unsigned char)*numeral.end) == 'e')
        numeral.grouped = numeral.listable = false;
    return numeral;
}

/* Moves `numeral`, which starts zeroed, to the next numeral in `text` that has a mark. The 4 of
 * "30x4" does not start a numeral. */
static bool next_numeral(char *text, Numeral *numeral)
{
    bool bracketed = numeral->bracketed;
    for (char *at = numeral->end ? numeral->end : text; *at;) {
        if (!count_digits(at)) {
            bracketed = *at == '(' || (bracketed && *at != ')');
            at += 1 + (tolower((unsigned char)*at) == 'x' ? count_digits(at + 1) : 0);
            continue;
        }
        *numeral = numeral_at(at);
        numeral->bracketed = bracketed;
        numeral->alone = at == text && !strpbrk(numeral->end, "*+x,");
        if (numeral->groups > 1)
            return true;
        at = numeral->end;
    }
    return false;
}

static void rewrite(Numeral *numeral, MarkMeaning meaning)
{
    char *out = numeral->start;
    int groups = 1;
    for (const char *at = out; meaning != AS_WRITTEN && at < numeral->end; at++) {
        if (isdigit((unsigned char)*at))
            *out++ = *at;
        else if (++groups == numeral->groups && meaning == AS_DECIMAL)
            *out++ = '.';
        else if (meaning == AS_HITS)
            *out++ = '*';
    }
    if (meaning != AS_WRITTEN)
        numeral->end = memmove(out, numeral->end, strlen(numeral->end) + 1);
}

void numerals_observe(NumberStyle *numerals, const CellText *amounts, int hits)
{
    for (const char *comma = amounts->text; (comma = strstr(comma, ", ")); comma++)
        numerals->comma_lists |= count_digits(comma + 2) > 0;
    CellText cell = *amounts;
    for (Numeral numeral = {0}; next_numeral(cell.text, &numeral);) {
        const bool pair = numeral.groups == 2 && !numeral.grouped && !numeral.bracketed;
        const bool decimals = pair || numeral.mark != numeral.last_mark;
        const bool two_hits = pair && numeral.alone && numeral.listable && hits == 2;
        numerals->thousands |= numeral.grouped && (numeral.lead == 1 || !numeral.listable);
        numerals->decimal_point |= decimals && numeral.last_mark == '.';
        numerals->decimal_comma |= decimals && numeral.last_mark == ',' && !two_hits;
        numerals->comma_lists |= numeral.mark == ',' && numeral.groups > 2 && !numeral.grouped;
    }
}

bool numerals_use_decimal_comma(const NumberStyle *numerals)
{
    return numerals->decimal_comma && !numerals->comma_lists;
}

/* Returns the decimal mark, which tells "1,200" from "1.200", or 0 if no cell shows it. */
static char decimal_mark(const NumberStyle *numerals)
{
    if (numerals_use_decimal_comma(numerals))
        return numerals->decimal_point ? 0 : ',';
    return numerals->decimal_point || numerals->comma_separated || numerals->comma_lists ? '.' : 0;
}

static MarkMeaning read_thousands(const Numeral *numeral, const NumberStyle *numerals, int hits,
                                  Ambiguity *ambiguity)
{
    if (numeral->listable && numeral->lead == 3 && numeral->mark == ',' && !numerals->thousands)
        *ambiguity = AMBIGUITY_UNSETTLED;
    else if (numeral->listable && (numeral->lead > 1 || numeral->groups == hits))
        *ambiguity = AMBIGUITY_TAKEN_AS_THOUSANDS;
    return AS_THOUSANDS;
}

static MarkMeaning read_amount(const Numeral *numeral, const NumberStyle *numerals, int hits,
                               Ambiguity *ambiguity)
{
    if (numeral->mark != numeral->last_mark)
        return AS_DECIMAL;
    const bool commas = numeral->mark == ',', points = numeral->mark == '.';
    const bool pair = numeral->groups == 2;
    /* Hits of 1 and 200 are far rarer than a damage of 1,200. */
    const bool listable = numeral->listable && !(numeral->grouped && numeral->lead == 1);
    const bool breakdown = numeral->bracketed && !numerals_use_decimal_comma(numerals);
    if (listable && commas && (numerals->comma_lists || breakdown))
        return AS_HITS;
    if (listable && numeral->groups == hits && (commas || numeral->mark == ' ')) {
        *ambiguity = pair ? AMBIGUITY_TAKEN_AS_HITS : AMBIGUITY_NONE;
        return AS_HITS;
    }
    if (!numeral->grouped)
        return commas && pair ? AS_DECIMAL : AS_WRITTEN;
    if (pair && (commas || points) && !decimal_mark(numerals))
        *ambiguity = AMBIGUITY_UNSETTLED;
    else if (!pair || numeral->mark != decimal_mark(numerals))
        return points ? AS_THOUSANDS : read_thousands(numeral, numerals, hits, ambiguity);
    return AS_DECIMAL;
}

Ambiguity numerals_settle_amounts(CellText *cell, const NumberStyle *numerals, int hits)
{
    Ambiguity most = AMBIGUITY_NONE;
    for (Numeral numeral = {0}; next_numeral(cell->text, &numeral);) {
        Ambiguity ambiguity = AMBIGUITY_NONE;
        rewrite(&numeral, read_amount(&numeral, numerals, numeral.alone ? hits : 1, &ambiguity));
        most = ambiguity > most ? ambiguity : most;
    }
    return most;
}

void numerals_settle_frames(CellText *cell, int hits)
{
    for (Numeral numeral = {0}; next_numeral(cell->text, &numeral);) {
        const bool two_hits = numeral.listable && hits == 2;
        const bool formatted = numeral.zero_decimals || tolower((unsigned char)*numeral.end) == 'e';
        if (numeral.mark == ',' && numeral.groups == 2 && formatted && !two_hits)
            rewrite(&numeral, AS_DECIMAL);
    }
}
