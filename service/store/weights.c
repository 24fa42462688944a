#include "service/store/weights.h"

#include "api/document/members.h"
#include "service/store/checksum.h"
#include "service/store/damage.h"

#include <string.h>

enum { SHARED_BYTES_LEAST = 4096 };

typedef struct WeightSearch {
    json_t *places, *weights;
} WeightSearch;

/* Takes over `step`, and puts it at the front of the paths of the places from `first` on. */
static void add_step(json_t *places, size_t first, json_t *step)
{
    for (size_t i = first; i < json_array_size(places); i++)
        json_array_insert(json_array_get(places, i), 1, step);
    json_decref(step);
}

static json_t *take_text(WeightSearch *search, json_t *text)
{
    const json_int_t hash = checksum_of_bytes(json_string_value(text), json_string_length(text));
    json_array_append_new(search->places, json_pack("[I]", hash));
    json_array_append_new(search->weights, json_pack("[IO]", hash, text));
    return json_null();
}

/* A new copy without the long weights, which shares all else; or null if there are none. */
// NOLINTNEXTLINE(misc-no-recursion): documents have a limit on their depth.
static json_t *without_weights(WeightSearch *search, const json_t *value)
{
    json_t *copy = NULL;
    FOR_EACH_ITEM (i, item, value) {
        const size_t first = json_array_size(search->places);
        json_t *bare = without_weights(search, item);
        if (!bare)
            continue;
        copy = copy ? copy : json_copy((json_t *)value);
        json_array_set_new(copy, i, bare);
        add_step(search->places, first, json_integer((json_int_t)i));
    }
    FOR_EACH_MEMBER (key, member, value) {
        const size_t first = json_array_size(search->places);
        json_t *bare =
            json_string_length(member) >= SHARED_BYTES_LEAST && strcmp(key, "weights") == 0
                ? take_text(search, member)
                : without_weights(search, member);
        if (!bare)
            continue;
        copy = copy ? copy : json_copy((json_t *)value);
        json_object_set_new(copy, key, bare);
        add_step(search->places, first, json_string(key));
    }
    return copy;
}

PackedDocument weights_pack(const json_t *document)
{
    json_auto_t *places = json_array();
    WeightSearch search = {places, json_array()};
    json_auto_t *stored = json_pack("[oO]", without_weights(&search, document), places);
    return (PackedDocument){compress_json(stored ? stored : document), search.weights};
}

void packed_document_free(PackedDocument *packed)
{
    buffer_free(&packed->bytes);
    json_decref(packed->weights);
}

void weights_keep(Transaction *transaction, const char *kind, int64_t id,
                  const PackedDocument *packed)
{
    FOR_EACH_ITEM (i, entry, packed->weights) {
        const int64_t hash = json_integer_value(json_array_get(entry, 0));
        const json_t *text = json_array_get(entry, 1);
        const Buffer body = {(char *)json_string_value(text), json_string_length(text), 0};
        /* The texts are compared, so that a row shares neither a damaged one nor a look-alike. */
        int64_t row = transaction_number(
            transaction, "SELECT id FROM weights WHERE hash = ? AND body = ?", "ib", hash, &body);
        if (!row && transaction_run(transaction, "INSERT INTO weights VALUES (NULL, ?, ?)", "ib",
                                    hash, &body))
            row = sqlite3_last_insert_rowid(transaction->connection);
        transaction_run(transaction, "INSERT OR IGNORE INTO weight_uses VALUES (?, ?, ?)", "tii",
                        kind, id, row);
    }
}

static json_t *read_text(Transaction *transaction, const char *kind, int64_t id, int64_t hash)
{
    const SqlRows rows = transaction_query(
        transaction,
        "SELECT body FROM weight_uses JOIN weights ON weights.id = weight_uses.weights "
        "WHERE kind = ? AND owner = ? AND hash = ?",
        "tii", kind, id, hash);
    json_t *text = NULL;
    while (!text && rows_next(rows)) {
        Buffer body = rows_bytes(rows, 0);
        if (body.bytes && checksum_of_bytes(body.bytes, body.size) == hash)
            text = json_stringn_nocheck(body.bytes, body.size);
        buffer_free(&body);
    }
    return text;
}

/* Takes over `text`, which may be null. */
static bool put_back(json_t *document, const json_t *place, json_t *text)
{
    const size_t last = json_array_size(place) - 1;
    for (size_t i = 1; i < last; i++) {
        const json_t *step = json_array_get(place, i);
        document = json_is_string(step)
                       ? json_object_get(document, json_string_value(step))
                       : json_array_get(document, (size_t)json_integer_value(step));
    }
    return json_object_set_new(document, json_string_value(json_array_get(place, last)), text) == 0;
}

json_t *weights_document(Transaction *transaction, const char *kind, const char *sql, int64_t id)
{
    json_auto_t *stored = transaction_document(transaction, kind, sql, id);
    json_t *document = json_is_array(stored) ? json_array_get(stored, 0) : stored;
    FOR_EACH_ITEM (i, place, json_array_get(stored, 1)) {
        const int64_t hash = json_integer_value(json_array_get(place, 0));
        if (put_back(document, place, read_text(transaction, kind, id, hash)))
            continue;
        json_auto_t *name = stored_id(id);
        transaction_check(transaction, SQLITE_CORRUPT);
        if (transaction->status == STORE_DAMAGED)
            damage_note(kind, json_string_value(name));
        return NULL;
    }
    return json_incref(document);
}
