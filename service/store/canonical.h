/* Two texts of JSON are the same definition if they differ only in the order of keys, or in how a
 * number is written. This function of SQL gives both the same text:
 *
 *     canonical(text)   the text with sorted keys, and with 2 for 2.0
 *
 * It gives NULL, and a text that cannot be read, as they are. */
#pragma once

#include <sqlite3.h>

/* Gives SQLite's result code. */
int canonical_add_function(sqlite3 *connection);
