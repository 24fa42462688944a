/* One row of a frame-data table on its way to a skill. */
#pragma once

#include "api/import/conventions.h"

typedef struct Draft {
    const Source *source;
    const Table *table;
    const Conventions *conventions;
    const Row *row;
    const char *id;
    const json_t *stored; /* The skill that the library has under this id, or null. */

    int32_t startup, active, recovery;
    Runs hits;                     /* Counted from the frame after the startup. */
    Figures figures[COLUMN_COUNT]; /* From damage to hitstop; a blank cell has none. */
    bool gives[COLUMN_COUNT];      /* The table gives the skill this field. */
    bool unread[COLUMN_COUNT];     /* It is meant to, but the cell cannot be used. */

    json_t *cause;   /* Why the row is left out. */
    json_t *remarks; /* What the user should know if it is not. */
} Draft;

const char *draft_cell(const Draft *draft, Column column);
bool draft_has(const Draft *draft, Column column);

/* Each leaves the row out, and gives false. */
bool draft_refuse(Draft *draft, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool draft_refuse_cell(Draft *draft, Column column, const char *why);

void draft_remark(Draft *draft, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The row comes in without this cell. Gives false. */
bool draft_skip_cell(Draft *draft, Column column, const char *why);

/* Takes what a notation's reader gave, and tells whether it read the cell. Remarks on an aside. */
bool draft_accept(Draft *draft, Column column, const char *rest);

/* The two steps of reading a row, in their order: timing.c and hits.c. */
bool draft_read_timing(Draft *draft);
bool draft_read_hits(Draft *draft);
