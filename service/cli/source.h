/* Reads a command's input files, and prints their problems as file:line:column. */
#pragma once

#include "api/document/document.h"
#include "api/document/problems.h"

#include <stdio.h>

/* A JSON or YAML file. The bytes are kept for finding a problem's line and column. */
typedef struct SourceFile {
    char *path;
    char *bytes;
    size_t size;
    json_t *document;
    DocumentMap *map;
} SourceFile;

/* Both report a failure on standard error. Free the file either way. */
bool source_read(SourceFile *file, const char *path);
bool source_read_bytes(SourceFile *file, const char *path); /* It does not parse the bytes. */
void source_free(SourceFile *file);

/* Prints "file:line:column: message" for a problem whose pointer leads into the file. */
void source_print_problem(const SourceFile *file, const Problem *problem, FILE *out);

/* Gives "warning: " for a warning, and "" for an error. */
const char *source_severity(const Problem *problem);
