#include "service/store/checksum.h"

#include "core/base/hash.h"
#include "service/store/damage.h"

#include <endian.h>
#include <string.h>

/* Each step is one-to-one, so any damage within one word changes the result. */
static uint64_t add_bytes(uint64_t hash, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = hash_scramble(hash ^ le64toh(word));
    }
    return hash_scramble(hash + size + HASH_GOLDEN);
}

int64_t checksum_of_bytes(const char *bytes, size_t size)
{
    return (int64_t)add_bytes(HASH_GOLDEN, bytes, size);
}

static int64_t checksum_of(int count, sqlite3_value **values)
{
    uint64_t hash = HASH_GOLDEN;
    for (int i = 0; i < count; i++) {
        const char *bytes = sqlite3_value_blob(values[i]);
        hash = add_bytes(hash, bytes, (size_t)sqlite3_value_bytes(values[i]));
    }
    return (int64_t)hash;
}

static void checksum(sqlite3_context *context, int count, sqlite3_value **values)
{
    sqlite3_result_int64(context, checksum_of(count, values));
}

static void checked(sqlite3_context *context, int count, sqlite3_value **values)
{
    sqlite3_result_value(context, values[1]);
    if (sqlite3_value_type(values[0]) == SQLITE_NULL ||
        sqlite3_value_int64(values[0]) == checksum_of(count - 1, values + 1))
        return;
    transaction_check(sqlite3_user_data(context), SQLITE_CORRUPT);
    damage_note(count > 3 ? (const char *)sqlite3_value_text(values[2]) : "models",
                (const char *)sqlite3_value_text(values[count - 1]));
    sqlite3_result_error_code(context, SQLITE_CORRUPT);
}

int checksum_add_functions(Transaction *transaction)
{
    sqlite3 *connection = transaction->connection;
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    const int code =
        sqlite3_create_function(connection, "checksum", -1, flags, NULL, checksum, NULL, NULL);
    return code != SQLITE_OK ? code
                             : sqlite3_create_function(connection, "checked", -1, flags,
                                                       transaction, checked, NULL, NULL);
}
