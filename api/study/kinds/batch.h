/* The tables of a batch result, for the kinds whose results are made of such results. */
#pragma once

#include "api/table/table.h"

/* Adds a row for each team to `rows`. It has "team", the team's "win_rate", the whole "batch", and
 * the members of `common`, which is taken over and may be null. */
void batch_add_rows(json_t *rows, const json_t *batch, json_t *common);

/* Likewise, but adds one row for the draws, which CSV leaves out. */
void batch_add_draw_row(json_t *rows, const json_t *batch, json_t *common);

/* Adds the rows of both versions of a pair, which are its members of those two names. Each row also
 * has "version" and the team's "shift". `scenario` may be null. */
void batch_add_pair_rows(json_t *rows, const json_t *pair, const char *const versions[2],
                         json_t *scenario);

/* The CSV of those rows. It starts with "scenario", "values" and "reached" where rows have them. */
extern const TableColumn batch_csv[];

/* Who wins, and how often nobody does. `common` is as above. */
void batch_write_win_rates(TableWriter *writer, const json_t *batch, json_t *common);
