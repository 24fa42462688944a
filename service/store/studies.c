#include "service/store/studies.h"

#include "api/document/members.h"
#include "api/study/study.h"
#include "service/store/weights.h"

#include <string.h>

enum { OUTLINE_MEMBER_BYTES = 400, OUTLINE_KEY_BYTES = 40 };

/* Gives a copy of at most about `room` bytes. A long object keeps its keys if they fit. */
static json_t *shortened(const json_t *value, size_t room)
{
    if (json_dumpb(value, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY) <= room)
        return json_deep_copy(value);
    const size_t each =
        json_is_object(value) && json_object_size(value) ? room / json_object_size(value) : 0;
    if (each < OUTLINE_KEY_BYTES)
        return json_string("…");
    json_t *object = json_object();
    FOR_EACH_MEMBER (key, member, value)
        json_object_set_new(object, key,
                            shortened(member, each > strlen(key) ? each - strlen(key) : 0));
    return object;
}

json_t *study_outline(const json_t *request)
{
    json_t *outline = json_object();
    FOR_EACH_MEMBER (key, member, request)
        json_object_set_new(outline, key, shortened(member, OUTLINE_MEMBER_BYTES));

    const double seed = member_number(request, "seed");
    return json_pack("{so* so}", "seed",
                     study_has_seed(request) ? json_integer((json_int_t)seed) : NULL, "outline",
                     outline);
}

int64_t studies_add(Transaction *transaction, const json_t *summary, const json_t *request,
                    const json_t *plan)
{
    PackedDocument packed[] = {weights_pack(request), weights_pack(plan)};
    transaction_run(transaction, "INSERT INTO studies VALUES (NULL, TRUE, ?, ?, ?, NULL)", "zbb",
                    summary, &packed[0].bytes, &packed[1].bytes);
    const int64_t id = sqlite3_last_insert_rowid(transaction->connection);
    for (int i = 0; i < 2; i++) {
        weights_keep(transaction, "studies", id, &packed[i]);
        packed_document_free(&packed[i]);
    }
    return id;
}

static void drop_chunks(Transaction *transaction, int64_t id)
{
    transaction_run(transaction, "DELETE FROM chunks WHERE study = ?", "i", id);
}

void studies_restart(Transaction *transaction, int64_t id, const json_t *summary,
                     const json_t *plan)
{
    drop_chunks(transaction, id);
    PackedDocument packed = weights_pack(plan);
    if (transaction_run(transaction, "UPDATE studies SET summary = ?, plan = ? WHERE id = ?", "zbi",
                        summary, &packed.bytes, id))
        weights_keep(transaction, "studies", id, &packed);
    packed_document_free(&packed);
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
    drop_chunks(transaction, id);
    transaction_run(transaction,
                    "UPDATE studies SET running = FALSE, summary = ?, result = ? WHERE id = ?",
                    "zzi", summary, result, id);
}

bool studies_delete(Transaction *transaction, int64_t id)
{
    return transaction_run(transaction, "DELETE FROM studies WHERE id = ?", "i", id);
}

/* Release 1.0.0 stored no outline. */
static json_t *summary_of(SqlRows rows)
{
    json_t *summary = rows_record(rows, "studies");
    if (!json_object_get(summary, "outline")) {
        json_auto_t *request = studies_request(rows.transaction, rows_number(rows, 0));
        json_object_update_new(summary, study_outline(request));
    }
    return summary;
}

json_t *studies_summary(Transaction *transaction, int64_t id)
{
    const SqlRows rows =
        transaction_query(transaction, "SELECT id, summary FROM studies WHERE id = ?", "i", id);
    return rows_next(rows) ? summary_of(rows) : NULL;
}

json_t *studies_request(Transaction *transaction, int64_t id)
{
    return weights_document(transaction, "studies", "SELECT id, request FROM studies WHERE id = ?",
                            id);
}

json_t *studies_plan(Transaction *transaction, int64_t id)
{
    return weights_document(transaction, "studies", "SELECT id, plan FROM studies WHERE id = ?",
                            id);
}

json_t *studies_result(Transaction *transaction, int64_t id)
{
    return transaction_document(transaction, "studies",
                                "SELECT id, result FROM studies WHERE id = ?", id);
}

json_t *studies_list(Transaction *transaction, Page page)
{
    const int64_t total = transaction_number(transaction, "SELECT count(*) FROM studies", "");
    const SqlRows rows = transaction_query(
        transaction, "SELECT id, summary FROM studies WHERE id < ? ORDER BY id DESC", "i",
        page_below(page));
    return page_collect(page, rows, summary_of, total);
}

int64_t studies_next_running(Transaction *transaction, int64_t id)
{
    return transaction_number(transaction, "SELECT min(id) FROM studies WHERE running AND id > ?",
                              "i", id);
}

SqlRows studies_chunks(Transaction *transaction, int64_t id)
{
    return transaction_query(transaction,
                             "SELECT outcome FROM chunks WHERE study = ? ORDER BY number", "i", id);
}

int64_t studies_first_missing_chunk(Transaction *transaction, int64_t id)
{
    return transaction_number(
        transaction,
        "SELECT count(*) FROM (SELECT number, row_number() OVER (ORDER BY "
        "number) AS place FROM chunks WHERE study = ?) WHERE number = place - 1",
        "i", id);
}
