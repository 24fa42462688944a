/* The state of one reading of a pack.
 *
 * A pack is read twice. A silent survey finds which definitions are reached and which names they
 * give; the second pass, knowing that, builds and reports. Fields are visited in their table's
 * order, and definitions, actors and maps by name, so the order of a file changes nothing. */
#pragma once

#include "api/fields/reader.h"
#include "api/pack/reader/kind.h"
#include "core/expr/compile.h"
#include "core/pack/match.h"

enum { SCENARIO_DEFAULT_TICK_RATE = 60 };

typedef struct Definition {
    Kind kind;
    const char *id;      /* Null for an inline definition. */
    const json_t *value; /* Null where a reference leads nowhere. */
    bool own;            /* From the pack rather than the library. */
    bool read;
    const Node *node;
    void *compiled;
} Definition;
typedef LIST(Definition *) Definitions;

/* A place that names a definition, which need not exist. */
typedef struct Reference {
    Kind kind;
    const char *id;
    const Node *node;
    int column;       /* In an expression, that of the name's opening quote; otherwise 0. */
    bool in_key;      /* The id is the member's name rather than its value. */
    bool or_tag;      /* The name also stands for whatever has it as a tag. */
    bool after_colon; /* The id is the end of one of a bot's names, after the first colon. */
    ReferenceUse use;
} Reference;

/* What the survey finds out about a name. */
typedef enum Fact {
    FACT_ATTRIBUTE, /* Some character or actor has this attribute. */
    FACT_RESOURCE,
    FACT_TAG,
    FACT_SKILL,
    FACT_SKILL_TAG,
    FACT_BUFF,
    FACT_PHASE,
    FACT_BUTTON,   /* A skill, a link or an expression answers to this button. */
    FACT_READ,     /* An expression reads this attribute. */
    FACT_MODIFIED, /* A modifier changes this attribute. */
    FACT_GAINED,   /* An effect may add to this resource. */
    FACT_BONE,     /* A clip has this bone. */
    FACT_COUNT,
} Fact;

typedef enum NameTable {
    TABLE_ATTRIBUTES,
    TABLE_RESOURCES,
    TABLE_BUTTONS,
    TABLE_SYMBOLS
} NameTable;
enum { TABLE_COUNT = TABLE_SYMBOLS + 1 };

typedef struct LuckCount {
    const char *field;
    uint64_t places;
} LuckCount;

/* The random streams of one definition or actor. A stream's key comes from its field's name and the
 * number of earlier streams in fields of that name. */
typedef struct Luck {
    uint64_t key;
    LIST(LuckCount) counts;
} Luck;

/* What surrounds the value being read. Reader.sight, which has ExprSight bits, goes with it. */
typedef struct PackScope {
    double fps, tick_rate;
    bool in_hit;
    Luck *luck;
    struct SkillDraft *skill;
    struct Scenario *scenario;
} PackScope;

typedef enum Purpose {
    PURPOSE_CHECK, /* Every definition of the pack; what is missing may come later. */
    PURPOSE_RUN,   /* One scenario and what it reaches; nothing may be missing. */
} Purpose;

typedef struct PackReader {
    Reader reader;

    /* Set by the caller. */
    const KindDescriptor *kinds;
    Purpose purpose;
    const json_t *document; /* Its definitions lie over the library's. */
    const Library *library;
    const char *scenario, *scenario_at; /* For a run: its id, and the pointer of what names it. */
    const Pack *live;                   /* For live input: the only names that there are. */
    json_t *layout; /* If set, this object receives the layout of the document's only skill. */
    bool lists_references; /* A survey then fills `references`. */
    bool lists_bot_names;  /* With the ids in what bots see and do. */

    LIST(Reference) references;
    double tick_rate;
    Pack *result;
    bool counts, counts_casts;

    json_t *by_id[KIND_COUNT], *library_ids[KIND_COUNT];
    Definitions reached;           /* The definitions that have an id. */
    Definitions built[KIND_COUNT]; /* Inline ones too. A definition's index is its place here. */

    json_t *facts[FACT_COUNT];
    struct PackReader *wider; /* A survey of all that can be seen, made when a name is in doubt. */
    bool wider_is_whole;

    json_t *indexes[TABLE_COUNT];
    Names tables[TABLE_COUNT];
    LIST(uint64_t) luck_keys;
    int32_t trigger_count;
} PackReader;

/* Every Reader that the records of a pack are given is the start of a PackReader. */
static inline PackReader *pack_reader(Reader *reader)
{
    return (PackReader *)reader;
}

static inline const PackScope *scope_of(const Reader *reader)
{
    return reader->scope;
}

/* Changes to the result hold until the end of the record that is being read. */
static inline PackScope *scope_change(Reader *reader)
{
    PackScope *scope = SCRATCH(reader, PackScope, 1);
    if (reader->scope)
        *scope = *scope_of(reader);
    reader->scope = scope;
    return scope;
}
