/* Reading a JSON value by a table of field rows: the state of one reading, and the tools that the
 * functions of rows and records use. */
#pragma once

#include "api/document/pointer.h"
#include "api/document/problems.h"
#include "api/fields/field.h"
#include "api/fields/id.h"
#include "core/base/region.h"
#include "core/base/suggest.h"

#include <setjmp.h>

/* A JSON value, with the chain of parents that gives its pointer. */
struct Node {
    const json_t *value;
    const Node *parent;
    const char *key; /* Null in a list. */
    int32_t index, depth;
    bool silent; /* Problems here are counted, but not reported. */
};

/* One member of an AS_MAP field. Its name is its node's key. */
typedef struct Entry {
    const Node *node;
    void *value; /* The member that the row's type gives. */
} Entry;
typedef LIST(Entry) Entries;

/* A zeroed Reader with `problems` is ready. */
struct Reader {
    Problems *problems;
    void *context; /* For the functions of the caller's rows. */

    /* What surrounds the value being read. Each record leaves both as it found them. */
    unsigned sight;
    const void *scope;

    bool surveying; /* This pass only gathers facts, and reports nothing. */
    bool guarded;   /* reader_guard is running, so the reader can give up. */
    bool gave_up;
    int errors, silent_errors, searches;
    size_t effort; /* Of this pass. */
    jmp_buf out_of_memory;
    Region lasting, scratch; /* For the whole reading, and for one pass. */
    Region *output; /* Receives texts and lists. reader_guard makes it `scratch` if null. */
    json_t *held;   /* References that reader_free releases. */
};

/* Reads `value` into the zeroed struct `target`, and gives false after an error. The struct's texts
 * and lists are in `region`, which the caller frees. The rows' functions get `context`. */
bool fields_read(const Record *record, const json_t *value, void *target, Region *region,
                 void *context, Problems *problems);

/* Runs `work`, and reports and gives false if memory or effort ran out, or the work was stopped. A
 * failed allocation jumps back here, so the functions below never return null for want of memory.
 */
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

/* Makes room for one more item. The list must have been allocated by this function alone. */
void *reader_grow(Reader *reader, Region *region, void *items, int32_t count, size_t size);
#define PUSH_IN(reader, region, Type, list, value)                                                 \
    do {                                                                                           \
        (list).items = reader_grow(reader, region, (list).items, (list).count, sizeof(Type));      \
        (list).items[(list).count++] = (value);                                                    \
    } while (0)
#define PUSH(reader, Type, list, value) PUSH_IN(reader, &(reader)->scratch, Type, list, value)

/* Takes over a new reference, and holds it until reader_free. */
json_t *reader_hold(Reader *reader, json_t *value);
void reader_put(Reader *reader, json_t **object, const char *key, json_t *value);

const Node *node_root(Reader *reader, const json_t *value);
/* Null where there is no such member. */
const Node *node_member(Reader *reader, const Node *node, const char *key);
/* The member if there is one, else the node itself: a place for a problem. */
const Node *node_at(Reader *reader, const Node *node, const char *key);
const Node *node_item(Reader *reader, const Node *node, int32_t index);
bool node_has(const Node *node, const char *key);
Pointer node_pointer(const Node *node);
/* The name of the field that a value is in. */
const char *node_field(const Node *node);

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* These give the new problem, or null if it is silent, a repeat or only counted. */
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
/* Whether a suggestion is worth a search through all names. Only so many searches are made. */
bool reader_searches(Reader *reader, const Node *node);
/* Texts for messages, valid for the pass. */
const char *reader_text(Reader *reader, const char *format, ...) PRINTF_LIKE(2);
const char *did_you_mean(Reader *reader, const Suggestion *suggestion, const char *otherwise);
Suggestion names_nearest(Names names, const char *given);
/* Gives "a", "b" or "c". */
const char *reader_listing(Reader *reader, Names names, const char *last_link);

/* record.c. A null node, or one that is no object, leaves the defaults. */
void record_read(Reader *reader, const Record *record, const Node *node, void *target);

/* value.c. Reports that the value is not what is `wanted`, such as "a text". */
void value_refuse(Reader *reader, const Node *node, const char *wanted);

/* Each of these reports what it finds wrong, and then gives false or null. */
bool value_is_list(Reader *reader, const Field *field, const Node *node);
bool value_in_range(Reader *reader, const Field *field, const Node *node, double value);
const char *value_name(Reader *reader, const Node *node);
/* Like value_name, and it warns of a name that is valid but likely a slip of the keyboard. */
const char *value_new_name(Reader *reader, const Node *node);
