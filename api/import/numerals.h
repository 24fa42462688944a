/* A comma between digits may mark decimals, mark thousands or part two hits, and a point or a space
 * may mark thousands too. The move's hits and the rest of the table tell which. */
#pragma once

#include "api/import/notation.h"

/* How a table writes its amounts, by those cells that can be read in only one way. */
typedef struct Numerals {
    bool comma_separated;
    bool decimal_point; /* "12.5" */
    bool decimal_comma; /* "12,5", for a move that does not have two hits */
    bool thousands;     /* "1,200" or "12,000" */
    bool comma_lists;   /* "5, 12" or "4,4,16" */
} Numerals;

/* From the least doubt to the most. */
typedef enum Doubt {
    DOUBT_NONE,
    DOUBT_TAKEN_AS_HITS,
    DOUBT_TAKEN_AS_THOUSANDS,
    DOUBT_UNSETTLED,
} Doubt;

void numerals_observe(Numerals *numerals, const Notation *amounts, int hits);

/* Whether commas are taken as decimal marks, once every cell has been observed. */
bool numerals_use_decimal_comma(const Numerals *numerals);

/* Each rewrites a cell in the plain forms 12.5, 1200 and 12*5. */
Doubt numerals_settle_amounts(Notation *cell, const Numerals *numerals, int hits);
void numerals_settle_frames(Notation *cell, int hits);
