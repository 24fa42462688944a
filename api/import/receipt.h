/* What an import put into a skill. It is kept in the skill's `meta`, so that the next import can
 * tell the table's values from those that were added by hand. */
#pragma once

#include "api/import/headers.h"
#include "api/import/notation.h"

#define RECEIPT_KEY "imported"

typedef struct Receipt {
    bool exists; /* False for a skill that was written by hand, or imported by release 1.0.0. */
    bool first_active;
    bool fields[COLUMN_COUNT];
    int32_t
        hit_offsets[HITS_MAX]; /* Each hit's first frame, from 0 for the one after the startup. */
    int hit_count;
} Receipt;

/* `skill` may be null, and what it has under RECEIPT_KEY may have been edited into anything. */
Receipt receipt_of(const json_t *skill);

json_t *receipt_json(const Receipt *receipt);
