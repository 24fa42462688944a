#include "service/store/attempts.h"

enum { ATTEMPTS_MAX = 2 };

bool attempts_begin(Store *store, const char *kind, int64_t id, int64_t place)
{
    char name[80];
    snprintf(name, sizeof name, "attempts: %s %lld at %lld", kind, (long long)id, (long long)place);
    Transaction *transaction = store_write_on_reserve(store);
    const int64_t before =
        transaction_number(transaction, "SELECT value FROM facts WHERE name = ?", "t", name);
    transaction_run(transaction, "REPLACE INTO facts VALUES (?, ?)", "ti", name, before + 1);
    store_commit(transaction);
    return before < ATTEMPTS_MAX;
}

void attempts_forget(Store *store)
{
    Transaction *transaction = store_read(store);
    const bool any = transaction_number(
        transaction, "SELECT count(*) FROM facts WHERE name GLOB 'attempts: *'", "");
    store_commit(transaction);
    if (any) {
        transaction = store_write_on_reserve(store);
        transaction_run(transaction, "DELETE FROM facts WHERE name GLOB 'attempts: *'", "");
        store_commit(transaction);
    }
}
