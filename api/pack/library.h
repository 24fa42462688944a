/* Definitions by kind and id, wherever they are kept. */
#pragma once

#include "api/document/problems.h"

typedef enum Kind {
    KIND_SKILLS,
    KIND_BUFFS,
    KIND_PROJECTILES,
    KIND_AREAS,
    KIND_CLIPS,
    KIND_CHARACTERS,
    KIND_ARENAS,
    KIND_RULES,
    KIND_SCENARIOS,
    KIND_COUNT,
} Kind;

enum { PACK_FORMAT = 1, ID_CHARACTERS_MAX = 128, CLIP_EVENTS_MAX = 1024 };

typedef struct KindDescriptor {
    const char *key;  /* In a pack and in routes: "skills". */
    const char *noun; /* In messages and in the schema's $defs: "skill". */
    const struct Record *record;
} KindDescriptor;

extern const KindDescriptor pack_kinds[KIND_COUNT];

/* KIND_COUNT where there is no such kind. */
Kind kind_named(const char *name);

/* Null for a valid id, else what is wrong with it. */
const char *id_fault(const char *id);
/* Whether it starts or ends with a space, which is valid but cannot be seen. */
bool id_has_stray_space(const char *id);

/* A run asks only for the definitions that it reaches, and for each once. It changes none. */
typedef struct Library {
    /* A new reference, or null where there is no such definition. */
    json_t *(*find)(void *context, Kind kind, const char *id);
    /* A new array of a kind's ids. It may be null: it serves to suggest an id, to find a library's
     * only scenario, and to look for a tag that a checked definition asks for. */
    json_t *(*list)(void *context, Kind kind);
    void *context;
} Library;

/* The definitions of a pack document, which must outlive the result. */
Library library_of(const json_t *pack);
bool library_is_in_memory(const Library *library);

/* Checks a pack document's own keys, but not its definitions. `at` is its pointer. */
bool library_check_keys(const json_t *pack, const char *at, Problems *problems);

/* Adds the definitions of `pack` to the pack document `merged`, sharing them. An id that `merged`
 * has already is an error, as is a fault in the pack's own keys; pointers lead into `pack`. The
 * definitions themselves are not checked. */
bool library_merge(json_t *merged, const json_t *pack, Problems *problems);
