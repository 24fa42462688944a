/* The state of one reading, and the tools that every record's code has.
 *
 * All is read twice. A silent survey finds which definitions are reached and which names they
 * give; the second pass, knowing that, builds and reports. Fields are visited in their table's
 * order, and definitions, actors and maps by name, so the order of a file changes nothing. */
#pragma once

#include "api/document/pointer.h"
#include "api/fields/field.h"

#include <setjmp.h>

/* A value and the way to it. */
struct Node {
    const json_t *value;
    const Node *parent;
    const char *key; /* Null in a list. */
    int32_t index, depth;
    bool silent; /* In a library's definition that a check merely consults. */
};

/* One member of an AS_MAP field. Its name is its node's key. */
typedef struct Entry {
    const Node *node;
    union {
        Expr expr;
        void *pointer;
        const Node *frame;
    };
} Entry;
typedef LIST(Entry) Entries;

typedef struct Definition {
    Kind kind;
    const char *id;      /* Null when it is inline. */
    const json_t *value; /* Null where a reference leads nowhere. */
    bool own;            /* From the pack rather than the library. */
    bool read;
    const Node *node;
    void *compiled;
} Definition;
typedef LIST(Definition *) Definitions;

/* What the survey notes. */
typedef enum Fact {
    FACT_ATTRIBUTE, /* Some character or actor has it. */
    FACT_RESOURCE,
    FACT_TAG,
    FACT_SKILL,
    FACT_BUFF,
    FACT_PHASE,
    FACT_BUTTON,   /* Something answers to it. */
    FACT_READ,     /* An expression reads this attribute. */
    FACT_MODIFIED, /* A modifier changes this attribute. */
    FACT_GAINED,   /* An effect may add to this resource. */
    FACT_COUNT,
} Fact;

typedef enum Table { TABLE_ATTRIBUTES, TABLE_RESOURCES, TABLE_BUTTONS, TABLE_SYMBOLS } Table;
enum { TABLE_COUNT = TABLE_SYMBOLS + 1 };

typedef struct LuckCount {
    const char *field;
    uint64_t places;
} LuckCount;

/* The places that draw luck in one definition or actor. */
typedef struct Luck {
    uint64_t key;
    LIST(LuckCount) counts;
} Luck;

/* What surrounds the value being read. Each record gives it back as it found it. */
typedef struct Scope {
    double fps, tick_rate;
    unsigned sight; /* ExprSight bits. */
    bool in_hit;
    Luck *luck;
    struct SkillDraft *skill;
    struct Scenario *scenario;
} Scope;

typedef enum Purpose {
    PURPOSE_CHECK, /* Every definition of the pack; what is missing may come later. */
    PURPOSE_RUN,   /* One scenario and what it reaches; nothing may be missing. */
} Purpose;

struct Reader {
    /* Set by the caller. */
    Purpose purpose;
    const json_t *pack; /* Its definitions lie over the library's. */
    const Library *library;
    const char *scenario, *scenario_at; /* For a run: its id, and the pointer of what names it. */
    const Pack *live;                   /* For live input: the only names that there are. */
    Problems *problems;
    /* Turns a pointer into the pack into one for the caller's user. */
    void (*relocate)(void *context, Pointer *pointer);
    void *context;

    bool surveying, gave_up;
    int errors, silent_errors, searches;
    size_t effort; /* Of this pass. */
    Scope scope;
    double tick_rate;
    jmp_buf out_of_memory;
    Region lasting, scratch; /* For the whole reading, and for one pass. */
    Region *output;
    Pack *result;

    json_t *held; /* References to let go of at the end. */
    json_t *by_id[KIND_COUNT], *library_ids[KIND_COUNT];
    Definitions reached;           /* Those with an id. */
    Definitions built[KIND_COUNT]; /* Inline ones too. A definition's index is its place here. */

    json_t *facts[FACT_COUNT];
    Reader *wider; /* A survey of all that can be seen, made when a name is first in doubt. */
    bool wider_is_whole;

    json_t *indexes[TABLE_COUNT];
    Names tables[TABLE_COUNT];
    LIST(uint64_t) luck_keys;
    int32_t trigger_count;
};

/* Runs `work`. False if memory or effort ran out, which it reports: nothing below returns null. */
bool reader_guard(Reader *reader, void (*work)(Reader *reader));
void reader_free(Reader *reader);
_Noreturn void reader_give_up(Reader *reader);

/* A short pack can ask for much, by naming a large definition many times. So bytes taken, and the
 * steps of searches that such a name sets off, count toward one limit. */
void reader_charge(Reader *reader, size_t effort);

void *reader_take(Reader *reader, Region *region, size_t count, size_t size);
#define NEW(reader, Type, count)                                                                   \
    ((Type *)reader_take(reader, (reader)->output, count, sizeof(Type)))
#define SCRATCH(reader, Type, count)                                                               \
    ((Type *)reader_take(reader, &(reader)->scratch, count, sizeof(Type)))

/* Copies into the output. */
void *reader_keep(Reader *reader, const void *items, int32_t count, size_t size);
const char *reader_keep_text(Reader *reader, const char *text);

/* Makes room for one more in a list that only this function has made room in. */
void *reader_grow(Reader *reader, Region *region, void *items, int32_t count, size_t size);
#define PUSH_IN(reader, region, Type, list, value)                                                 \
    do {                                                                                           \
        (list).items = reader_grow(reader, region, (list).items, (list).count, sizeof(Type));      \
        (list).items[(list).count++] = (value);                                                    \
    } while (0)
#define PUSH(reader, Type, list, value) PUSH_IN(reader, &(reader)->scratch, Type, list, value)

/* Takes over a new reference until the end. */
json_t *reader_hold(Reader *reader, json_t *value);
void reader_put(Reader *reader, json_t **object, const char *key, json_t *value);

const Node *node_root(Reader *reader, const json_t *value);
/* Null where there is no such member. */
const Node *node_member(Reader *reader, const Node *node, const char *key);
/* The member if there is one, else the node itself: a place for a problem. */
const Node *node_at(Reader *reader, const Node *node, const char *key);
const Node *node_item(Reader *reader, const Node *node, int32_t index);
bool node_has(const Node *node, const char *key);
/* The name of the field that a value is in. */
const char *node_field(const Node *node);

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Each gives the problem, or null where none is kept. */
Problem *reader_report(Reader *reader, Severity severity, const Node *node, int column,
                       const char *format, ...) PRINTF_LIKE(5);
#define FAIL(reader, node, ...) reader_report(reader, SEVERITY_ERROR, node, 0, __VA_ARGS__)
#define WARN(reader, node, ...) reader_report(reader, SEVERITY_WARNING, node, 0, __VA_ARGS__)
/* Moves a problem from a member's value to its name. */
void at_key(Problem *problem);

/* Whether a warning here would reach anyone. */
bool reader_warns(const Reader *reader, const Node *node);
/* Whether a problem here is worth a suggestion. */
bool reader_suggests(const Reader *reader, const Node *node);
/* Likewise for one that takes a search through all of a pack's names, of which it counts one. */
bool reader_searches(Reader *reader, const Node *node);
/* Texts for messages, valid for the pass. */
const char *reader_text(Reader *reader, const char *format, ...) PRINTF_LIKE(2);
const char *did_you_mean(Reader *reader, const Suggestion *suggestion, const char *otherwise);
/* "a", "b" or "c" */
const char *reader_listing(Reader *reader, Names names, const char *last_link);

/* record.c. A null node, or one that is no object, leaves the defaults. */
void record_read(Reader *reader, const Record *record, const Node *node, void *target);

/* value.c. One value of the field's type, whatever the field's form. */
void value_read(Reader *reader, const Field *field, const Node *node, void *member);
void value_default(Reader *reader, const Field *field, void *member);
size_t value_size(const Field *field);
void value_refuse(Reader *reader, const Node *node, const char *wanted);
/* Null after an error. */
const char *value_name(Reader *reader, const Node *node);
bool value_is_list(Reader *reader, const Field *field, const Node *node);

/* expression.c. False after an error. */
bool expression_read(Reader *reader, const Node *node, bool is_duration, Expr *expr);
double expression_default(Reader *reader, const char *text, bool is_duration);
int32_t luck_place(Reader *reader, const char *field);
void luck_start(Reader *reader, const char *kind, const char *id);
