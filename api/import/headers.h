/* The fields of a frame-data table, and the headers that name them. */
#pragma once

#include "api/import/readers.h"

typedef enum Column {
    COLUMN_ID,
    COLUMN_CHARACTER,
    COLUMN_MOVE,
    COLUMN_DESCRIPTION,
    COLUMN_STARTUP,
    COLUMN_ACTIVE,
    COLUMN_RECOVERY,
    COLUMN_TOTAL,
    COLUMN_DAMAGE,
    COLUMN_CHIP,
    COLUMN_HITSTUN,
    COLUMN_BLOCKSTUN,
    COLUMN_HITSTOP,
    COLUMN_ON_HIT,
    COLUMN_ON_BLOCK,
    COLUMN_COUNT,
} Column;

/* Two columns with usual headers for one number are ambiguous. A header that ranks from
 * USUAL_HEADERS_MAX up is a fallback, which gives way to any likelier one. */
enum { KEY_BYTES = 96, USUAL_HEADERS_MAX = 10, RANKS_MAX = 40 };

/* A header in lower case, without spaces and punctuation. */
typedef struct Key {
    char text[KEY_BYTES];
} Key;

/* The headers that the user named: null for none, and "" to leave the field out. */
typedef struct Choices {
    const char *headers[COLUMN_COUNT];
} Choices;

/* How likely a header is for each field: lower is likelier, and -1 is not at all. */
typedef struct Ranks {
    int of[COLUMN_COUNT];
} Ranks;

/* As `--column` names it: "on_hit". */
const char *column_name(Column column);

/* Fails the import if a `column` option is malformed. */
Choices header_choices(const Source *source);

Key header_key(const char *header);
Ranks header_ranks(const char *header, const Choices *choices);

/* Whether a startup column's header speaks of the frame of impact, and not of a wind-up. */
bool header_names_impact(const char *header);
