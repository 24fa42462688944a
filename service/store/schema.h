/* The database's tables, and the steps from those of earlier releases. */
#pragma once

#include "service/store/transaction.h"

/* Sets up the store's writing connection, and brings the tables up to date. On failure it gives
 * false, and reports the cause on standard error. */
bool schema_migrate(Transaction *writer, const char *path);
