/* The data folder: one SQLite database, which one service at a time may have open. */
#pragma once

#include "service/store/transaction.h"

typedef struct Store Store;

/* Creates the folder and the database if they are missing. It says on standard error why it
 * cannot, and gives null. */
Store *store_open(const char *folder);
void store_close(Store *store);

/* A random name that the data folder keeps, by which clients tell one folder from another. */
const char *store_data_id(const Store *store);

/* Sees the store as it is at its first query, whatever is written meanwhile. */
Transaction *store_read(Store *store);

typedef enum Durability {
    SURVIVES_CRASH,     /* For what can be worked out again. */
    SURVIVES_POWER_CUT, /* For people's work: the commit waits for the disk. */
} Durability;

/* Waits until no other thread is writing. */
Transaction *store_write(Store *store, Durability durability);

/* Likewise, for a small write that must succeed on a full disk: a removal, or the end of what is
 * under way. It survives a power cut, and the room that it frees goes back to the disk. */
Transaction *store_write_on_reserve(Store *store);

/* Ends a transaction. If any step of it failed, nothing is written and this says how. */
StoreStatus store_commit(Store *store, Transaction *transaction);

/* True only the first time that it is committed for a store and a name. */
bool store_first_time(Transaction *transaction, const char *name);
