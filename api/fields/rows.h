/* A record's fields as a user meets them: with those that it includes, for one of its types. */
#pragma once

#include "api/fields/field.h"

enum { ROWS_MAX = 96, RECORDS_MAX = 128 };

typedef struct FieldRow {
    const Field *field;
    const Record *owner; /* The record whose table has the field. */
    const char *group;   /* The section of a form; "" for the main one. */
    /* Where a choice other than the type decides whether it may or must be given. */
    const Field *chooser;
    bool required; /* The field is required whatever that choice is. */
} FieldRow;

typedef struct FieldRows {
    FieldRow items[ROWS_MAX];
    int count;
} FieldRows;

/* How many types a record is shown as: 1 unless it varies in type. */
int record_types(const Record *record);
FieldRows rows_of(const Record *record, int type);

typedef struct Records {
    const Record *items[RECORDS_MAX];
    int count;
} Records;

/* Adds a record and those that its fields lead to, each once, and only those that have a name. */
void records_add(Records *records, const Record *record);

/* The variants of a row's chooser in which it may be given, or in which it must. */
unsigned row_allowed(const FieldRow *row);
unsigned row_needed(const FieldRow *row);

/* Whether the row has an upper limit that is worth showing and depends on no tick rate. */
bool field_has_high(const Field *field);
