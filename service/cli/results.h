/* How the commands print a study's result. */
#pragma once

#include "api/table/table.h"
#include "service/cli/packs.h"

/* Prints the result's tables, or with TABLES_JSON the result itself, on standard output. Its
 * warnings follow on standard error, each with its place in a pack's file if it has one. Markdown
 * has them as a last table instead. */
void results_print(const json_t *result, TableFormat format, const Packs *packs);
