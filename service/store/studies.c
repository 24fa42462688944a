#include "service/store/studies.h"

int64_t studies_add(Transaction *transaction, const json_t *summary, const json_t *plan)
{
    Buffer text = buffer_of_json(summary);
    Buffer request = compress_json(json_object_get(plan, "request"));
    Buffer packed = compress_json(plan);
    transaction_run(transaction, "INSERT INTO studies VALUES (NULL, TRUE, ?, ?, ?, NULL)", "tbb",
                    text.bytes, &request, &packed);
    buffer_free(&text);
    buffer_free(&request);
    buffer_free(&packed);
    return sqlite3_last_insert_rowid(transaction->connection);
}

void studies_add_chunk(Transaction *transaction, int64_t id, int64_t number, const Buffer *packed)
{
    transaction_run(transaction,
                    "INSERT OR IGNORE INTO chunks SELECT id, ?, ? FROM studies "
                    "WHERE id = ? AND running",
                    "ibi", number, packed, id);
}

void studies_end(Transaction *transaction, int64_t id, const json_t *summary, const json_t *result)
{
    Buffer text = buffer_of_json(summary);
    Buffer packed = result ? compress_json(result) : (Buffer){0};
    transaction_run(transaction, "DELETE FROM chunks WHERE study = ?", "i", id);
    transaction_run(transaction,
                    "UPDATE studies SET running = FALSE, summary = ?, result = ? WHERE id = ?",
                    "tbi", text.bytes, &packed, id);
    buffer_free(&text);
    buffer_free(&packed);
}

bool studies_delete(Transaction *transaction, int64_t id)
{
    return transaction_run(transaction, "DELETE FROM studies WHERE id = ?", "i", id);
}

json_t *studies_summary(Transaction *transaction, int64_t id)
{
    const Rows rows =
        transaction_query(transaction, "SELECT id, summary FROM studies WHERE id = ?", "i", id);
    return rows_next(rows) ? rows_record(rows) : NULL;
}

json_t *studies_request(Transaction *transaction, int64_t id)
{
    return transaction_document(transaction, "SELECT request FROM studies WHERE id = ?", id);
}

json_t *studies_plan(Transaction *transaction, int64_t id)
{
    return transaction_document(transaction, "SELECT plan FROM studies WHERE id = ?", id);
}

json_t *studies_result(Transaction *transaction, int64_t id)
{
    return transaction_document(transaction, "SELECT result FROM studies WHERE id = ?", id);
}

json_t *studies_list(Transaction *transaction, Page page)
{
    const int64_t total = transaction_number(transaction, "SELECT count(*) FROM studies", "");
    const Rows rows = transaction_query(
        transaction, "SELECT id, summary FROM studies WHERE id < ? ORDER BY id DESC", "i",
        page_below(page));
    return page_collect(page, rows, rows_record, total);
}

int64_t studies_next_running(Transaction *transaction, int64_t id)
{
    return transaction_number(transaction, "SELECT min(id) FROM studies WHERE running AND id > ?",
                              "i", id);
}

Rows studies_chunks(Transaction *transaction, int64_t id)
{
    return transaction_query(transaction,
                             "SELECT outcome FROM chunks WHERE study = ? ORDER BY number", "i", id);
}
