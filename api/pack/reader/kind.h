/* The kinds of definition, and where definitions are found. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Each has a row in api/pack/records/kinds.c. Definitions are read in this order. */
typedef enum Kind {
    KIND_SKILLS,
    KIND_BUFFS,
    KIND_PROJECTILES,
    KIND_AREAS,
    KIND_CLIPS,
    KIND_BOTS,
    KIND_CHARACTERS,
    KIND_ARENAS,
    KIND_RULES,
    KIND_SCENARIOS,
    KIND_COUNT,
} Kind;

/* What a reference does with the definition that it names. */
typedef enum ReferenceUse {
    USE_MENTIONS = -1, /* It only asks about the definition, or acts on what is in play already. */
    USE_BRINGS,        /* It brings the definition into play. */
    USE_CASTS,         /* The actor itself goes on to cast the skill. */
} ReferenceUse;

/* What a bare number in a duration counts. A descriptor that does not say fails an assertion. */
typedef enum DurationUnit { COUNTS_FRAMES = 1, COUNTS_TICKS } DurationUnit;

/* The offset of a member that the reader fills in, plus 1 so that 0 means there is none. */
#define MEMBER(Type, member) (offsetof(Type, member) + 1)

typedef struct KindDescriptor {
    const char *key;  /* In a pack and in routes: "skills". */
    const char *noun; /* In messages and in the schema's $defs: "skill". */
    const struct Record *record;
    DurationUnit durations;
    const char *purpose; /* A sentence for the library's page. */
    const char *starter; /* YAML: a new definition, with the least that runs and shows something. */
    const char *label;   /* What the viewer calls one, where that is not the noun. */
    bool may_be_inline;  /* A field may hold the definition itself in place of its id. */
    /* What refers to such a definition needs its fields, so it is read there and then. Other kinds
     * are read in their turn, which lets them refer to each other in circles. */
    bool is_read_at_once;
    size_t id, symbol, index; /* Each a MEMBER of the record's struct. */
} KindDescriptor;

/* A run asks only for the definitions that it reaches, and for each once. It changes none. */
typedef struct Library {
    /* A new reference, or null where there is no such definition. */
    json_t *(*find)(void *context, Kind kind, const char *id);
    /* A new array of a kind's ids. It may be null: it serves to suggest an id, to find a library's
     * only scenario, and to look for a tag that a checked definition asks for. */
    json_t *(*list)(void *context, Kind kind);
    void *context;
    bool in_memory; /* A search through all of it is cheap. */
    /* A new pack document with `true` in place of each definition that names this one, and perhaps
     * of some that do not. It is null in a library that would have to search. */
    json_t *(*users)(void *context, Kind kind, const char *id);
    /* Tells whether it has more than `count` definitions. If this is null, its lists are counted.
     */
    bool (*exceeds)(void *context, int64_t count);
} Library;
