/* Queries. A failure is remembered, makes later steps do nothing, and comes out at the commit. */
#pragma once

#include "service/base/compress.h"

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum StoreStatus { STORE_OK, STORE_FULL, STORE_FAILED } StoreStatus;

enum { TRANSACTION_STATEMENTS_MAX = 64 };

/* A connection, which serves one transaction after another. */
typedef struct Transaction {
    sqlite3 *connection;
    StoreStatus status;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[TRANSACTION_STATEMENTS_MAX];
    struct Transaction *next_idle;
} Transaction;

typedef struct SqlRows {
    Transaction *transaction;
    sqlite3_stmt *statement;
} SqlRows;

/* `sql` is a literal. `types` has a letter for each parameter: `i` is an int64_t, `t` a text or
 * null, and `b` a pointer to a Buffer. The rows are good until the same query is made again. */
SqlRows transaction_query(Transaction *transaction, const char *sql, const char *types, ...);

/* Runs a statement to its end, and gives how many rows it changed. */
int transaction_run(Transaction *transaction, const char *sql, const char *types, ...);

/* The first column of a query's first row, or 0. */
int64_t transaction_number(Transaction *transaction, const char *sql, const char *types, ...);

/* Takes note of an SQLite result code; true if it is no error. */
bool transaction_check(Transaction *transaction, int code);

/* Lets go of every query's rows. */
void transaction_reset(Transaction *transaction);

bool rows_next(SqlRows rows);
int64_t rows_number(SqlRows rows, int column);
const char *rows_text(SqlRows rows, int column);
Buffer rows_bytes(SqlRows rows, int column);
json_t *rows_json(SqlRows rows, int column); /* Null for NULL. */

/* The object in the second column, with the first as its `id`, and with its `rules_version`. */
json_t *rows_record(SqlRows rows);

/* A row's number as the API gives it: a text, so that clients take it for no more than a name. */
json_t *stored_id(int64_t id);

/* A new object with that `id` and then the fields, which it takes over. */
json_t *stored_record(int64_t id, json_t *fields);

/* The `rules_version` of a stored simulation or study. Release 1.0.0 wrote none, and its rules are
 * version 1. */
int stored_rules(const json_t *record);

/* Long texts are kept compressed. */
Buffer rows_decompress(SqlRows rows, int column);
json_t *rows_compressed_json(SqlRows rows, int column);

/* The compressed JSON in the first column of a query with one number, or null. */
json_t *transaction_document(Transaction *transaction, const char *sql, int64_t id);
