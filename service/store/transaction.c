#include "service/store/transaction.h"

#include "api/document/work.h"
#include "service/base/budget.h"
#include "service/base/log.h"
#include "service/store/damage.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *store_status_text(StoreStatus status)
{
    static const char *const texts[] = {
        [STORE_FULL] = "the data folder's disk is full",
        [STORE_DAMAGED] = "stored data is damaged",
        [STORE_GONE] = "the data folder has been removed or replaced",
        [STORE_OVERWRITTEN] = "another program has written over the database",
        [STORE_STUCK] = "a write to the data folder has not ended for a minute",
        [STORE_STOPPED] = "the work was stopped",
        [STORE_FAILED] = "the database failed, as the service's log says",
    };
    assert(status != STORE_OK);
    return texts[status];
}

bool transaction_check(Transaction *transaction, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return true;
    if (transaction->status == STORE_OK && budget_is_spent())
        transaction->status = STORE_STOPPED;
    if (transaction->status != STORE_OK)
        return false;

    /* SQLite gives SQLITE_FULL only for ENOSPC, and not while it grows the log's index. */
    const int cause = code == SQLITE_IOERR ? errno : 0;
    const bool full = code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    const bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    transaction->status = full ? STORE_FULL : damaged ? STORE_DAMAGED : STORE_FAILED;
    damage_forget();
    log_line("store: %s", sqlite3_errcode(transaction->connection) == code
                              ? sqlite3_errmsg(transaction->connection)
                              : sqlite3_errstr(code));
    return false;
}

void transaction_execute(Transaction *transaction, const char *sql)
{
    if (transaction->status == STORE_OK)
        transaction_check(transaction,
                          sqlite3_exec(transaction->connection, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(Transaction *transaction, const char *sql)
{
    int slot = 0;
    while (transaction->prepared[slot].sql && transaction->prepared[slot].sql != sql) {
        slot++;
        assert(slot < TRANSACTION_STATEMENTS_MAX);
    }
    sqlite3_stmt **statement = &transaction->prepared[slot].statement;
    if (*statement)
        sqlite3_reset(*statement);
    else if (transaction_check(transaction, sqlite3_prepare_v2(transaction->connection, sql, -1,
                                                               statement, NULL)))
        transaction->prepared[slot].sql = sql;
    return *statement;
}

/* Binds the next of `values`. A null text, buffer or JSON value becomes NULL. */
static int bind_value(sqlite3_stmt *statement, int index, char type, va_list *values)
{
    if (type == 'i')
        return sqlite3_bind_int64(statement, index, va_arg(*values, int64_t));
    if (type == 't')
        return sqlite3_bind_text(statement, index, va_arg(*values, const char *), -1,
                                 SQLITE_STATIC);
    if (type == 'b') {
        const Buffer *buffer = va_arg(*values, const Buffer *);
        return sqlite3_bind_blob64(statement, index, buffer->bytes, buffer->size, SQLITE_STATIC);
    }
    assert(type == 'z');
    const json_t *value = va_arg(*values, const json_t *);
    const Buffer packed = value ? compress_json(value) : (Buffer){0};
    return sqlite3_bind_blob64(statement, index, packed.bytes, packed.size, free);
}

SqlRows transaction_query(Transaction *transaction, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = transaction->status == STORE_OK ? prepare(transaction, sql) : NULL;
    assert(!statement || sqlite3_bind_parameter_count(statement) == (int)strlen(types));
    va_list values;
    va_start(values, types);
    for (int i = 0; statement && types[i]; i++)
        transaction_check(transaction, bind_value(statement, i + 1, types[i], &values));
    va_end(values);
    return (SqlRows){transaction, statement};
}

int rows_finish(SqlRows rows)
{
    while (rows_next(rows))
        continue;
    if (rows.transaction->status != STORE_OK)
        return 0;
    sqlite3_clear_bindings(rows.statement); /* This frees the JSON that was bound. */
    return sqlite3_changes(rows.transaction->connection);
}

int64_t rows_first_number(SqlRows rows)
{
    return rows_next(rows) ? rows_number(rows, 0) : 0;
}

int rows_advance(SqlRows rows, int64_t *highest)
{
    int count = 0;
    for (; rows_next(rows); count++)
        *highest = rows_number(rows, 0) > *highest ? rows_number(rows, 0) : *highest;
    return count;
}

void transaction_reset(Transaction *transaction)
{
    for (int i = 0; i < TRANSACTION_STATEMENTS_MAX && transaction->prepared[i].sql; i++)
        sqlite3_reset(transaction->prepared[i].statement);
}

bool rows_next(SqlRows rows)
{
    /* A commit is a step too, so stopped work stores nothing. */
    if (work_stopped())
        transaction_check(rows.transaction, SQLITE_INTERRUPT);
    if (rows.transaction->status != STORE_OK)
        return false;
    errno = 0;
    const int code = sqlite3_step(rows.statement);
    return transaction_check(rows.transaction, code) && code == SQLITE_ROW;
}

int64_t rows_number(SqlRows rows, int column)
{
    return sqlite3_column_int64(rows.statement, column);
}

const char *rows_text(SqlRows rows, int column)
{
    return (const char *)sqlite3_column_text(rows.statement, column);
}

Buffer rows_bytes(SqlRows rows, int column)
{
    Buffer buffer = {0};
    const void *bytes = sqlite3_column_blob(rows.statement, column);
    buffer_add(&buffer, bytes, (size_t)sqlite3_column_bytes(rows.statement, column));
    return buffer;
}

static json_t *parse(SqlRows rows, const char *text)
{
    json_t *value = text ? work_load(text, strlen(text), JSON_DECODE_ANY, NULL) : NULL;
    if (text && !value)
        transaction_check(rows.transaction, SQLITE_CORRUPT);
    return value;
}

json_t *rows_json(SqlRows rows, int column)
{
    if (sqlite3_column_type(rows.statement, column) != SQLITE_BLOB)
        return parse(rows, rows_text(rows, column));
    Buffer text = rows_decompress(rows, column);
    json_t *value = parse(rows, text.bytes);
    buffer_free(&text);
    return value;
}

json_t *stored_id(int64_t id)
{
    return json_sprintf("%lld", (long long)id);
}

int64_t stored_row(const char *id)
{
    const size_t digits = strspn(id, "0123456789");
    return id[0] != '0' && !id[digits] && digits < 18 ? strtoll(id, NULL, 10) : 0;
}

json_t *stored_record(int64_t id, json_t *fields)
{
    json_t *record = json_pack("{so}", "id", stored_id(id));
    json_object_update_new(record, fields);
    return record;
}

int stored_rules(const json_t *record)
{
    const json_t *version = json_object_get(record, "rules_version");
    return version ? (int)json_integer_value(version) : 1;
}

void rows_blame(SqlRows rows, const char *kind)
{
    if (rows.transaction->status == STORE_DAMAGED)
        damage_note(kind, rows_text(rows, 0));
}

json_t *rows_record(SqlRows rows, const char *kind)
{
    json_t *fields = rows_json(rows, 1);
    rows_blame(rows, kind);
    json_t *record = stored_record(rows_number(rows, 0), fields);
    json_object_set_new(record, "rules_version", json_integer(stored_rules(record)));
    return record;
}

Buffer rows_decompress(SqlRows rows, int column)
{
    const void *packed = sqlite3_column_blob(rows.statement, column);
    if (!packed)
        return (Buffer){0};
    const Buffer text =
        decompress_text(packed, (size_t)sqlite3_column_bytes(rows.statement, column));
    if (!text.bytes)
        transaction_check(rows.transaction, SQLITE_CORRUPT);
    return text;
}

json_t *transaction_document(Transaction *transaction, const char *kind, const char *sql,
                             int64_t id)
{
    const SqlRows rows = transaction_query(transaction, sql, "i", id);
    if (!rows_next(rows))
        return NULL;
    json_t *document = rows_json(rows, 1);
    rows_blame(rows, kind);
    return document;
}
