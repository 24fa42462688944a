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
    bool library, in_bots;
    LIST(DefinitionKey) from;
    const DefinitionKey *to;
} ReferencesRequest;

extern const Record references_request_record;

/* A new array of the references that a request asks for, or null after an error. A definition with
 * mistakes gives those that can be read. `library` may be null. */
json_t *references_find(const ReferencesRequest *request, const Library *library,
                        Problems *problems);

/* The ids that one definition names with at least that use: a new pack document, with `true` in
 * place of each definition. `definition` may be null. Gives null if the reading was cut short. */
json_t *references_of(Kind kind, const json_t *definition, ReferenceUse least);

/* Likewise, all that a definition brings into play, itself or through the definitions of `pack`. */
json_t *references_reached(Kind start, const json_t *definition, const json_t *pack);
