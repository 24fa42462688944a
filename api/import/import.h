/* Other tools' files as packs: frame-data tables, Unity clips and glTF animations. */
#pragma once

#include "api/pack/library.h"

#include <jansson.h>
#include <stdbool.h>

enum { IMPORT_FPS_MAX = 1000, IMPORT_FINDINGS_MAX = 10000 };

/* As the user typed them; import_file checks them. Zeroed, these are the defaults. */
typedef struct ImportOptions {
    const char *fps;
    const char *startup;        /* "before-active" or "first-active". */
    const char *const *columns; /* Each "FIELD=HEADER". */
    int column_count;
    const char *encoding; /* A table's, by a name that iconv knows. The default is UTF-8. */
    const char *root;     /* The joint whose travel is an animation's root motion. */

    /* What is imported into, or null. A table's row updates the skill that this has under its id.
     */
    const Library *library;

    /* Reads a file that a glTF names, into memory from malloc; null if it cannot. Without this
     * function, an import reads nothing but the bytes that it is given. */
    char *(*read_beside)(void *context, const char *name, size_t *size);
    void *context;
} ImportOptions;

typedef enum ImportStatus {
    IMPORT_DONE, /* Though perhaps without some rows. */
    IMPORT_BAD_OPTION,
    IMPORT_BAD_SYNTAX,
    IMPORT_BAD_CONTENT,
} ImportStatus;

typedef struct Import {
    ImportStatus status;
    json_t *pack; /* Null unless it is done. */
    /* Arrays of {"pointer", "detail"}, with "line" and "column" where they are known. */
    json_t *errors, *warnings;
    int left_out; /* Rows or clips that could not be read. Each has a warning. */
} Import;

/* The ending of `name` gives the format. A pack file passes through, parsed but not checked. */
Import import_file(const char *name, const char *bytes, size_t size, const ImportOptions *options);

void import_free(Import *import);
