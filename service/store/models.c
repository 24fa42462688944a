#include "service/store/models.h"

#include "service/base/clock.h"

#define SELECT_MODELS "SELECT name, length(body), updated_at FROM models "

static json_t *model_of(SqlRows rows)
{
    return json_pack("{ss sI ss}", "name", rows_text(rows, 0), "size",
                     (json_int_t)rows_number(rows, 1), "updated_at", rows_text(rows, 2));
}

json_t *models_describe(Transaction *transaction, const char *name)
{
    const SqlRows rows = transaction_query(transaction, SELECT_MODELS "WHERE name = ?", "t", name);
    return rows_next(rows) ? model_of(rows) : NULL;
}

int64_t models_checksum(Transaction *transaction, const char *name)
{
    return transaction_number(
        transaction, "SELECT coalesce(checksum, checksum(body, name)) FROM models WHERE name = ?",
        "t", name);
}

Buffer models_get(Transaction *transaction, const char *name)
{
    const SqlRows rows = transaction_query(
        transaction, "SELECT checked(checksum, body, name) FROM models WHERE name = ?", "t", name);
    return rows_next(rows) ? rows_bytes(rows, 0) : (Buffer){0};
}

void models_add(Transaction *transaction, const char *name, const Buffer *body)
{
    const Timestamp now = clock_timestamp();
    transaction_run(transaction, "INSERT INTO models VALUES (?1, ?2, ?3, checksum(?3, ?1))", "ttb",
                    name, now.text, body);
}

bool models_delete(Transaction *transaction, const char *name)
{
    return transaction_run(transaction, "DELETE FROM models WHERE name = ?", "t", name);
}

json_t *models_list(Transaction *transaction, Page page)
{
    const int64_t total = transaction_number(transaction, "SELECT count(*) FROM models", "");
    const SqlRows rows =
        transaction_query(transaction, SELECT_MODELS "WHERE name > ? ORDER BY name", "t",
                          page.after ? page.after : "");
    return page_collect(page, rows, model_of, total);
}
