/* JSON or YAML bytes as a JSON value, and the way back from a pointer to a line and a column. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum {
    DOCUMENT_DEPTH_MAX = 128,
    DOCUMENT_ALIASED_MAX = 1000000, /* Values that a YAML file's aliases may repeat. */
};

typedef enum DocumentFormat {
    DOCUMENT_ANY, /* JSON if it starts with a brace or a bracket, else YAML. */
    DOCUMENT_JSON,
    DOCUMENT_YAML,
} DocumentFormat;

/* Both count from 1, the column in characters. */
typedef struct Location {
    int line, column;
} Location;

typedef struct SyntaxError {
    Location location;
    char message[256];
} SyntaxError;

/* From a file name's ending or a media type; DOCUMENT_ANY if it says neither, or is null. */
DocumentFormat document_format(const char *name);

/* A new reference, or null with `error` filled. The bytes are UTF-8, with or without a byte order
 * mark. A key given twice is an error. */
json_t *document_parse(const char *bytes, size_t size, DocumentFormat format, SyntaxError *error);

typedef struct DocumentMap DocumentMap;

/* The places of all values in bytes that document_parse accepts. The bytes must outlive it. It
 * costs nothing until it is first asked. */
DocumentMap *document_map(const char *bytes, size_t size, DocumentFormat format);
void document_map_free(DocumentMap *map);

/* Where a pointer leads: to the value, or with `at_key` to its name; where the pointer leads
 * nowhere, to the last value on its way. A `column` above 0 goes so far into a text. A null map
 * gives the start. */
Location document_locate(DocumentMap *map, const char *pointer, bool at_key, int column);
