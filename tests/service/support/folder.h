/* A data folder's database, changed from outside the service. */
#pragma once

void folder_run_sql(const char *folder, const char *sql);

/* Replaces a text, which must be there, in one compressed value such as a simulation's `pack`.
 * `row` is a condition in SQL. Both texts are requoted, and a null `before` is the whole value. */
void folder_replace(const char *folder, const char *table, const char *column, const char *row,
                    const char *before, const char *after);
