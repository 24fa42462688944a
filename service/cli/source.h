/* A file that a command is given, and problems with it as file:line:column. */
#pragma once

#include "api/document/document.h"
#include "api/document/problems.h"

#include <stdio.h>

/* A JSON or YAML file, kept as bytes too, to say where a problem is. */
typedef struct SourceFile {
    char *path;
    char *bytes;
    size_t size;
    json_t *document;
    DocumentMap *map;
} SourceFile;

/* Says on standard error why it cannot be read. Free it either way. */
bool source_read(SourceFile *file, const char *path);
bool source_read_bytes(SourceFile *file, const char *path); /* Without parsing them. */
void source_free(SourceFile *file);

/* Prints "file:line:column: message" for a problem whose pointer leads into the file. */
void source_print_problem(const SourceFile *file, const Problem *problem, FILE *out);

/* "warning: ", or nothing for an error. */
const char *source_severity(const Problem *problem);
