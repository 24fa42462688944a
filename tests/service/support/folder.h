/* A data folder's database, changed from outside the service. */
#pragma once

#include <stddef.h>

/* Gives a new folder with a copy of the database that release 1.0.0 wrote. */
const char *folder_of_first_release(void);

void folder_run_sql(const char *folder, const char *sql);

/* Begins a query with the table `numbers`, whose `n` goes from 1 to `last`. */
#define COUNT_TO(last)                                                                             \
    "WITH numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < " #last ") "

/* Replaces a text, which must be there, in one compressed value such as a simulation's `pack`.
 * `row` is a condition in SQL. Both texts are requoted, and a null `before` is the whole value. */
void folder_replace(const char *folder, const char *table, const char *column, const char *row,
                    const char *before, const char *after);

/* Flips the lowest bit of one byte of a value. `place` wraps round at the value's end. */
void folder_flip_bit(const char *folder, const char *table, const char *column, long row,
                     size_t place);
