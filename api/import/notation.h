/* How frame-data tables write their cells. Each reader is false for a cell of another form. */
#pragma once

#include "core/pack/skill.h"

enum { HITS_MAX = SKILL_WINDOWS_MAX };

/* One number for each hit, or one alone. */
typedef struct Figures {
    double values[HITS_MAX];
    int count;
    bool total; /* The one figure counts from the first hit: "37 total". */
} Figures;

/* Runs of active frames, counted from the first one. */
typedef struct Runs {
    int32_t offsets[HITS_MAX], lengths[HITS_MAX];
    int count;
} Runs;

typedef struct Startup {
    int32_t first, last; /* Equal without a range. */
    bool impact;         /* Written with an i: these are active frames. */
} Startup;

/* A cell as the readers below take it: with full-width digits and signs as plain ones. */
typedef struct Notation {
    char text[512];
} Notation;

Notation notation_of(const char *cell);

/* "1.200", which is 1200 where the comma is the decimal mark. */
bool notation_may_be_thousands(const char *cell);

/* "12,5", which is 12.5 there, and elsewhere two hits. */
bool notation_may_be_decimal(const char *cell);

/* Empty, or a dash or "N/A". */
bool notation_is_blank(const char *cell);

/* "KD" and its like: a result that has no number of frames. */
bool notation_is_knockdown(const char *cell);

/* "12", "12f", "r12", and a sum such as "21+12". */
bool notation_frames(const char *cell, int32_t *frames);

/* "5", "i16", "i15~16" */
bool notation_startup(const char *cell, Startup *startup);

/* "3", "3(2)3" with a gap, "2*8" without. */
bool notation_runs(const char *cell, Runs *runs);

/* "40", "40*40", "30x4*40", "5, 12", "800 (400*400)", "37 total". A comma between digits parts hits
 * when there are `hits` of them; otherwise, with `thousands`, it is that of "1,200". */
bool notation_figures(const char *cell, int hits, bool thousands, Figures *figures);

/* "-3", "+2c", "KD +40"; and the first figure of "+31a (+21)" or "-11~-2". */
bool notation_advantage(const char *cell, int32_t *frames);
