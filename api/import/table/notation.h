/* Reads the notations in which frame-data tables write their cells.
 *
 * Each reader returns null for a cell of another form. Otherwise it returns the rest of the cell.
 * That is empty, or an aside such as the end of "11 (13 on whiff)" or of "6 or 50". */
#pragma once

#include "core/pack/skill.h"

#include <stddef.h>

enum { HITS_MAX = SKILL_WINDOWS_MAX };

/* One number for each hit, or a single number for the move. */
typedef struct HitValues {
    double values[HITS_MAX];
    int count;
    bool total; /* The one figure is for the whole move, from its first hit: "37 total". */
} HitValues;

/* Runs of active frames, counted from the first one. */
typedef struct FrameRuns {
    int32_t offsets[HITS_MAX], lengths[HITS_MAX];
    int count;
} FrameRuns;

typedef struct StartupCell {
    int32_t first;
    FrameRuns runs; /* One frame for a lone number, else the range or the hits of a string. */
    bool impact;    /* Written with an i: these are active frames. */
    bool abridged;  /* A string that gives only its first and last hits: "i10, ,i20". */
} StartupCell;

/* A cell as the readers below take it: on one line, with full-width characters as plain ones. */
typedef struct CellText {
    char text[512];
} CellText;

CellText cell_text(const char *cell);
size_t count_digits(const char *text);

/* Counts the frames from the first active one to the last, with the gaps. */
int32_t runs_span(const FrameRuns *runs);

/* Returns false if the run is invalid or there is no room for it. */
bool runs_append(FrameRuns *runs, int32_t gap, int32_t length);

double figures_sum(const HitValues *figures);

/* Whether the cell is empty, a dash or a word such as "N/A". */
bool notation_is_blank(const char *cell);

/* Whether the cell is an outcome without a number of frames, such as "KD". */
bool notation_is_knockdown(const char *cell);

/* Reads "12", "12f", "r12" and sums such as "21+12". "51 total" sets `total`. */
const char *notation_frames(const char *cell, int32_t *frames, bool *total);

/* Reads "5", "12 + 3", "i16", "i15~16" and strings such as "i10, i16~17", in which each hit counts
 * from the last active frame of the one before. */
const char *notation_startup(const char *cell, StartupCell *startup);

/* Reads lengths: "3"; "3(2)3" and "3, (2), 3" with a gap; "2*8", "2, 8" and "3 x5" without. */
const char *notation_runs(const char *cell, FrameRuns *runs);

/* Reads the numbers of the active frames themselves: "2-3", "5-6, 9-10". */
const char *notation_spans(const char *cell, int32_t *first, FrameRuns *runs);

/* Reads "40", "40*40", "30x4*40", "5, 12", "800 (400*400)" and "37 total". */
const char *notation_figures(const char *cell, HitValues *figures);

/* Whether an aside is just figures in round brackets. */
bool notation_bracketed_figures(const char *aside, HitValues *figures);

/* Reads "-3", "+2c", "KD +40", and the first figure of "+31a (+21)" or "-11~-2". */
const char *notation_advantage(const char *cell, int32_t *frames);
