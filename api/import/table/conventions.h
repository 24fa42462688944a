/* Infers from all of a table's rows how it counts frames and writes numbers. */
#pragma once

#include "api/import/table/table.h"

typedef struct Conventions {
    bool first_active; /* Startup counts the first active frame. */
    /* For hitstun and blockstun: 1 where the table counts stun from the frame after the hit. */
    int32_t uncounted_stun[COLUMN_COUNT];
    NumberStyle numerals;
    bool ragged; /* Several rows leave off their last cells, so a short row is no fault. */
} Conventions;

/* Warns of each convention that it has to assume. */
Conventions conventions_of(const MoveTable *table);
