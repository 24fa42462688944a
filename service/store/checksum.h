/* SQLite does not notice a damaged value. A compressed one carries Zstandard's checksum, and the
 * others have a column for one, which these two functions of SQL write and check:
 *
 *     checksum(value, name...)       a number
 *     checked(sum, value, name...)   the value, or an error if `sum` is not its checksum
 *
 * The names are the row's key (a kind and an id, or a model's name), so that a damaged index cannot
 * pass off another row. A NULL sum checks nothing, since release 1.0.0 stored none. */
#pragma once

#include "service/store/transaction.h"

/* Gives SQLite's result code. */
int checksum_add_functions(Transaction *transaction);

int64_t checksum_of_bytes(const char *bytes, size_t size);
