/* A record's fields as a user meets them: with those that it includes, for one of its types. */
#pragma once

#include "api/fields/field.h"

enum { ROWS_MAX = 96, RECORDS_MAX = 64 };

typedef struct Row {
    const Field *field;
    const Record *owner; /* Whose table it is in. */
    const char *group;   /* "" for the main one. */
    /* Where a choice other than the type decides whether it may or must be given. */
    const Field *chooser;
    bool required; /* Whatever that choice is. */
} Row;

typedef struct Rows {
    Row items[ROWS_MAX];
    int count;
} Rows;

/* How many types a record is shown as: 1 unless it varies in type. */
int record_types(const Record *record);
Rows rows_of(const Record *record, int type);

/* Every record that a pack can hold: each kind's, then those that it is the first to lead to. */
typedef struct Records {
    const Record *items[RECORDS_MAX];
    int count;
} Records;

Records records_all(void);

/* The variants of a row's chooser in which it may be given, or in which it must. */
unsigned row_allowed(const Row *row);
unsigned row_needed(const Row *row);

/* Whether the row limits its numbers, in a way that does not depend on a tick rate. */
bool field_has_low(const Field *field);
bool field_has_high(const Field *field);
