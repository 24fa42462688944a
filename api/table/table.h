/* Typed tables. A result is described once, as tables and sentences, and a TableWriter turns that
 * description into aligned text, Markdown, CSV, or JSON for the viewer.
 *
 * A table's rows are JSON objects, with one observation in each, which is what CSV wants. People
 * read a wider form, in which the rows that share their `key` columns make one line. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* What a column's values are. A text is shown as it is, in a column of any type. */
typedef enum CellType {
    CELL_TEXT,     /* Any value, aligned left. */
    CELL_SEQUENCE, /* A list of texts in order, such as the skills of a combo. */
    /* A list of {"title", "label", "note"}, each with a study's "point" and "run", or with a
     * "scenario" for the result's `pack`. The viewer plays them, and a terminal lists the labels.
     */
    CELL_REPLAYS,
    CELL_NUMBER, /* Any value, aligned right as all the later types are. */
    CELL_BAR,    /* A number, which the viewer also draws as its share of the column's largest. */
    CELL_SIGNED,
    CELL_MEAN,    /* A number to one decimal. Null stands for a sum that overflowed. */
    CELL_SECONDS, /* The row has ticks. */
    CELL_SHARE,   /* A number from 0 to 1. */
    CELL_RATE,    /* {"mean", "low", "high"} of a share, which makes three columns in CSV. */
    CELL_SHIFT,   /* The same for the difference between two shares. */
} CellType;

typedef struct TableColumn {
    const char *title; /* Only the viewer shows a column whose title is empty. */
    const char *path;  /* Where a row has the value, as member_at takes it. */
    CellType type;
    const char *blank; /* Shown where the value is absent, null or an empty list. */
    bool optional;     /* People do not see the column if every value in it is absent or 0. */
    bool grouped;      /* A terminal leaves out a value that repeats the one above. */
    bool key;
    /* Either of these spreads the column into several, whose names come before the title. */
    bool by_member;     /* The value is an object, and each member gets a column. */
    const char *across; /* Each text that the rows have at this path gets a column. */
} TableColumn;

/* Each list of columns ends with a zeroed one. */
typedef struct TableForm {
    const char *title;
    const TableColumn *columns;
    /* Null for a table that CSV leaves out. CSV also leaves out a row whose "aside" is true. */
    const TableColumn *csv;
    const char *empty; /* The viewer says this if there are no rows. Null hides the table then. */
    bool headed;       /* A terminal prints the title too. */
} TableForm;

typedef enum TableFormat { TABLES_TEXT, TABLES_MARKDOWN, TABLES_CSV, TABLES_JSON } TableFormat;

/* The caller sets the members up to `partial`, and zeroes the others. */
typedef struct TableWriter {
    TableFormat format;
    FILE *out; /* Null for TABLES_JSON. */
    double tick_rate;
    bool partial; /* Sentences are left out, since they state conclusions. */

    json_t *csv_start; /* Null, or the cells with which every row of CSV starts. */
    json_t *items;     /* The rows of CSV, or the items of JSON. */
    bool after_sentence;
} TableWriter;

/* Takes over `rows`. */
void tables_add(TableWriter *writer, const TableForm *form, json_t *rows);
void tables_heading(TableWriter *writer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void tables_say(TableWriter *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Must follow TABLES_CSV and TABLES_JSON. The first is written now, with the columns of all its
 * tables. The second gives a new list of {"heading"}, {"text"} and {"title", "columns", "rows"}. */
json_t *tables_end(TableWriter *writer);
