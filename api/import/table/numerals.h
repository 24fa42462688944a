/* A comma between digits may mark decimals, mark thousands or separate two hits, and a point or a
 * space may mark thousands too. The move's hits and the rest of the table tell which. */
#pragma once

#include "api/import/table/notation.h"

/* How a table writes its amounts, as shown by the cells that have only one reading. */
typedef struct NumberStyle {
    bool comma_separated;
    bool decimal_point; /* "12.5" */
    bool decimal_comma; /* "12,5", for a move that does not have two hits */
    bool thousands;     /* "1,200" or "12,000" */
    bool comma_lists;   /* "5, 12" or "4,4,16" */
} NumberStyle;

/* These are in order, from the least ambiguous to the most. */
typedef enum Ambiguity {
    AMBIGUITY_NONE,
    AMBIGUITY_TAKEN_AS_HITS,
    AMBIGUITY_TAKEN_AS_THOUSANDS,
    AMBIGUITY_UNSETTLED,
} Ambiguity;

void numerals_observe(NumberStyle *numerals, const CellText *amounts, int hits);

/* Whether commas are taken as decimal marks, once every cell has been observed. */
bool numerals_use_decimal_comma(const NumberStyle *numerals);

/* Each rewrites a cell in the plain forms 12.5, 1200 and 12*5. */
Ambiguity numerals_settle_amounts(CellText *cell, const NumberStyle *numerals, int hits);
void numerals_settle_frames(CellText *cell, int hits);
