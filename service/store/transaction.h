/* Queries. After a failure the later steps do nothing, and the commit reports the failure. */
#pragma once

#include "service/base/compress.h"

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum StoreStatus {
    STORE_OK,
    STORE_FULL,
    STORE_DAMAGED,
    STORE_GONE,
    STORE_OVERWRITTEN,
    STORE_STUCK,
    STORE_STOPPED, /* The work's budget is spent. */
    STORE_FAILED,
} StoreStatus;

/* Gives the cause of a failure, in words for a user. */
const char *store_status_text(StoreStatus status);

enum { TRANSACTION_STATEMENTS_MAX = 128, TRANSACTION_BUSY_MILLISECONDS = 10000 };

/* A connection, which serves one transaction after another. */
typedef struct Transaction {
    struct Store *store;
    struct HeaderWatch *header;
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

/* `sql` must be a literal, since its address finds the prepared statement. `types` has a letter for
 * each parameter: `i` for an int64_t, `t` for a text, `b` for a pointer to a Buffer, and `z` for
 * JSON to compress. The rows are valid until the same query is made again. */
SqlRows transaction_query(Transaction *transaction, const char *sql, const char *types, ...);

/* Runs a statement to its end, and gives how many rows it changed. */
#define transaction_run(...) rows_finish(transaction_query(__VA_ARGS__))
int rows_finish(SqlRows rows);

/* Gives the first column of a query's first row, or 0. */
#define transaction_number(...) rows_first_number(transaction_query(__VA_ARGS__))
int64_t rows_first_number(SqlRows rows);

/* Counts the rows, and raises `highest` to the largest number in their first column. */
int rows_advance(SqlRows rows, int64_t *highest);

/* Runs statements that have no parameters, and keeps none prepared. */
void transaction_execute(Transaction *transaction, const char *sql);

/* Records an SQLite result code, and gives false if it is an error. */
bool transaction_check(Transaction *transaction, int code);

/* Ends every open query of the transaction. */
void transaction_reset(Transaction *transaction);

bool rows_next(SqlRows rows);
int64_t rows_number(SqlRows rows, int column);
const char *rows_text(SqlRows rows, int column);
Buffer rows_bytes(SqlRows rows, int column);

/* Reads JSON that is stored as a text or compressed. Gives null for NULL. */
json_t *rows_json(SqlRows rows, int column);

/* If reading the row has met damage, this notes the record whose id is in the first column. */
void rows_blame(SqlRows rows, const char *kind);

/* Gives the record in the second column, with the first column as its `id`. */
json_t *rows_record(SqlRows rows, const char *kind);

/* Gives a row's number as a text, so that the API's clients treat it as a name. */
json_t *stored_id(int64_t id);

/* Gives the row that such a text names, or 0, which no row has. */
int64_t stored_row(const char *id);

/* Gives a new object with the `id` and then the fields, which it takes over. */
json_t *stored_record(int64_t id, json_t *fields);

/* Gives a stored record's `rules_version`. Release 1.0.0 stored none, and had version 1. */
int stored_rules(const json_t *record);

/* Reads a column that is stored compressed. */
Buffer rows_decompress(SqlRows rows, int column);

/* Runs a query with one id, and gives the compressed JSON in its second column, or null. The first
 * is the id. */
json_t *transaction_document(Transaction *transaction, const char *kind, const char *sql,
                             int64_t id);
