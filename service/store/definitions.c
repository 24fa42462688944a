#include "service/store/definitions.h"

#include "api/document/members.h"
#include "service/base/clock.h"
#include "service/store/mentions.h"

#define CURRENT " FROM definitions JOIN revisions USING (kind, id, revision) "
#define BODY "checked(checksum, body, kind, id)"

int64_t definitions_revision(Transaction *transaction, Kind kind, const char *id)
{
    return transaction_number(transaction,
                              "SELECT revision FROM definitions WHERE kind = ? AND id = ?", "tt",
                              pack_kinds[kind].key, id);
}

json_t *definitions_get(Transaction *transaction, Kind kind, const char *id, int64_t revision)
{
    const SqlRows rows = transaction_query(
        transaction, "SELECT " BODY " FROM revisions WHERE kind = ? AND id = ? AND revision = ?",
        "tti", pack_kinds[kind].key, id, revision);
    return rows_next(rows) ? rows_json(rows, 0) : NULL;
}

static void add_revision(Transaction *transaction, const char *kind, const char *id,
                         int64_t revision, const char *description, const char *body)
{
    const Timestamp now = clock_timestamp();
    transaction_run(transaction,
                    "INSERT INTO revisions VALUES (?1, ?2, ?3, ?4, ?5, ?6, checksum(?6, ?1, ?2))",
                    "ttittt", kind, id, revision, now.text, description, body);
    if (body)
        transaction_run(transaction, "REPLACE INTO definitions VALUES (?, ?, ?)", "tti", kind, id,
                        revision);
    else
        transaction_run(transaction, "DELETE FROM definitions WHERE kind = ? AND id = ?", "tt",
                        kind, id);
}

json_t *definitions_put(Transaction *transaction, Kind kind, const char *id,
                        const json_t *definition)
{
    Buffer body = definition ? buffer_of_json(definition) : (Buffer){0};
    /* A removal does not read the body, which may be too large to read. A damaged body equals none.
     */
    const SqlRows last = transaction_query(
        transaction,
        "SELECT revision, typeof(body) != 'null', CASE WHEN ?3 IS NULL THEN 0"
        " WHEN checksum != checksum(body, kind, id) THEN 0 WHEN body = ?3 THEN 1"
        " ELSE canonical(body) = canonical(?3) END"
        " FROM revisions WHERE kind = ?1 AND id = ?2 ORDER BY revision DESC LIMIT 1",
        "ttt", pack_kinds[kind].key, id, body.bytes);
    const bool known = rows_next(last);
    int64_t revision = known ? rows_number(last, 0) : 0;
    const bool existed = known && rows_number(last, 1);
    const bool same = known && rows_number(last, 2);

    const char *change = "unchanged";
    if (!same) {
        change = !definition ? "deleted" : existed ? "updated" : "created";
        const int64_t least = transaction_number(
            transaction, "SELECT value FROM facts WHERE name = 'least_revision'", "");
        revision = revision < least ? least : revision + 1;
        add_revision(transaction, pack_kinds[kind].key, id, revision,
                     member_text(definition, "description"), body.bytes);
        mentions_update(transaction, kind, id, definition);
    }
    buffer_free(&body);
    return json_pack("{ss ss sI ss}", "kind", pack_kinds[kind].key, "id", id, "revision",
                     (json_int_t)revision, "change", change);
}

json_t *definitions_put_pack(Transaction *transaction, const json_t *pack)
{
    json_t *changes = json_array();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH_MEMBER (id, definition, json_object_get(pack, pack_kinds[kind].key))
            json_array_append_new(changes, definitions_put(transaction, kind, id, definition));
    }
    return changes;
}

/* The skip allows for a revision of one definition on each second since the last edit, and for
 * 1,000 more. */
int64_t definitions_skip_revisions(Transaction *transaction)
{
    return transaction_number(
        transaction,
        "REPLACE INTO facts SELECT 'least_revision', 1000"
        " + ifnull((SELECT max(revision) FROM revisions), 0)"
        " + ifnull((SELECT max(strftime('%s') - strftime('%s', updated_at), 0)"
        "           FROM revisions ORDER BY rowid DESC LIMIT 1), 0) RETURNING value",
        "");
}

/* The newest revision stays even if it is a removal, so that no number is ever given twice.
 * Numbers can skip, so the second test counts revisions. The first spares most rows that count. */
int definitions_prune_some(Transaction *transaction, int64_t keep, int64_t *after, int64_t most)
{
    const SqlRows rows = transaction_query(
        transaction,
        "DELETE FROM revisions WHERE rowid IN (SELECT rowid FROM revisions AS old WHERE rowid > ? "
        "AND revision < (SELECT max(revision) FROM revisions WHERE kind = old.kind AND id = old.id)"
        " - ?2 AND revision < (SELECT revision FROM revisions WHERE kind = old.kind AND id = "
        "old.id "
        "ORDER BY revision DESC LIMIT 1 OFFSET ?2) ORDER BY rowid LIMIT ?3) RETURNING rowid",
        "iii", *after, keep, most);
    return rows_advance(rows, after);
}

static json_t *entry_of(SqlRows rows)
{
    return json_pack("{ss sI ss ss* so*}", "id", rows_text(rows, 0), "revision",
                     (json_int_t)rows_number(rows, 1), "updated_at", rows_text(rows, 2),
                     "description", rows_text(rows, 3), "definition", rows_json(rows, 4));
}

json_t *definitions_list(Transaction *transaction, Kind kind, Page page, bool full)
{
    const int64_t total = transaction_number(
        transaction, "SELECT count(*) FROM definitions WHERE kind = ?", "t", pack_kinds[kind].key);
    const SqlRows rows =
        transaction_query(transaction,
                          "SELECT id, revision, updated_at, description, iif(?, " BODY
                          ", NULL)" CURRENT "WHERE kind = ? AND id > ? ORDER BY id",
                          "itt", (int64_t)full, pack_kinds[kind].key, page.after ? page.after : "");
    return page_collect(page, rows, entry_of, total);
}

static json_t *revision_of(SqlRows rows)
{
    return json_pack("{sI ss sb}", "revision", (json_int_t)rows_number(rows, 0), "updated_at",
                     rows_text(rows, 1), "deleted", rows_number(rows, 2) != 0);
}

json_t *definitions_history(Transaction *transaction, Kind kind, const char *id, Page page)
{
    const int64_t total =
        transaction_number(transaction, "SELECT count(*) FROM revisions WHERE kind = ? AND id = ?",
                           "tt", pack_kinds[kind].key, id);
    const SqlRows rows =
        transaction_query(transaction,
                          "SELECT revision, updated_at, typeof(body) = 'null' FROM revisions "
                          "WHERE kind = ? AND id = ? AND revision < ? ORDER BY revision DESC",
                          "tti", pack_kinds[kind].key, id, page_below(page));
    return page_collect(page, rows, revision_of, total);
}

json_t *definitions_export(Transaction *transaction)
{
    json_t *pack = json_pack("{si}", "format", PACK_FORMAT);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_auto_t *definitions = json_object();
        const SqlRows rows =
            transaction_query(transaction, "SELECT id, " BODY CURRENT "WHERE kind = ? ORDER BY id",
                              "t", pack_kinds[kind].key);
        while (rows_next(rows))
            json_object_set_new(definitions, rows_text(rows, 0), rows_json(rows, 1));
        if (json_object_size(definitions))
            json_object_set(pack, pack_kinds[kind].key, definitions);
    }
    return pack;
}

static json_t *find(void *transaction, Kind kind, const char *id)
{
    const SqlRows rows =
        transaction_query(transaction, "SELECT " BODY CURRENT "WHERE kind = ? AND id = ?", "tt",
                          pack_kinds[kind].key, id);
    return rows_next(rows) ? rows_json(rows, 0) : NULL;
}

static json_t *list(void *transaction, Kind kind)
{
    json_t *ids = json_array();
    const SqlRows rows = transaction_query(transaction, "SELECT id FROM definitions WHERE kind = ?",
                                           "t", pack_kinds[kind].key);
    while (rows_next(rows))
        json_array_append_new(ids, json_string(rows_text(rows, 0)));
    return ids;
}

static bool exceeds(void *transaction, int64_t count)
{
    return transaction_number(transaction, "SELECT 1 FROM definitions LIMIT 1 OFFSET ?", "i",
                              count);
}

Library definitions_library(Transaction *transaction)
{
    return (Library){find, list, .context = transaction, .users = mentions_users,
                     .exceeds = exceeds};
}
