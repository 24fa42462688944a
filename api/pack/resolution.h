/* A run request while it is resolved: what resolve.c and overrides.c share. */
#pragma once

#include "api/pack/run.h"

typedef struct Override {
    const Node *node; /* In the request. */
    Kind kind;
    const char *id;
    const char *path;    /* The rest of its pointer, within the definition. */
    const char *target;  /* As a pointer into the pack. */
    const char *created; /* The first value on the way that was not there, or null. */
    const char *new_attribute;
} Override;

typedef struct Resolution {
    const json_t *request, *own_pack;
    bool is_inline;
    json_t *overlay; /* The request's pack and scenario, and the definitions that it changes. */
    json_t *document;
    PackReader preparer; /* Reports on the request itself. */
    PackReader compiler;
    LIST(Override) overrides;
} Resolution;

static inline const json_t *pack_definition(const json_t *pack, Kind kind, const char *id)
{
    return json_object_get(json_object_get(pack, pack_kinds[kind].key), id);
}

void pack_put_definition(Reader *reader, json_t *pack, Kind kind, const char *id, json_t *value);

/* A copy in the overlay, made once. Null where there is no such definition. */
json_t *resolution_changeable(Resolution *resolution, Kind kind, const char *id);

void overrides_apply(Resolution *resolution, const Node *node);

/* Refuses those that can change nothing, once the document is gathered. */
void overrides_check(Resolution *resolution);

/* The last override that made the place at `path`, and the way on from it; or null. */
const Override *override_behind(const Resolution *resolution, const char *path, const char **rest);
