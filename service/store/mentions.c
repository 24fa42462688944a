#include "service/store/mentions.h"

#include "api/document/members.h"
#include "api/pack/references.h"
#include "core/base/hash.h"
#include "core/include/spar/spar.h"
#include "core/world/world.h"

/* A definition that could not be read has this in place of a pointer. */
#define ANYTHING ""

static void add_mention(Transaction *transaction, const char *named, Kind kind, const char *id)
{
    transaction_run(transaction, "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?)", "ttt", named,
                    pack_kinds[kind].key, id);
}

static void add_mentions(Transaction *transaction, Kind kind, const char *id,
                         const json_t *definition)
{
    json_auto_t *named = definition ? references_of(kind, definition, USE_MENTIONS) : NULL;
    if (!named)
        add_mention(transaction, ANYTHING, kind, id);
    FOR_EACH_MEMBER (key, ids, named) {
        FOR_EACH_MEMBER (other, unused, ids) {
            const Pointer place = definition_place(kind_named(key), other);
            add_mention(transaction, place.text, kind, id);
        }
    }
}

void mentions_update(Transaction *transaction, Kind kind, const char *id, const json_t *definition)
{
    transaction_run(transaction, "DELETE FROM mentions WHERE kind = ? AND id = ?", "tt",
                    pack_kinds[kind].key, id);
    if (definition)
        add_mentions(transaction, kind, id, definition);
}

void mentions_refresh(Transaction *transaction)
{
    const int64_t release = (int64_t)hash_text(RULES_VERSION, SPAR_VERSION);
    if (transaction_number(transaction, "SELECT value FROM facts WHERE name = 'mentions'", "") ==
        release)
        return;
    transaction_run(transaction, "REPLACE INTO facts VALUES ('mentions', ?)", "i", release);
    transaction_run(transaction, "DELETE FROM mentions", "");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const SqlRows rows = transaction_query(
            transaction,
            "SELECT id, body FROM definitions JOIN revisions USING (kind, id, revision) "
            "WHERE kind = ?",
            "t", pack_kinds[kind].key);
        while (rows_next(rows)) {
            /* A damaged definition must not keep the service from starting. */
            json_auto_t *definition = json_loads(rows_text(rows, 1), 0, NULL);
            add_mentions(transaction, kind, rows_text(rows, 0), definition);
        }
    }
}

json_t *mentions_users(void *transaction, Kind kind, const char *id)
{
    const Pointer place = definition_place(kind, id);
    const SqlRows rows = transaction_query(
        transaction, "SELECT kind, id FROM mentions WHERE named IN (?, '" ANYTHING "')", "t",
        place.text);
    json_t *users = json_object();
    while (rows_next(rows))
        json_object_set_new(member_object(users, rows_text(rows, 0)), rows_text(rows, 1),
                            json_true());
    return users;
}
