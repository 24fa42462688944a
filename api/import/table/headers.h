/* The fields of a frame-data table, and the headers that name them. */
#pragma once

#include "api/import/base/source.h"

typedef enum MoveColumn {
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
} MoveColumn;

/* Two columns with usual headers for one number are ambiguous. A header that ranks from
 * USUAL_HEADERS_MAX up is a fallback, and any likelier header wins over it. */
enum { KEY_BYTES = 96, USUAL_HEADERS_MAX = 10, RANKS_MAX = 40 };

/* A header in lower case, without spaces and punctuation. */
typedef struct HeaderKey {
    char text[KEY_BYTES];
} HeaderKey;

/* The header that the user chose for each field. Null is no choice, and "" leaves the field out. */
typedef struct HeaderChoices {
    const char *headers[COLUMN_COUNT];
} HeaderChoices;

/* How likely a header is for each field: lower is likelier, and -1 is not at all. */
typedef struct HeaderRanks {
    int of[COLUMN_COUNT];
} HeaderRanks;

/* The field's name in the column option, such as "on_hit". */
const char *column_name(MoveColumn column);

/* Fails the import if a `column` option is malformed. */
HeaderChoices header_choices(const ImportSource *source);

HeaderKey header_key(const char *header);
HeaderRanks header_ranks(const char *header, const HeaderChoices *choices);

/* Whether a startup column's header means the frame of impact, and not the wind-up. */
bool header_names_impact(const char *header);
