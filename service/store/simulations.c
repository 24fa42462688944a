#include "service/store/simulations.h"

SimulationRow simulation_row(const json_t *record, const json_t *pack, const Buffer *events)
{
    return (SimulationRow){compress_json(record), weights_pack(pack),
                           events ? compress_text(events) : (Buffer){0}};
}

void simulation_row_free(SimulationRow *row)
{
    buffer_free(&row->record);
    packed_document_free(&row->pack);
    buffer_free(&row->events);
}

bool simulation_is_running(const json_t *record)
{
    return json_is_null(json_object_get(record, "result")) && !json_object_get(record, "error");
}

int64_t simulations_add(Transaction *transaction, const SimulationRow *row)
{
    transaction_run(transaction, "INSERT INTO simulations VALUES (NULL, ?3 IS NULL, ?1, ?2, ?3)",
                    "bbb", &row->record, &row->pack.bytes, &row->events);
    const int64_t id = sqlite3_last_insert_rowid(transaction->connection);
    weights_keep(transaction, "simulations", id, &row->pack);
    return id;
}

bool simulations_update(Transaction *transaction, int64_t id, const SimulationRow *row)
{
    const bool found =
        transaction_run(transaction,
                        "UPDATE simulations SET running = ?3 IS NULL, record = ?1, pack = ?2, "
                        "events = ?3 WHERE id = ?4",
                        "bbbi", &row->record, &row->pack.bytes, &row->events, id);
    if (found)
        weights_keep(transaction, "simulations", id, &row->pack);
    return found;
}

bool simulations_delete(Transaction *transaction, int64_t id)
{
    return transaction_run(transaction, "DELETE FROM simulations WHERE id = ?", "i", id);
}

int simulations_delete_some(Transaction *transaction, int64_t before, int64_t *after, int64_t most)
{
    return rows_advance(
        transaction_query(transaction,
                          "DELETE FROM simulations WHERE id IN (SELECT id FROM simulations WHERE "
                          "id > ? AND id < ? AND NOT running ORDER BY id LIMIT ?) RETURNING id",
                          "iii", *after, before, most),
        after);
}

static json_t *record_of(SqlRows rows)
{
    return rows_record(rows, "simulations");
}

json_t *simulations_record(Transaction *transaction, int64_t id)
{
    const SqlRows rows =
        transaction_query(transaction, "SELECT id, record FROM simulations WHERE id = ?", "i", id);
    return rows_next(rows) ? record_of(rows) : NULL;
}

json_t *simulations_pack(Transaction *transaction, int64_t id)
{
    return weights_document(transaction, "simulations",
                            "SELECT id, pack FROM simulations WHERE id = ?", id);
}

Buffer simulations_events(Transaction *transaction, int64_t id)
{
    const SqlRows rows =
        transaction_query(transaction, "SELECT id, events FROM simulations WHERE id = ?", "i", id);
    if (!rows_next(rows))
        return (Buffer){0};
    const Buffer events = rows_decompress(rows, 1);
    rows_blame(rows, "simulations");
    return events;
}

int64_t simulations_count(Transaction *transaction)
{
    return transaction_number(transaction, "SELECT value FROM facts WHERE name = 'simulations'",
                              "");
}

json_t *simulations_list(Transaction *transaction, Page page)
{
    const int64_t total = simulations_count(transaction);
    const SqlRows rows = transaction_query(
        transaction, "SELECT id, record FROM simulations WHERE id < ? ORDER BY id DESC", "i",
        page_below(page));
    return page_collect(page, rows, record_of, total);
}

int64_t simulations_next_running(Transaction *transaction, int64_t id)
{
    return transaction_number(transaction,
                              "SELECT min(id) FROM simulations WHERE running AND id > ?", "i", id);
}

bool simulations_end(Transaction *transaction, int64_t id, const json_t *record)
{
    return transaction_run(transaction,
                           "UPDATE simulations SET running = FALSE, record = ? WHERE id = ?", "zi",
                           record, id);
}
