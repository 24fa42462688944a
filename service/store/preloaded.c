#include "service/store/preloaded.h"

#include "api/document/members.h"

#define NEWEST " FROM revisions WHERE kind = ?1 AND id = ?2 ORDER BY revision DESC LIMIT 1"

static Buffer text_of(const json_t *definition)
{
    return definition ? buffer_of_json(definition) : (Buffer){0};
}

Standing preloaded_standing(Transaction *transaction, Kind kind, const char *id,
                            const json_t *offered)
{
    Buffer text = text_of(offered);
    const SqlRows rows = transaction_query(
        transaction,
        "SELECT source IS NOT NULL, source = '" SOURCE_EXAMPLES "',"
        " checksum IS NOT checksum(canonical(?3)), body IS NOT NULL, revision IS NOT NULL,"
        " checksum = checksum(canonical(body)), canonical(body) = canonical(?3)"
        " FROM (SELECT 1) LEFT JOIN preloaded ON kind = ?1 AND id = ?2"
        " LEFT JOIN (SELECT revision, body" NEWEST ")",
        "ttt", pack_kinds[kind].key, id, text.bytes);
    Standing standing = {0};
    if (rows_next(rows))
        standing = (Standing){rows_number(rows, 0), rows_number(rows, 1), rows_number(rows, 2),
                              rows_number(rows, 3), rows_number(rows, 4), rows_number(rows, 5),
                              rows_number(rows, 6)};
    buffer_free(&text);
    return standing;
}

bool preloaded_is_in_history(Transaction *transaction, Kind kind, const char *id,
                             const json_t *offered)
{
    Buffer text = text_of(offered);
    const bool found = transaction_number(
        transaction,
        "SELECT 1 FROM revisions WHERE kind = ? AND id = ? AND canonical(body) = canonical(?)",
        "ttt", pack_kinds[kind].key, id, text.bytes);
    buffer_free(&text);
    return found;
}

void preloaded_note(Transaction *transaction, Kind kind, const char *id, const char *source,
                    const json_t *offered)
{
    Buffer text = text_of(offered);
    if (offered)
        transaction_run(transaction,
                        "INSERT INTO preloaded VALUES (?1, ?2, ?3, checksum(canonical(?4))) "
                        "ON CONFLICT DO UPDATE SET source = ?3, checksum = excluded.checksum "
                        "WHERE source != ?3 OR checksum != excluded.checksum",
                        "tttt", pack_kinds[kind].key, id, source, text.bytes);
    else
        transaction_run(
            transaction,
            "UPDATE preloaded SET source = ?3 WHERE kind = ?1 AND id = ?2 AND source != ?3", "ttt",
            pack_kinds[kind].key, id, source);
    buffer_free(&text);
}

/* A removal's revision has no body, so it matches this note, and counts as untouched. */
void preloaded_note_absent(Transaction *transaction, Kind kind, const char *id)
{
    transaction_run(transaction,
                    "UPDATE preloaded SET checksum = checksum(NULL) "
                    "WHERE kind = ? AND id = ? AND checksum != checksum(NULL)",
                    "tt", pack_kinds[kind].key, id);
}

void preloaded_forget(Transaction *transaction, Kind kind, const char *id)
{
    transaction_run(transaction, "DELETE FROM preloaded WHERE kind = ? AND id = ?", "tt",
                    pack_kinds[kind].key, id);
}

json_t *preloaded_by_source(Transaction *transaction)
{
    json_t *sources = json_object();
    const SqlRows rows =
        transaction_query(transaction, "SELECT source, kind, id FROM preloaded", "");
    while (rows_next(rows)) {
        const char *source = rows_text(rows, 0); /* A path need not be UTF-8. */
        if (!json_object_get(sources, source))
            json_object_set_new_nocheck(sources, source, json_object());
        json_object_set_new(member_object(json_object_get(sources, source), rows_text(rows, 1)),
                            rows_text(rows, 2), json_true());
    }
    return sources;
}
