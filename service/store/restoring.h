/* A database that is a copy of another, as a restored backup is. The other may have given out later
 * revision numbers, which clients still hold as ETags. */
#pragma once

#include "service/store/transaction.h"

#include <stdbool.h>

typedef struct DatabaseFile {
    bool is_backup; /* VACUUM INTO wrote the file, and no service has opened it since. */
    bool has_log;
    int64_t birth; /* When the file was made, in nanoseconds, or 0 if the system does not say. */
} DatabaseFile;

/* Call it before SQLite opens the file. */
DatabaseFile restoring_examine(const char *path);

/* If the database is a copy, this gives it a new data_id, and makes its revision numbers skip those
 * that the other can have given out. */
void restoring_settle(Transaction *writer, DatabaseFile found);
