/* The data folder: one SQLite database, which one service at a time may have open. */
#pragma once

#include "service/store/transaction.h"

typedef struct Store Store;

/* Creates the folder and the database if they are missing. On failure it gives null, and reports
 * the cause on standard error. */
Store *store_open(const char *folder);
void store_close(Store *store);

/* Gives the folder's random id, by which clients tell one data folder from another. */
const char *store_data_id(const Store *store);

/* Begins a read, which sees the store as it is at the read's first query. */
Transaction *store_read(Store *store);

typedef enum Durability {
    SURVIVES_CRASH,     /* For data that can be worked out again. */
    SURVIVES_POWER_CUT, /* For people's work: the commit waits for the disk. */
} Durability;

/* Begins a write, once no other thread is writing. */
Transaction *store_write(Store *store, Durability durability);

/* Begins a small write that must succeed on a full disk: a removal, or the end of running work. It
 * survives a power cut, and the space that it frees goes back to the disk. */
Transaction *store_write_on_reserve(Store *store);

/* Ends a transaction. If any step failed, nothing is written and the status gives the cause. */
StoreStatus store_commit(Transaction *transaction);

/* Ends a transaction, and writes nothing. */
void store_roll_back(Transaction *transaction);

/* Tells whether the store can be read and written now. It waits for no other thread, and makes a
 * small write unless one has succeeded within the last second. */
StoreStatus store_check(Store *store);

/* Notes that the named thing has happened. Gives false if a committed write noted it before. */
bool store_first_time(Transaction *transaction, const char *name);
