/* One row of a frame-data table while it is converted to a skill. */
#pragma once

#include "api/import/table/conventions.h"

enum { TABLE_FPS = 60 };

typedef struct MoveDraft {
    const MoveTable *table;
    const Conventions *conventions;
    const json_t *meta_keys; /* From table_meta_keys. */
    const SheetRow *row;
    const char *id;
    json_t *stored; /* The skill that the library has under this id, or null. */

    int32_t startup, active, recovery;
    FrameRuns hits;                  /* Counted from the frame after the startup. */
    HitValues figures[COLUMN_COUNT]; /* From damage to hitstop. A blank cell has no values. */
    bool gives[COLUMN_COUNT];        /* The table gives the skill this field. */
    bool unread[COLUMN_COUNT];       /* The cell for this field is filled, but cannot be used. */

    json_t *cause;   /* Why the row is left out. */
    json_t *remarks; /* The warnings to give if the row is imported. */
} MoveDraft;

const char *draft_cell(const MoveDraft *draft, MoveColumn column);
bool draft_has(const MoveDraft *draft, MoveColumn column);

/* Each leaves the row out, and returns false. */
bool draft_refuse(MoveDraft *draft, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool draft_refuse_cell(MoveDraft *draft, MoveColumn column, const char *why);

void draft_remark(MoveDraft *draft, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Imports the row without this cell, and returns false. */
bool draft_skip_cell(MoveDraft *draft, MoveColumn column, const char *why);

/* `rest` comes from a reader in notation.h. Returns whether it read the cell, and remarks on any
 * text that it left. */
bool draft_accept(MoveDraft *draft, MoveColumn column, const char *rest);

/* The steps of converting a row, in order. The last one applies only if there is a stored skill: it
 * returns a copy of that skill with the values of `fresh`. False or null leaves the row out. */
bool draft_read_timing(MoveDraft *draft);
bool draft_read_hits(MoveDraft *draft);
json_t *draft_skill(const MoveDraft *draft);
json_t *draft_reimport(MoveDraft *draft, const json_t *fresh);

/* Returns each column's key in a skill's `meta`, or null for a column that is not kept there. It
 * warns of the columns that have no effect. */
json_t *table_meta_keys(const MoveTable *table);
