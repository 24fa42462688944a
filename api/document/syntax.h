/* What the JSON and YAML sides of a document share. */
#pragma once

#include "api/document/document.h"

#define NO_NUL "a text cannot hold the character U+0000"

typedef struct DocumentText {
    const char *bytes; /* After any byte order mark. */
    size_t size;
    DocumentFormat format; /* JSON or YAML. */
} DocumentText;

DocumentText source_of(const char *bytes, size_t size, DocumentFormat format);

/* Moves a location over the bytes from `from` up to `to`. */
void source_advance(const DocumentText *source, Location *location, size_t from, size_t to);
Location source_location(const DocumentText *source, size_t offset);

/* Fills the error, and gives null. */
json_t *syntax_error(SyntaxError *error, Location location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

json_t *yaml_to_json(const DocumentText *source, SyntaxError *error);
