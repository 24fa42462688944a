/* Which definitions name which, as the pack reader finds it. */
#pragma once

#include "api/fields/reader.h"
#include "api/pack/library.h"

typedef struct DefinitionKey {
    Kind kind;
    const char *id;
} DefinitionKey;

typedef struct ReferencesRequest {
    const json_t *pack;
    bool library;
    LIST(DefinitionKey) from;
    const DefinitionKey *to;
} ReferencesRequest;

extern const Record references_request_record;

/* A new array of the references that a request asks for, or null after an error. A definition with
 * mistakes gives those that can be read. `library` may be null. */
json_t *references_find(const ReferencesRequest *request, const Library *library,
                        Problems *problems);
