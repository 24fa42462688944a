/* How frame-data tables write their cells.
 *
 * Each reader gives null for a cell of another form. Otherwise it gives what is left of the cell:
 * nothing, or an aside that holds a remark or another case, as in "11 (13 on whiff)" and "6 or 50".
 */
#pragma once

#include "core/pack/skill.h"

enum { HITS_MAX = SKILL_WINDOWS_MAX };

/* One number for each hit, or one alone. */
typedef struct Figures {
    double values[HITS_MAX];
    int count;
    bool total; /* The one figure is for the whole move, from its first hit: "37 total". */
} Figures;

/* Runs of active frames, counted from the first one. */
typedef struct Runs {
    int32_t offsets[HITS_MAX], lengths[HITS_MAX];
    int count;
} Runs;

typedef struct Startup {
    int32_t first;
    Runs runs;     /* One frame for a lone number, else the range or the hits of a string. */
    bool impact;   /* Written with an i: these are active frames. */
    bool abridged; /* A string that gives only its first and last hits: "i10, ,i20". */
} Startup;

/* A cell as the readers below take it: on one line, with full-width characters as plain ones. */
typedef struct Notation {
    char text[512];
} Notation;

Notation notation_of(const char *cell);

/* From the first active frame to the last, gaps included. */
int32_t runs_span(const Runs *runs);

/* False if there is no room for another run. */
bool runs_append(Runs *runs, int32_t gap, int32_t length);

double figures_sum(const Figures *figures);

/* Empty, or a dash or "N/A". */
bool notation_is_blank(const char *cell);

/* "KD" and its like: a result that has no number of frames. */
bool notation_is_knockdown(const char *cell);

/* "12", "12f", "r12", and a sum such as "21+12". `total` tells of "51 total". */
const char *notation_frames(const char *cell, int32_t *frames, bool *total);

/* "5", "12 + 3", "i16", "i15~16", and a string such as "i10, i16~17", in which each hit counts from
 * the last active frame of the one before. */
const char *notation_startup(const char *cell, Startup *startup);

/* Lengths: "3"; "3(2)3" and "3, (2), 3" with a gap; "2*8", "2, 8" and "3 x5" without. */
const char *notation_runs(const char *cell, Runs *runs);

/* The numbers of the active frames themselves: "2-3", "5-6, 9-10". */
const char *notation_spans(const char *cell, int32_t *first, Runs *runs);

/* "40", "40*40", "30x4*40", "5, 12", "800 (400*400)", "37 total" */
const char *notation_figures(const char *cell, Figures *figures);

/* Whether an aside is just figures in round brackets. */
bool notation_bracketed_figures(const char *aside, Figures *figures);

/* "-3", "+2c", "KD +40"; and the first figure of "+31a (+21)" or "-11~-2". */
const char *notation_advantage(const char *cell, int32_t *frames);
