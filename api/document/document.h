/* JSON or YAML bytes as a JSON value, and the way back from a pointer to a line and a column. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum {
    DOCUMENT_DEPTH_MAX = 128,
    DOCUMENT_ALIASED_MAX = 1000000, /* Values that a YAML file's aliases may repeat. */
};

typedef enum DocumentFormat {
    DOCUMENT_ANY, /* JSON if the text starts as JSON does, with [ or {", and else YAML. */
    DOCUMENT_JSON,
    DOCUMENT_YAML,
} DocumentFormat;

/* The line and the column count from 1, and the column counts characters. */
typedef struct Location {
    int line, column;
} Location;

typedef struct SyntaxError {
    Location location;
    char message[256];
} SyntaxError;

/* The format that a file name or a media type implies, or else DOCUMENT_ANY. `name` may be null. */
DocumentFormat document_format(const char *name);

/* A new reference, or null with `error` filled. The bytes are UTF-8, with or without a byte order
 * mark. A key given twice is an error. */
json_t *document_parse(const char *bytes, size_t size, DocumentFormat format, SyntaxError *error);

typedef struct DocumentMap DocumentMap;

/* Maps the values of a document that document_parse accepts. The bytes must outlive the map. The
 * bytes are only scanned when document_locate is first called. */
DocumentMap *document_map(const char *bytes, size_t size, DocumentFormat format);
void document_map_free(DocumentMap *map);

/* Where a pointer leads: to the value, or with `at_key` to its name; where the pointer leads
 * nowhere, to the last value on its way. A `column` above 0 goes so far into a text. A null map
 * gives the start. */
Location document_locate(DocumentMap *map, const char *pointer, bool at_key, int column);
