/* Runs the importer and checks what it gives. The last import lasts until the next. */
#pragma once

#include "api/import/import.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

extern Import imported;

void import_bytes(const char *name, const char *bytes, size_t size, ImportOptions options);
void import_text(const char *name, const char *text, ImportOptions options);
void import_outside(const char *name, ImportOptions options);

/* The skill or clip of that id, which must be there. */
const json_t *imported_definition(const char *id);
size_t imported_count(void);

/* Every error and warning, each as "line: detail\n". */
const char *imported_findings(void);

/* `expected` is JSON with ' for ". A null `member` compares the whole definition. A table's
 * receipt is left out of the comparison. */
void assert_imported(const char *id, const char *member, const char *expected);

void assert_refused(ImportStatus status, const char *finding);
