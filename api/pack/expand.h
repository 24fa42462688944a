/* The expansion pass. It turns what a designer wrote into the plain pack document that the reader
 * compiles, and notes in a source map where each value came from. A new way of writing definitions
 * is one more step of this pass. */
#pragma once

#include "api/document/source_map.h"
#include "api/pack/run.h"

typedef struct Expansion {
    PackReader pack; /* Reports on the request itself, and knows the id of its scenario. */
    const json_t *request;
    /* The plain document, which lies over the library. It has the request's own definitions, the
     * scenario, and each definition that the request changes. */
    json_t *document;
    SourceMap sources;
    LIST(struct Override) overrides;
} Expansion;

/* Expands a run request. False if there is nothing to compile; after true there may still be
 * errors. Until expansion_free, a problem at a place in the document is reported where that was
 * written. */
bool expansion_run(Expansion *expansion, const json_t *request, const Library *library,
                   Problems *problems);
void expansion_free(Expansion *expansion);

/* Takes over `value`, and puts it in a pack document. */
void pack_put_definition(Reader *reader, json_t *pack, Kind kind, const char *id, json_t *value);

/* For the steps: the document's own copy of a definition, or null where there is no definition. */
json_t *expansion_changeable(Expansion *expansion, Kind kind, const char *id);

/* overrides.c. The step that applies the request's `overrides`. */
void overrides_apply(Expansion *expansion, const Node *node);
/* Refuses the overrides that changed nothing in `used`, the definitions that `compiler` reached. */
void overrides_check(Expansion *expansion, Reader *compiler, const json_t *used);
