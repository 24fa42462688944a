/* A record of what an import put into a skill. It is kept in the skill's `meta`, so that the next
 * import can tell the table's values from the user's. */
#pragma once

#include "api/import/table/headers.h"
#include "api/import/table/notation.h"

#define PROVENANCE_KEY "imported"

typedef struct Provenance {
    bool exists; /* False for a skill that was written by hand, or imported by release 1.0.0. */
    bool first_active;
    bool fields[COLUMN_COUNT];
    int32_t hit_offsets[HITS_MAX]; /* Frames from the end of the startup to each hit. */
    int hit_count;
} Provenance;

/* `skill` may be null, and the user may have edited its record into anything. */
Provenance provenance_of(const json_t *skill);

json_t *provenance_json(const Provenance *provenance);

/* The name of a startup convention, as the startup option and the provenance write it. */
const char *startup_rule_name(bool first_active);
